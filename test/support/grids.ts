/** Small grids, and FineReason's, for the tests of that kind. */
import { lines } from "./public-data.js";

export type Cells = (string | number)[][];

export interface PublishedGrid {
  inputs: {
    question: string;
    categories: string;
    clues: Record<string, { text: string; conditions: string }>;
    initial: Cells;
    current: Cells;
    applied_clues: string[];
    initial_to_current: Cells[];
    unsolvable_child: Cells;
    clue_applied_to_unsolvable_child: string;
  };
  outputs: { solution: Cells; current_status: string };
}

export function publishedGrids(part: "questions" | "states"): PublishedGrid[] {
  return lines(`data/finereason/gridpuzzle_${part}.json`).map((line) => JSON.parse(line));
}

/** A FineReason table as the text of a state. */
export function stateOf([, ...rows]: Cells, applied: (string | number)[]): string {
  const body = rows.map((row) => row.map((cell) => (cell === "" ? "_" : cell)).join(", ")).join("; ");
  return [`${body} |`, ...applied.map(Number).sort((a, b) => a - b)].join(" ");
}

/** Its one solution is Dev with milk at $4.50, Ada with tea at $5, and Mary Ann with iced tea at $5.50. */
export const CAFE = [
  "Three guests paid.",
  "bill in dollars: 4.5, 5, 5.5 | name: Ada, Dev, Mary Ann | drink: iced tea, milk, tea",
  "1. Ada paid exactly $0.50 more than Dev. {B1-B2=0.5} | 2. Dev drank milk. {B2=C2} | " +
    "3. Mary Ann paid more than the guest who drank tea. {B3-C3>0} | 4. Ada did not drink iced tea. {B1!=C1}",
].join(" || ");

/** That solution, as the list of rows that a prompt asks for. */
export const CAFE_LIST =
  '[["bill in dollars", "name", "drink"], [4.5, "Dev", "milk"], [5, "Ada", "tea"], [5.5, "Mary Ann", "iced tea"]]';
