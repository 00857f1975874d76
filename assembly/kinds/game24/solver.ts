import { MAX_NUMBERS } from "../../abi";
import { path } from "../../search/rules";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { mayFinish } from "./count";
import { Hand, OPERATIONS, Operation, Term, Terms } from "./hand";

export const NODE_COST: i32 = 4;

/** The moves to the first solution found. */
export const witness = changetype<Table<i32>>(memory.data(MAX_NUMBERS * 4, 16));

/** Searches below the node at `depth`, and overwrites the nodes and the path below it. */
export function solveTerms(depth: i32): void {
  const terms = Hand.terms - depth;
  if (!Search.spend()) return;
  if (terms > 2) branch(depth, terms);
  else if (terms === 2) tally(depth, Terms.finishes(Terms.at(depth, 0), Terms.at(depth, 1)));
  else Search.found += i64(Terms.isTarget(Terms.at(depth, 0).top, Terms.at(depth, 0).bottom));
}

function tally(depth: i32, finishes: i32): void {
  if (finishes === 0) return;
  if (Search.found === 0) {
    witness.copyFrom(path, depth);
    witness.set(depth, Terms.move(0, 1, ctz(finishes)));
  }
  Search.found += popcnt(finishes);
}

function same(first: Term, second: Term): bool {
  return first.top === second.top && first.bottom === second.bottom;
}

/** Tells whether an earlier term, from `start` on, equals this one. It has then led to the same states already. */
function repeats(depth: i32, start: i32, position: i32): bool {
  for (let earlier = start; earlier < position; earlier++) {
    if (same(Terms.at(depth, earlier), Terms.at(depth, position))) return true;
  }
  return false;
}

function branch(depth: i32, terms: i32): void {
  // A count must meet every solution as often as the tree does, so only a decision skips repeats.
  const deciding = Search.wanted === 1;
  const result = Terms.at(depth + 1, 0);
  for (let first = 0; first < terms - 1; first++) {
    if (deciding && repeats(depth, 0, first)) continue;
    for (let second = first + 1; second < terms; second++) {
      if (deciding && repeats(depth, first + 1, second)) continue;
      const a = Terms.at(depth, first);
      const b = Terms.at(depth, second);
      if (terms === 3 && inline.always(mayFinish(a, b, Terms.at(depth, 3 - first - second))) === 0) {
        Search.nodesLeft -= OPERATIONS - i32(a.top === 0) - i32(b.top === 0);
        if (Search.nodesLeft < 0) return;
        continue;
      }
      Terms.passOn(depth, first, second);
      for (let operation = Operation.Add; operation < OPERATIONS; operation++) {
        if (Terms.dividesByZero(a, b, operation)) continue;
        Terms.apply(a, b, operation, result);
        path.set(depth, Terms.move(first, second, operation));
        if (!Search.spend()) return;
        if (terms > 3) branch(depth + 1, terms - 1);
        else tally(depth + 1, Terms.finishes(result, Terms.at(depth + 1, 1)));
        if (Search.found >= Search.wanted) return;
      }
    }
  }
}
