// Fills a pool with labelled states from below a solvable node.
import { Status } from "../../abi";
import { Random } from "../../random";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { mayFinish } from "./count";
import { Operation, Terms } from "./hand";
import { labelNode } from "./labels";
import { findOperations, isCanonical, listMoves, MAX_MOVES, Nodes, playNode } from "./nodes";
import { Pool } from "./pool";
import { isInSplit } from "./splits";

export const ANY_SIGN: i32 = -1;

/** In the units of `Search.work`: what labelling one node's children may take, and what one costs besides its search. */
const CHILDREN_WORK: i64 = 100_000_000;
const CHILD_WORK: i32 = 200;

const moves = changetype<Table<i32>>(memory.data(MAX_MOVES * 4, 16));
/** The labelled children of a node of four terms, each a move with its label in the lowest bit. */
const parents = changetype<Table<i32>>(memory.data(MAX_MOVES * 4, 16));

/** A Bloom filter of the newest values of the solvable grandchildren, with a bit for each sign. */
const wanted = changetype<Table<u8>>(memory.data(256, 16));

/** Adds the children that a move with this sign makes. */
export function gatherChildren(depth: i32, sign: i32): void {
  const count = listMoves(depth, moves);
  const workLimit = Search.work + CHILDREN_WORK;
  for (let index = 0; index < count && Search.work < workLimit; index++) {
    const move = moves.get(index);
    if ((sign !== ANY_SIGN && Nodes.sign(move) !== sign) || !isCanonical(depth, move)) continue;
    playNode(depth, move);
    Search.work += CHILD_WORK;
    if (!isInSplit(depth + 1)) continue;
    const status = labelNode(depth + 1);
    if (status !== Status.Budget) Pool.add(depth + 1, status === Status.Solvable, true);
  }
}

/**
 * Adds the grandchildren of a node of four terms, and its children if those are asked for. Nearly all grandchildren are
 * dead, so of those it takes only one in 2^`thinning`, and the best twins: those with a solvable one's newest value.
 */
export function gatherFamily(depth: i32, withChildren: bool, thinning: i32, random: Random): void {
  const count = listMoves(depth, moves);
  let found = 0;
  let labelled = 0;
  wanted.clear(256);
  for (let index = 0; index < count; index++) {
    const move = moves.get(index);
    if (!isCanonical(depth, move)) continue;
    playNode(depth, move);
    Search.work += 2 * CHILD_WORK;
    const status = mayBeSolvable(depth + 1) ? labelNode(depth + 1) : Status.DeadEnd;
    if (status === Status.Budget) continue;
    const solvable = status === Status.Solvable;
    parents.set(labelled++, (move << 1) | i32(solvable));
    if (withChildren && isInSplit(depth + 1)) Pool.add(depth + 1, solvable, true);
    if (solvable) found += addSolvableEnds(depth + 1);
  }
  if (found === 0) return;
  for (let index = 0; index < labelled; index++) {
    let sample = u64.MAX_VALUE;
    for (let round = 0; round < thinning; round++) sample &= random.next();
    playNode(depth, parents.get(index) >> 1);
    addDeadEnds(depth + 1, (parents.get(index) & 1) !== 0, <i32>sample);
  }
}

/** Rules out most dead ends of three terms at less cost than a search. */
function mayBeSolvable(depth: i32): bool {
  const a = Terms.at(depth, 0);
  const b = Terms.at(depth, 1);
  const c = Terms.at(depth, 2);
  return (
    (inline.always(mayFinish(a, b, c)) |
      inline.always(mayFinish(a, c, b)) |
      inline.always(mayFinish(b, c, a))) !==
    0
  );
}

function placeInFilter(value: f64): i32 {
  return <i32>((<u32>reinterpret<i32>(<f32>value) * 0x9e3779b1) >>> 24);
}

/**
 * A state of two joined terms is met twice, and counts where the larger was made last. Changing the smaller then gives
 * twins with the same newest and largest value.
 */
function isCanonicalEnd(depth: i32): bool {
  const made = Nodes.facts(depth, 0);
  const kept = Nodes.facts(depth, 1);
  if (Nodes.size(kept) === 1) return true;
  return made.value === kept.value ? made.identity >= kept.identity : made.value > kept.value;
}

/** Plays a move from three terms to two, and tells whether that state belongs in the pool and has this label. */
function playTo(depth: i32, move: i32, solvable: bool): bool {
  playNode(depth, move);
  if (!isCanonicalEnd(depth + 1) || !isInSplit(depth + 1)) return false;
  return (Terms.finishes(Terms.at(depth + 1, 0), Terms.at(depth + 1, 1)) !== 0) === solvable;
}

/** Adds the solvable children of a node of three terms, and gives their number. */
function addSolvableEnds(depth: i32): i32 {
  const before = Pool.solvableCount;
  for (let kept = 0; kept < 3; kept++) {
    const first = i32(kept === 0);
    const second = 2 - i32(kept === 2);
    let rest = mayFinish(Terms.at(depth, first), Terms.at(depth, second), Terms.at(depth, kept));
    if (rest !== 0) rest &= findOperations(depth, first, second);
    for (; rest !== 0; rest &= rest - 1) {
      const move = Terms.move(first, second, ctz(rest));
      if (!playTo(depth, move, true)) continue;
      Pool.add(depth + 1, true, true);
      const place = placeInFilter(Nodes.facts(depth + 1, 0).value);
      wanted.set(place, wanted.get(place) | u8(i32(1) << Nodes.sign(move)));
    }
  }
  return Pool.solvableCount - before;
}

function isWanted(value: f64, operation: i32): i32 {
  return ((<i32>wanted.get(placeInFilter(value)) >> Nodes.sign(operation)) & 1) << operation;
}

/** `sample` has a byte for each pair of terms, with a bit for each operation to take in any case. */
function addDeadEnds(depth: i32, parentSolvable: bool, sample: i32): void {
  for (let kept = 0; kept < 3; kept++) {
    const first = i32(kept === 0);
    const second = 2 - i32(kept === 2);
    const a = Nodes.facts(depth, first).value;
    const b = Nodes.facts(depth, second).value;
    let rest = (sample >> (8 * kept)) & 63;
    rest |= isWanted(a + b, Operation.Add) | isWanted(a * b, Operation.Multiply);
    rest |= isWanted(a - b, Operation.Subtract) | isWanted(b - a, Operation.SubtractFrom);
    rest |= isWanted(a / b, Operation.Divide) | isWanted(b / a, Operation.DivideInto);
    if (rest !== 0) rest &= findOperations(depth, first, second);
    for (; rest !== 0; rest &= rest - 1) {
      if (playTo(depth, Terms.move(first, second, ctz(rest)), false))
        Pool.add(depth + 1, false, parentSolvable);
    }
  }
}
