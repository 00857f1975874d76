import { MAX_DEPTH, MAX_HORIZON, NO_MOVE, Param, param, Status } from "../abi";
import { Random, sampleRandom } from "../random";
import { Block, beginProblem, blockRandom } from "../rows/block";
import { addLabel, endPair, nextPairIsBroken } from "../rows/labels";
import { Table } from "../table";
import { deadAt, deadList, explore, NO_SAMPLE, Round, revisit, Sample, solvableAt } from "./explore";
import { moveList, TreeSampleRules } from "./rules";
import { Search, searchNode } from "./search";
import { Seen } from "./seen";

/** The pair last found. */
@unmanaged
export class Pair {
  static depth: i32 = 0;
  static solvable: Sample = NO_SAMPLE;
  static dead: Sample = NO_SAMPLE;
  static horizon: i32 = 0;
  /** The moves to each state's dead child. */
  static fromSolvable: i32 = NO_MOVE;
  static fromDead: i32 = NO_MOVE;
}

const CHOICES_TRIED: i32 = 48;
/** Of the pairs that differ in magnitude one in this many is kept, which bounds what magnitude can tell. */
const UNEQUAL_ODDS: i32 = 3;

/** The depths that may still give a pair, in the order of their turns. */
const turns = changetype<Table<i32>>(memory.data((MAX_DEPTH + 1) * 4, 16));
let turnCount = 0;
let turn = 0;

/** How the solvable state's dead child looks. */
let childBlocked: bool = false;
let childGlance = 0;
let childMagnitude: f32 = 0;

/** Orders the depths of a new round at random. Deep dead ends are rare, so deep ones tend to come first. */
export function beginPairs(): void {
  turnCount = turn = 0;
  for (let depth = <i32>param(Param.MinDepth); depth <= Round.deepest; depth++) {
    if (solvableAt.get(depth) === NO_SAMPLE || !hasDeadEnd(depth)) continue;
    const entry = (sampleRandom.below(64 * (depth + 2)) << 11) | depth;
    let place = turnCount++;
    for (; place > 0 && turns.get(place - 1) < entry; place--) turns.set(place, turns.get(place - 1));
    turns.set(place, entry);
  }
}

function hasDeadEnd(depth: i32): bool {
  for (let list = deadList(depth, 0); list < deadList(depth + 1, 0); list++) {
    if (deadAt.get(list) !== NO_SAMPLE) return true;
  }
  return false;
}

/** Finds the round's next pair, taking the depths in turn. */
export function nextPair<R extends TreeSampleRules>(rules: R): bool {
  while (turnCount > 0) {
    if (turn >= turnCount) turn = 0;
    if (pairAt<R>(rules, turns.get(turn) & 0x7ff)) {
      turn++;
      return true;
    }
    turnCount--;
    for (let place = turn; place < turnCount; place++) turns.set(place, turns.get(place + 1));
  }
  return false;
}

function pairAt<R extends TreeSampleRules>(rules: R, depth: i32): bool {
  Pair.depth = depth;
  while (Search.work < Round.workLimit) {
    const solvable = takeClosest(solvableAt, depth, NO_SAMPLE);
    if (solvable === NO_SAMPLE) return false;
    if (deadAt.get(deadList(depth, solvable.glance)) === NO_SAMPLE) continue;
    revisit<R>(rules, solvable, depth);
    const identity = rules.identity(depth);
    if (Seen.has(identity)) continue;
    if (param(Param.DeadChild) !== 0) {
      Pair.fromSolvable = findDeadChild<R>(rules, depth, true, sampleRandom);
      if (Pair.fromSolvable === NO_MOVE) continue;
      rules.play(depth, Pair.fromSolvable);
      childBlocked = rules.blocked(depth + 1);
      childGlance = rules.glance(depth + 1);
      childMagnitude = rules.magnitude(depth + 1);
    }
    if (!findTwin<R>(rules, solvable, depth, identity)) continue;
    Seen.add(identity);
    Pair.solvable = solvable;
    return true;
  }
  return false;
}

function findTwin<R extends TreeSampleRules>(rules: R, solvable: Sample, depth: i32, identity: u64): bool {
  // Drawn from the state and not the round, or a later round would give it another chance.
  const mayDiffer = identity % UNEQUAL_ODDS === 0;
  while (Search.work < Round.workLimit) {
    const list = deadList(depth, solvable.glance);
    const dead = takeClosest(deadAt, list, solvable);
    if (dead === NO_SAMPLE) return false;
    if (dead.magnitude !== solvable.magnitude && !mayDiffer) {
      dead.next = deadAt.get(list);
      deadAt.set(list, dead);
      return false;
    }
    revisit<R>(rules, dead, depth);
    const twin = rules.identity(depth);
    if (Seen.has(twin)) continue;
    Search.begin(1, Round.budget);
    Pair.horizon = rules.horizon(depth);
    if (
      Pair.horizon < <i32>param(Param.MinHorizon) ||
      Pair.horizon > min(<i32>param(Param.MaxHorizon), MAX_HORIZON)
    )
      continue;
    if (param(Param.DeadChild) !== 0) {
      Pair.fromDead = findLikeChild<R>(rules, depth);
      if (Pair.fromDead === NO_MOVE) continue;
    }
    Seen.add(twin);
    Pair.dead = dead;
    return true;
  }
  return false;
}

/** Takes out of a list the sample that looks most like `model`, or any at random without one. */
function takeClosest(lists: Table<Sample>, list: i32, model: Sample): Sample {
  let best = NO_SAMPLE;
  let beforeBest = NO_SAMPLE;
  let bestRank = u64.MAX_VALUE;
  let previous = NO_SAMPLE;
  for (let sample = lists.get(list); sample !== NO_SAMPLE; sample = sample.next) {
    let rank = <u64>sample.lot;
    // The bits of a float that is not negative sort as the float does.
    if (model !== NO_SAMPLE)
      rank |= (<u64>reinterpret<u32>(abs<f32>(sample.magnitude - model.magnitude))) << 32;
    if (rank < bestRank && (model === NO_SAMPLE || sample.glance === model.glance)) {
      best = sample;
      beforeBest = previous;
      bestRank = rank;
    }
    previous = sample;
  }
  if (best === NO_SAMPLE) return best;
  if (beforeBest === NO_SAMPLE) lists.set(list, best.next);
  else beforeBest.next = best.next;
  return best;
}

/** A move from the current dead end to a child that looks like its twin's, so that neither tells a label. */
function findLikeChild<R extends TreeSampleRules>(rules: R, depth: i32): i32 {
  let best = NO_MOVE;
  let bestGap = <f32>Infinity;
  let count = rules.listChoices(depth);
  for (let tried = 0; tried < CHOICES_TRIED && count > 0 && bestGap > 0; tried++) {
    const index = sampleRandom.below(count);
    const move = moveList.get(index);
    moveList.set(index, moveList.get(--count));
    rules.play(depth, move);
    if (rules.blocked(depth + 1) !== childBlocked || rules.glance(depth + 1) !== childGlance) continue;
    const gap = abs<f32>(rules.magnitude(depth + 1) - childMagnitude);
    if (gap >= bestGap) continue;
    best = move;
    bestGap = gap;
  }
  return best;
}

/** A move from the current node to an unsolvable state, or `NO_MOVE`. Both labels draw from the same choices. */
export function findDeadChild<R extends TreeSampleRules>(
  rules: R,
  depth: i32,
  solvable: bool,
  random: Random,
): i32 {
  let count = rules.listChoices(depth);
  for (let tried = 0; tried < CHOICES_TRIED && count > 0; tried++) {
    const index = random.below(count);
    const move = moveList.get(index);
    if (!solvable) return move;
    moveList.set(index, moveList.get(--count));
    rules.play(depth, move);
    if (searchNode<R>(rules, depth + 1, Round.budget) === Status.DeadEnd) return move;
  }
  return NO_MOVE;
}

/** A problem is given up after this many rounds in a row without a pair. */
const IDLE_ROUNDS: i32 = 2;

/**
 * Adds up to `take` pairs of the current problem to the block, after passing over `skip`. One seed
 * always gives the same pairs in the same order, so a later visit can go on where an earlier one
 * stopped. Gives how many pairs it came to, the skipped ones too.
 */
export function addPairs<R extends TreeSampleRules>(rules: R, skip: i32, take: i32): i32 {
  if (!rules.prepare()) return 0;
  Round.budget = <i64>param(Param.SampleBudget);
  Round.skipBlocked = param(Param.MinLookahead) > 0;
  Round.deepest = min(rules.prepareTree() - 1, <i32>param(Param.MaxDepth));
  if (Round.deepest < <i32>param(Param.MinDepth) || searchNode<R>(rules, 0, Round.budget) !== Status.Solvable)
    return 0;
  const wanted = Seen.begin(skip + take);
  const rowsBefore = Block.rows;
  let found = 0;
  for (let round = 0, idle = 0; found < wanted && idle < IDLE_ROUNDS; idle++) {
    explore<R>(rules, round++);
    beginPairs();
    while (found < wanted && nextPair<R>(rules)) {
      idle = -1;
      if (found++ < skip) continue;
      if (Block.rows === rowsBefore) beginProblem<R>(rules);
      addPair<R>(rules);
    }
    if (Round.whole) break;
  }
  return found;
}

function addPair<R extends TreeSampleRules>(rules: R): void {
  const broken = nextPairIsBroken();
  if (broken) {
    if (!addBroken<R>(rules)) return;
  } else {
    revisit<R>(rules, Pair.dead, Pair.depth);
    addRow<R>(rules, Pair.dead, Status.DeadEnd, Pair.fromDead);
  }
  revisit<R>(rules, Pair.solvable, Pair.depth);
  addRow<R>(rules, Pair.solvable, Status.Solvable, Pair.fromSolvable);
  endPair(broken);
}

/** Adds the solvable state with its last move spoiled, in place of the dead end. */
function addBroken<R extends TreeSampleRules>(rules: R): bool {
  const depth = Pair.depth;
  const twin = Pair.solvable;
  revisit<R>(rules, twin.parent, depth - 1);
  const move = rules.spoil(depth - 1, twin.move, blockRandom);
  if (move === NO_MOVE) return false;
  rules.play(depth - 1, move);
  if (rules.glance(depth) !== twin.glance) return false;
  const needsChild = param(Param.DeadChild) !== 0;
  const onward = needsChild ? findDeadChild<R>(rules, depth, false, blockRandom) : NO_MOVE;
  if (needsChild && onward === NO_MOVE) return false;
  addRow<R>(rules, twin, Status.RuleBroken, onward);
  return true;
}

/** Adds the row of the current node. */
function addRow<R extends TreeSampleRules>(rules: R, sample: Sample, status: Status, toDeadChild: i32): void {
  if (param(Param.DeadChild) !== 0) rules.play(Pair.depth, toDeadChild);
  addLabel<R>(
    rules,
    status,
    Pair.depth,
    Pair.horizon,
    0,
    sample.parent === NO_SAMPLE || sample.parent.solvable,
  );
}
