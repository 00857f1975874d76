import { Op } from "../abi";
import { perform } from "../perform";
import { Coloring } from "./coloring/rules";
import { Game24 } from "./game24/rules";
import { Grid } from "./grid/rules";
import { Sudoku } from "./sudoku/rules";

export const NO_SUCH_KIND: f64 = -Infinity;

/** The numbers are each kind's `kernelId` in src/kinds, and run from 0 without a gap. */
export function run(kind: i32, op: Op, first: f64, second: f64): f64 {
  if (kind === 0) return perform<Sudoku>(op, first, second);
  if (kind === 1) return perform<Coloring>(op, first, second);
  if (kind === 2) return perform<Game24>(op, first, second);
  if (kind === 3) return perform<Grid>(op, first, second);
  return NO_SUCH_KIND;
}
