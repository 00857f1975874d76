import { MAX_HORIZON, NO_MOVE, Status } from "../abi";
import { Rules } from "./rules";

/** The counters of the current search. */
@unmanaged
export class Search {
  static wanted: i64 = 0;
  static found: i64 = 0;
  /** Below zero once the budget has run out. */
  static nodesLeft: i64 = 0;
  /** All work so far, in the units of `Rules.nodeCost`. */
  static work: i64 = 0;

  @inline static begin(wanted: i64, budget: i64): void {
    Search.wanted = wanted;
    Search.found = 0;
    Search.nodesLeft = budget;
  }

  /** Pays for one node. False when the budget does not cover it. */
  @inline static spend(): bool {
    return --Search.nodesLeft >= 0;
  }

  @inline static get over(): bool {
    return Search.found >= Search.wanted || Search.nodesLeft < 0;
  }

  @inline static get status(): Status {
    if (Search.found > 0) return Status.Solvable;
    return Search.nodesLeft < 0 ? Status.Budget : Status.DeadEnd;
  }

  /** The solutions counted, or -1 when the budget ran out before the count was sure. */
  static get count(): i64 {
    if (Search.found >= Search.wanted) return Search.wanted;
    return Search.nodesLeft < 0 ? -1 : Search.found;
  }
}

/** Labels the state just read, counting up to `wanted` solutions. */
export function searchRoot<R extends Rules>(rules: R, wanted: i64, budget: i64): Status {
  Search.begin(wanted, budget);
  if (!rules.prepare()) return Status.RuleBroken;
  rules.search(0);
  return Search.status;
}

/** Labels a node of the tree that `prepareTree` has set up. */
export function searchNode<R extends Rules>(rules: R, depth: i32, budget: i64): Status {
  Search.begin(1, budget);
  rules.search(depth);
  Search.work += (budget - Search.nodesLeft + 1) * rules.nodeCost();
  return Search.status;
}

/** `Rules.horizon` by walking, for a dead end in a tree of this height whose last level holds only solutions. */
export function walkHorizon<R extends Rules>(rules: R, depth: i32, height: i32): i32 {
  const deepest = deepestBelow<R>(rules, depth, min(depth + MAX_HORIZON, height - 1));
  return Search.nodesLeft < 0 ? -1 : deepest - depth;
}

function deepestBelow<R extends Rules>(rules: R, depth: i32, enough: i32): i32 {
  let deepest = depth;
  if (depth >= enough || !Search.spend()) return deepest;
  rules.open(depth);
  for (let move = rules.next(depth); move !== NO_MOVE && deepest < enough; move = rules.next(depth)) {
    rules.play(depth, move);
    deepest = max(deepest, deepestBelow<R>(rules, depth + 1, enough));
  }
  return deepest;
}
