/** Traces for `prm`. Their labels come from the code that verifies traces, not from how they were made. */

import type { Pick } from "../kinds/series.js";
import { scalarText } from "../kinds/values.js";
import { labelOf, Play } from "../rows/play.js";
import type { Position } from "../rows/position.js";
import { pickerOf } from "./choices.js";
import { isAmong, UNDO } from "./refute.js";
import { outOfBudget, turnsToSolution, wayBack } from "./route.js";

/** Of every eight traces, three are good, and the others are spoiled in these ways. */
const STYLES = ["good", "good", "good", "recovers", "recovers", "strays", "blunders", "wavers"] as const;
const MAX_STRAY_MOVES = 3;

function rotated<Item>(items: readonly Item[], pick: Pick): Item[] {
  const first = items.length > 0 ? pick(items.length) : 0;
  return [...items.slice(first), ...items.slice(0, first)];
}

/** A move into a dead end that is not `known`, and a few more that do not notice it. */
function strayFrom(
  position: Position,
  state: unknown,
  known: readonly unknown[],
  pick: Pick,
): string[] | undefined {
  const fresh = (from: unknown): ReturnType<Position["puzzle"]["children"]> =>
    rotated(position.puzzle.children(from), pick).filter((child) => !isAmong(position, known, child.state));
  let next = fresh(state).find((child) => position.isSolvable(child.state) === false);
  const moves: string[] = [];
  for (let left = 1 + pick(MAX_STRAY_MOVES); next && left > 0; left--) {
    moves.push(next.move);
    next = fresh(next.state).at(0);
  }
  return moves.length > 0 ? moves : undefined;
}

function traceOf(position: Position, pick: Pick): string[] {
  const { deadEnds, from } = wayBack(position);
  // In the tree's order, a low digit or a sum would mark a move as good.
  const turns = turnsToSolution(position, from, (children) => rotated(children, pick));
  const good = [...deadEnds.map(() => UNDO), ...turns.map(({ right }) => right.move)];
  const style = STYLES[pick(STYLES.length)];
  if (style === "good") return good;
  for (const place of rotated([...turns.keys()], pick)) {
    const [before, onward] = [good.slice(0, deadEnds.length + place), good.slice(deadEnds.length + place)];
    // Without needless ones, every undo would be good.
    if (style === "wavers") return [...before, onward[0], UNDO, ...onward];
    const state = place === 0 ? from : turns[place - 1].right.state;
    const blunder = style === "blunders" ? position.wording.blunder(position.puzzle, state, pick) : undefined;
    const spoiled = blunder === undefined ? strayFrom(position, state, deadEnds, pick) : [blunder];
    if (!spoiled) continue;
    return [...before, ...spoiled, ...(style === "recovers" ? [...spoiled.map(() => UNDO), ...onward] : [])];
  }
  return good;
}

export function labelledSteps(position: Position): { completions: string[]; labels: boolean[] } {
  position.requireSearchable();
  const { puzzle, state, fields } = position;
  const completions = traceOf(position, pickerOf([puzzle.text, puzzle.format(state), scalarText(fields.id)]));
  position.renewBudget();
  const play = new Play(position);
  const labels = completions.map((step) => {
    const outcome = play.take(step);
    const label = outcome && labelOf(outcome);
    if (typeof label !== "boolean") throw outOfBudget();
    return label;
  });
  return { completions, labels };
}
