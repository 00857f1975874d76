import { KindId, Op } from "../abi";
import { perform } from "../perform";
import { Coloring } from "./coloring/rules";
import { Game24 } from "./game24/rules";
import { Grid } from "./grid/rules";
import { Sudoku } from "./sudoku/rules";

export const NO_SUCH_KIND: f64 = -Infinity;

export function run(kind: i32, op: Op, first: f64, second: f64): f64 {
  if (kind === KindId.Sudoku) return perform<Sudoku>(op, first, second);
  if (kind === KindId.Coloring) return perform<Coloring>(op, first, second);
  if (kind === KindId.Game24) return perform<Game24>(op, first, second);
  if (kind === KindId.Grid) return perform<Grid>(op, first, second);
  return NO_SUCH_KIND;
}
