// Gives a solvable state the twin, and both the dead children, that keep the block most even, and writes their rows.
import { NO_MOVE, Param, param, Status } from "../../abi";
import { sampleRandom } from "../../random";
import { Block, beginProblem, blockRandom } from "../../rows/block";
import { addLabel, endPair, nextPairIsBroken } from "../../rows/labels";
import { path, Rules } from "../../search/rules";
import { Table } from "../../table";
import { childLedger, countOffer, Look, REFUSED, stateLedger } from "./balance";
import { MISCOPIED } from "./expressions";
import { Hand } from "./hand";
import { labelNode } from "./labels";
import { listMoves, MAX_MOVES, playNode } from "./nodes";
import { Candidate, NO_CANDIDATE, Pool } from "./pool";

/** So many of a solvable state's children are searched, and so many twins are tried for children that match them. */
const CHILDREN_SEARCHED: i32 = 18;
const TWINS_TRIED: i32 = 12;

@unmanaged
class Child extends Look {
  move: i32 = NO_MOVE;
}

const CHILD_BYTES: i32 = 32;
const CHILDREN: usize = memory.data((CHILDREN_SEARCHED + 2) * CHILD_BYTES, 16);
const moves = changetype<Table<i32>>(memory.data(MAX_MOVES * 4, 16));
const tried = changetype<Table<Candidate>>(memory.data(TWINS_TRIED * 4, 16));

function child(index: i32): Child {
  return changetype<Child>(CHILDREN + <usize>(index * CHILD_BYTES));
}

/** The dead children of the pair last found. */
let ofSolvable = changetype<Child>(0);
const ofDead = changetype<Child>(CHILDREN + CHILDREN_SEARCHED * CHILD_BYTES);

function shuffleChildren(state: Candidate): i32 {
  state.play();
  const count = listMoves(state.depth, moves);
  sampleRandom.shuffle(moves, 0, count);
  return count;
}

function listDeadChildren(state: Candidate): i32 {
  const count = min(shuffleChildren(state), CHILDREN_SEARCHED);
  let found = 0;
  for (let index = 0; index < count; index++) {
    playNode(state.depth, moves.get(index));
    if (labelNode(state.depth + 1) !== Status.DeadEnd) continue;
    child(found).take(state.depth + 1);
    child(found++).move = moves.get(index);
  }
  return found;
}

/** Looks for a child of the dead end that looks like one of the listed children of its twin. */
function matchChildren(dead: Candidate, listed: i32): bool {
  const other = child(CHILDREN_SEARCHED + 1);
  let least = REFUSED;
  for (let index = shuffleChildren(dead) - 1; index >= 0; index--) {
    playNode(dead.depth, moves.get(index));
    other.take(dead.depth + 1);
    other.move = moves.get(index);
    for (let place = 0; place < listed; place++) {
      const cost = child(place).glance === other.glance ? childLedger.cost(child(place), other) : REFUSED;
      if (cost >= least) continue;
      least = cost;
      ofSolvable = child(place);
      memory.copy(changetype<usize>(ofDead), changetype<usize>(other), CHILD_BYTES);
    }
  }
  return least !== REFUSED;
}

function takeBestTwin(state: Candidate): Candidate {
  let best = NO_CANDIDATE;
  let least = REFUSED;
  for (let dead = Pool.firstTwin(state); dead !== NO_CANDIDATE; dead = dead.next) {
    const cost = dead.used ? REFUSED : stateLedger.cost(state, dead);
    if (cost >= least) continue;
    least = cost;
    best = dead;
  }
  if (best !== NO_CANDIDATE) best.used = true;
  return best;
}

function takeTwinWithChild(state: Candidate): Candidate {
  const listed = listDeadChildren(state);
  let twin = NO_CANDIDATE;
  let misses = 0;
  while (listed > 0 && misses < TWINS_TRIED) {
    twin = takeBestTwin(state);
    if (twin === NO_CANDIDATE || matchChildren(twin, listed)) break;
    tried.set(misses++, twin);
    twin = NO_CANDIDATE;
  }
  while (misses > 0) tried.get(--misses).used = false;
  return twin;
}

function addRow<R extends Rules>(rules: R, state: Candidate, status: Status, toChild: i32): void {
  const depth = state.depth;
  for (let step = 0; step < depth; step++) path.set(step, state.move(step));
  path.set(depth, toChild);
  if (status === Status.RuleBroken)
    path.set(depth - 1, state.move(depth - 1) | MISCOPIED | (blockRandom.below(Hand.count) * 2 * MISCOPIED));
  const movesLeft = Hand.terms - depth - 1;
  addLabel<R>(rules, status, depth, movesLeft, movesLeft, state.parentSolvable);
}

/** Adds a pair for a solvable state of the pool, if it has a fit twin. The visit began at the row `firstRow`. */
export function addPair<R extends Rules>(rules: R, state: Candidate, firstRow: i32): bool {
  const withChild = param(Param.DeadChild) !== 0;
  const twin = withChild ? takeTwinWithChild(state) : takeBestTwin(state);
  countOffer(twin !== NO_CANDIDATE);
  if (twin === NO_CANDIDATE) return false;
  if (Block.rows === firstRow) beginProblem<R>(rules);
  const toChild = withChild ? ofSolvable.move : NO_MOVE;
  const broken = nextPairIsBroken();
  if (broken) addRow<R>(rules, state, Status.RuleBroken, toChild);
  else {
    addRow<R>(rules, twin, Status.DeadEnd, ofDead.move);
    stateLedger.record(state, twin);
    if (withChild) childLedger.record(ofSolvable, ofDead);
  }
  addRow<R>(rules, state, Status.Solvable, toChild);
  endPair(broken);
  return true;
}
