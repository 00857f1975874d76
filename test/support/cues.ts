/** The counts that a state shows without looking ahead, and the test that none of them tells its label. */
import { expect } from "vitest";
import type { Puzzle } from "../reference/types.js";
import { blindScores } from "./blind.js";

const MAX_ACCURATE = 0.55;

type Counts = Record<string, number>;

export interface Cued {
  label: boolean | null;
  cues: Counts;
}

export function countsOf(puzzle: Puzzle, text: string): Counts {
  const state = puzzle.parse(text);
  return { ...puzzle.cues(state), ...puzzle.tallies?.(state) };
}

/** What a move did to each count. */
export function changes(before: Counts, after: Counts): Counts {
  return Object.fromEntries(
    Object.keys(after).map((name) => [`change in ${name}`, after[name] - before[name]]),
  );
}

export function expectNoCue(train: Cued[], heldOut: Cued[]): void {
  for (const name of Object.keys(train[0].cues)) {
    const examples = (set: Cued[]) =>
      set.map(({ label, cues }) => ({ cue: cues[name], label: label === true }));
    for (const [rule, score] of Object.entries(blindScores(examples(train), examples(heldOut)))) {
      expect.soft(score, `${rule} on ${name}`).toBeLessThanOrEqual(MAX_ACCURATE);
    }
  }
}
