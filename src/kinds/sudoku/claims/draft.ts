/** A claim as it is worded, before it is known how the reply numbers its cells. */
import type { ClaimType } from "../../../types.js";
import type { Span } from "../../kind.js";

/** `r3c4`, `row 3`, `(3, 4)` and `grid[2][3]`. An ordinal, like a place in a drawn grid, always counts from 1. */
export type Notation = "short" | "named" | "pair" | "index" | "ordinal";

export interface Coordinate {
  number: number;
  notation: Notation;
}

export interface CellName {
  row: Coordinate;
  column: Coordinate;
}

export interface Entry extends CellName {
  digit: number;
}

export interface Draft extends Span {
  type: ClaimType;
  entries: Entry[];
  /** Whether it is the digits in rising order, which may be a mere list of what a row holds. */
  isSorted?: boolean;
}

export function ordinal(number: number): Coordinate {
  return { number, notation: "ordinal" };
}
