import { MAX_HORIZON } from "../../abi";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { isFalse } from "./clues";
import { solveTable, witness } from "./solver";

/**
 * `Rules.horizon` for a dead end whose applied clues have placed all their values. The tree applies the other clues in
 * order, so it goes on for as many of them as can hold together, which the solver finds far sooner than a walk.
 */
export function solveHorizon(table: Table<u8>, unapplied: u64): i32 {
  let horizon = 0;
  let clues: u64 = 0;
  for (
    let rest = unapplied;
    (rest & (rest - 1)) !== 0 && horizon < MAX_HORIZON;
    rest &= rest - 1, horizon++
  ) {
    clues |= rest & -rest;
    if (horizon > 0 && !isFalse(<i32>ctz(rest), witness)) continue;
    Search.found = 0;
    solveTable(table, clues);
    if (Search.found === 0) return Search.nodesLeft < 0 ? -1 : horizon;
  }
  return horizon;
}
