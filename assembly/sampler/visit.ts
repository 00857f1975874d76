// One visit: a fork, the wrong moves from it, and the solvable twins that they are paired with.
import { MAX_LOOKAHEAD, NO_MOVE, Param, param, Status } from "../abi";
import { sampleRandom } from "../random";
import { moveList } from "../search/rules";
import { Search, searchNode } from "../search/search";
import { Seen } from "../search/seen";
import { Table } from "../table";
import { findDeadChildren, findOnwardMove } from "./below";
import { enter, Features, listMoves, MOVES_BYTES, Moves, measure, Pair, reachSide, Wanted } from "./pair";
import { SamplerRules } from "./rules";

const MAX_PAIRS: i32 = 3;
const MAX_TRIALS: i32 = 32;
/** After its last search, a visit passes over so many more moves that forced moves do not refute. */
const UNSEARCHED_MISSES: i32 = 3;
const MAX_TWINS: i32 = 64;
const NO_TWIN: i32 = -1;
/** Where it shows, one visit in this many goes a move past its wrong move, so that some parents are dead ends too. */
const ONWARD_ODDS: i32 = 3;

/** The fork's moves that are not yet tried, and those known to be solvable whose features are not yet counted. */
const untried = changetype<Moves>(memory.data(MOVES_BYTES, 16));
const solvable = changetype<Moves>(memory.data(MOVES_BYTES, 16));
const twins = changetype<Table<i32>>(memory.data(MAX_TWINS * 4, 16));
const twinFeatures = changetype<Table<v128>>(memory.data(MAX_TWINS * 16, 16));
let twinCount = 0;
let pairs = 0;
let trials = 0;
let misses = 0;

/** Goes down to a fork for pairs at `depth`. False when there is none. */
export function beginVisit<R extends SamplerRules>(rules: R, depth: i32): bool {
  const mayGoOn = depth > 1 && (Wanted.treeOrder || param(Param.Ancestors) !== 0);
  const fork = depth - (mayGoOn && sampleRandom.below(ONWARD_ODDS) === 0 ? 2 : 1);
  Pair.depth = depth;
  Pair.fork = fork;
  Search.work += (fork / 2 + 4) * rules.roundCost();
  if (!(Wanted.treeOrder ? followTree<R>(rules, fork) : rules.followGuide(fork, sampleRandom))) return false;

  solvable.count = twinCount = pairs = trials = misses = 0;
  sortMoves<R>(rules, moveList, listMoves<R>(rules, fork, Wanted.minLookahead));
  return solvable.count > 0;
}

/** Adds the moves that agree with the guide to `solvable`, and makes the others `untried`. */
function sortMoves<R extends SamplerRules>(rules: R, moves: Table<i32>, count: i32): void {
  untried.count = 0;
  for (let index = 0; index < count; index++) {
    const move = moves.get(index);
    (rules.agrees(Pair.fork, move) ? solvable : untried).add(move);
  }
}

function followTree<R extends SamplerRules>(rules: R, fork: i32): bool {
  for (let depth = 0; depth < fork; depth++) {
    rules.open(depth);
    let move = rules.next(depth);
    while (move !== NO_MOVE && !rules.agrees(depth, move)) move = rules.next(depth);
    if (move === NO_MOVE) return false;
    enter<R>(rules, depth, move);
  }
  return true;
}

/** Fills `Pair` with the visit's next pair. */
export function nextPair<R extends SamplerRules>(rules: R): bool {
  while (untried.count > 0 && pairs < MAX_PAIRS && trials++ < MAX_TRIALS) {
    if (misses >= Wanted.misses + (Wanted.minLookahead < MAX_LOOKAHEAD ? UNSEARCHED_MISSES : 0)) break;
    Pair.toDead = untried.draw();
    const twin = tryMove<R>(rules, Pair.toDead);
    if (twin === NO_TWIN) continue;
    Pair.toSolvable = twins.get(twin);
    twins.set(twin, twins.get(--twinCount));
    twinFeatures.set(twin, twinFeatures.get(twinCount));
    if (!completePair<R>(rules)) continue;
    pairs++;
    return true;
  }
  return false;
}

/** Gives the twin of a move from the fork, if it leads to a dead end of the lookahead wanted. */
function tryMove<R extends SamplerRules>(rules: R, move: i32): i32 {
  const depth = Pair.fork + 1;
  if (rules.isNearGuide(Pair.fork, move)) return NO_TWIN;
  rules.advance(Pair.fork, move);
  Search.work += 2 * rules.roundCost();
  // The test that rules out most moves comes first. With many solutions, few moves lead to a dead end.
  if (rules.hasManySolutions())
    return isWantedDeadEnd<R>(rules, move) ? findTwin<R>(rules, rules.features(depth)) : NO_TWIN;
  const twin = findTwin<R>(rules, rules.features(depth));
  if (twin === NO_TWIN) return NO_TWIN;
  rules.advance(Pair.fork, move);
  return isWantedDeadEnd<R>(rules, move) ? twin : NO_TWIN;
}

/** Labels the child that a move has just made. If it is solvable, its solution becomes the guide. */
function isWantedDeadEnd<R extends SamplerRules>(rules: R, move: i32): bool {
  const depth = Pair.fork + 1;
  Pair.lookahead = measure<R>(rules, depth);
  if (!Wanted.allowsLookahead(Pair.lookahead)) return false;
  if (Pair.lookahead < MAX_LOOKAHEAD) return true;
  const status = misses < Wanted.misses ? searchNode<R>(rules, depth, Wanted.searchBudget) : Status.Budget;
  if (status === Status.DeadEnd) return true;
  misses++;
  if (status === Status.Solvable) {
    rules.keepSolution(depth);
    solvable.add(move);
    sortMoves<R>(rules, untried.items, untried.count);
  }
  return false;
}

/** Gives the index of the solvable child that looks most like `model`, if it is close enough. */
function findTwin<R extends SamplerRules>(rules: R, model: v128): i32 {
  // They are drawn in a random order, so that a tie favours no place.
  for (; solvable.count > 0 && twinCount < MAX_TWINS; twinCount++) {
    twins.set(twinCount, solvable.draw());
    rules.advance(Pair.fork, twins.get(twinCount));
    twinFeatures.set(twinCount, rules.features(Pair.fork + 1));
    Search.work += 2 * rules.roundCost();
  }
  let best = i32.MAX_VALUE;
  for (let index = 0; index < twinCount; index++)
    best = min(best, Features.gap(model, twinFeatures.get(index)) * MAX_TWINS + index);
  return best / MAX_TWINS > Wanted.gap ? NO_TWIN : best % MAX_TWINS;
}

/** Works out the rest of `Pair`. False when a state is already in a pair, or some option is not met. */
function completePair<R extends SamplerRules>(rules: R): bool {
  const depth = Pair.depth;
  Pair.onward = NO_MOVE;
  if (depth > Pair.fork + 1 && !findOnwardMove<R>(rules)) return false;
  reachSide<R>(rules, Pair.toSolvable);
  const twin = rules.identity(depth);
  reachSide<R>(rules, Pair.toDead);
  const dead = rules.identity(depth);
  if (Seen.has(twin) || Seen.has(dead)) return false;
  Search.begin(1, Wanted.horizonBudget);
  Pair.horizon = rules.horizon(depth);
  if (!Wanted.allowsHorizon(Pair.horizon) || (Wanted.deadChild && !findDeadChildren<R>(rules))) return false;
  Seen.add(twin);
  Seen.add(dead);
  return true;
}
