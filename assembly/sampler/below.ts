// The moves below a pair's two states. Both sides get the same move where they can, so that it tells nothing.
import { MAX_LOOKAHEAD, NO_MOVE, Status } from "../abi";
import { searchNode } from "../search/search";
import { enter, Features, listMoves, MOVES_BYTES, Moves, measure, Pair, reachSide, Wanted } from "./pair";
import { SamplerRules } from "./rules";

/** The moves tried from the solvable state, and for each of those, the moves tried from the dead end. */
const SOLVABLE_TRIALS: i32 = 16;
const DEAD_TRIALS: i32 = 8;

const fromSolvable = changetype<Moves>(memory.data(MOVES_BYTES, 16));
const fromDead = changetype<Moves>(memory.data(MOVES_BYTES, 16));

/** Finds a move that both children of the fork can make, and that leaves them a fit pair. */
export function findOnwardMove<R extends SamplerRules>(rules: R): bool {
  const depth = Pair.fork + 1;
  enter<R>(rules, Pair.fork, Pair.toDead);
  fromDead.copyListed(listMoves<R>(rules, depth, 0));
  enter<R>(rules, Pair.fork, Pair.toSolvable);
  fromSolvable.copyListed(listMoves<R>(rules, depth, 0));
  for (let trials = 0; trials < SOLVABLE_TRIALS && fromSolvable.count > 0; ) {
    const move = fromSolvable.draw();
    if (!rules.agrees(depth, move)) continue;
    trials++;
    if (!fromDead.has(move)) continue;
    Pair.onward = move;
    reachSide<R>(rules, Pair.toDead);
    Pair.lookahead = measure<R>(rules, Pair.depth);
    if (!Wanted.allowsLookahead(Pair.lookahead)) continue;
    const model = rules.features(Pair.depth);
    reachSide<R>(rules, Pair.toSolvable);
    if (Features.gap(model, rules.features(Pair.depth)) > Wanted.gap) continue;
    // The guide may have changed since the solvable side was found, so agreeing with it proves nothing.
    if (searchNode<R>(rules, Pair.depth, Wanted.searchBudget) === Status.Solvable) return true;
  }
  return false;
}

/** Finds a dead child of each state, such that the two have the same lookahead and look alike. */
export function findDeadChildren<R extends SamplerRules>(rules: R): bool {
  const depth = Pair.depth;
  reachSide<R>(rules, Pair.toDead);
  fromDead.copyListed(rules.listOpenMoves(depth, 0));
  reachSide<R>(rules, Pair.toSolvable);
  fromSolvable.copyListed(rules.listOpenMoves(depth, 0));
  for (let trials = 0; trials < SOLVABLE_TRIALS && fromSolvable.count > 0 && fromDead.count > 0; ) {
    Pair.fromSolvable = fromSolvable.draw();
    if (rules.agrees(depth, Pair.fromSolvable)) continue;
    trials++;
    reachSide<R>(rules, Pair.toSolvable);
    rules.advance(depth, Pair.fromSolvable);
    const lookahead = measure<R>(rules, depth + 1);
    const isDead =
      lookahead < MAX_LOOKAHEAD || searchNode<R>(rules, depth + 1, Wanted.searchBudget) === Status.DeadEnd;
    if (!isDead) continue;
    Pair.fromDead = findLikeChild<R>(rules, rules.features(depth + 1), lookahead);
    if (Pair.fromDead !== NO_MOVE) return true;
  }
  return false;
}

/** There are many moves to choose from, so a child can be held to a closer likeness than a state. */
function findLikeChild<R extends SamplerRules>(rules: R, model: v128, lookahead: i32): i32 {
  const depth = Pair.depth;
  reachSide<R>(rules, Pair.toDead);
  for (let trials = 0; trials < DEAD_TRIALS; trials++) {
    const move = trials === 0 && fromDead.has(Pair.fromSolvable) ? Pair.fromSolvable : fromDead.pick();
    rules.advance(depth, move);
    if (Features.gap(model, rules.features(depth + 1)) > Wanted.gap / 2) continue;
    if (measure<R>(rules, depth + 1) === lookahead) return move;
  }
  return NO_MOVE;
}
