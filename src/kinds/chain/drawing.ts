import { type Drawing, piece } from "../drawing.js";
import type { Steps } from "../series.js";

/** How many steps are shown before the marked one, and after it. */
const REACH = 3;

/** The right results around the step `wrong`, which counts from 1, above that step's question and working. */
export function drawing(steps: Steps, wrong: number | undefined): Drawing {
  const question = steps.question().split("\n");
  if (steps.length === 0) return [{ lines: question.map((line) => piece(line, false, true)) }];
  const centre = Math.min(wrong ?? steps.length, steps.length);
  const rows = steps
    .gold()
    .map(({ mode, answer }, index) =>
      [`${index + 1}`, mode, answer].map((text) => piece(text, index + 1 === wrong, false)),
    )
    .slice(Math.max(0, centre - 1 - REACH), centre + REACH);
  const asked = question.find((line) => line.startsWith(`Step ${centre}:`));
  const lines = [piece(asked ?? "", false, true), piece(steps.working()[centre - 1], false, false)];
  return [{ header: ["step", "mode", "result"], rows }, { lines }];
}
