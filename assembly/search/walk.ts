import { MAX_DEPTH, NO_MOVE, Status } from "../abi";
import { beginNodes, writeNode } from "../rows/nodes";
import { Below } from "./below";
import { path, Rules } from "./rules";

/** A node that the walk has entered and not yet left. */
@unmanaged
class Level {
  /** How many of its children have been entered. */
  taken: i64 = 0;
  /** The count of solutions when it was entered. A higher count on leaving makes it solvable. */
  solutionsBefore: i64 = 0;
  /** Its place in pre-order. */
  number: i64 = 0;
}

/**
 * A paused walk, as plain numbers: this header, then one `Level` for each depth. JavaScript may hand
 * it to another thread, or cut it into one walk for each level (see src/kernel/walk.ts).
 */
@unmanaged
class Walk {
  nodes: i64 = 0;
  solvable: i64 = 0;
  solutions: i64 = 0;
  /** The depth of the current node; -1 when the walk has ended. */
  depth: i64 = 0;
  /** The walk ends on leaving the node at this depth. */
  floor: i64 = 0;
}

export const WALK: usize = memory.data(offsetof<Walk>() + (MAX_DEPTH + 2) * offsetof<Level>(), 16);
const walk = changetype<Walk>(WALK);

function level(depth: i32): Level {
  return changetype<Level>(WALK + offsetof<Walk>() + <usize>depth * offsetof<Level>());
}

/** Type arguments that make `resume` compile with and without node rows. */
export type Counting = u8;
export type Streaming = u16;

/** Goes on with the walk until it has entered `limit` nodes or ends. */
export function resume<R extends Rules, Mode>(rules: R, limit: i64): void {
  const streaming = sizeof<Mode>() === sizeof<Streaming>();
  if (streaming) beginNodes();
  const legal = rules.prepare();
  const height = legal ? rules.prepareTree() : 0;
  if (height === 0) {
    const solved = legal && rules.solved(0);
    walk.solvable = walk.solutions = i64(solved);
    walk.depth = -1;
    if (streaming) writeNode<R>(rules, 0, 0, -1, i32(solved), solved);
    return;
  }

  let depth = <i32>walk.depth;
  let nodes = walk.nodes;
  let solvable = walk.solvable;
  let solutions = walk.solutions;
  const floor = <i32>walk.floor;
  reopen<R>(rules, depth);

  while (true) {
    const move = rules.next(depth);
    if (move === NO_MOVE) {
      const alive = solutions > level(depth).solutionsBefore;
      solvable += i64(alive);
      if (streaming) writeLevel<R>(rules, depth, i32(alive));
      if (depth-- > floor) continue;
      depth = -1;
      break;
    }
    if (nodes >= limit) {
      path.set(depth, move);
      recordPath<R>(rules, depth);
      break;
    }
    rules.play(depth, move);
    nodes++;
    if (depth + 1 === height) {
      const solved = rules.solved(height);
      solutions += i64(solved);
      solvable += i64(solved);
      if (streaming) writeNode<R>(rules, height, nodes - 1, level(depth).number, i32(solved), solved);
    } else if (!streaming && rules.countBelow(depth + 1)) {
      nodes += Below.nodes;
      solutions += Below.solutions;
      solvable += Below.solvable + i32(Below.solutions > 0);
    } else {
      level(++depth).solutionsBefore = solutions;
      if (streaming) level(depth).number = nodes - 1;
      rules.open(depth);
    }
  }
  walk.nodes = nodes;
  walk.solvable = solvable;
  walk.solutions = solutions;
  walk.depth = depth;
}

/** Writes the nodes that a spent budget leaves open, so that every node written has its parent. */
export function writeOpenNodes<R extends Rules>(rules: R): void {
  beginNodes();
  rules.prepare();
  rules.prepareTree();
  reopen<R>(rules, <i32>walk.depth);
  for (let depth = <i32>walk.depth; depth >= 0; depth--) {
    const alive = walk.solutions > level(depth).solutionsBefore;
    writeLevel<R>(rules, depth, alive ? Status.Solvable : Status.Budget);
  }
}

function writeLevel<R extends Rules>(rules: R, depth: i32, status: Status): void {
  writeNode<R>(rules, depth, level(depth).number, depth > 0 ? level(depth - 1).number : -1, status, false);
}

/** Rebuilds the nodes of a paused walk, each with its children advanced as far as they were. */
function reopen<R extends Rules>(rules: R, last: i32): void {
  for (let depth = 0; depth <= last; depth++) {
    rules.open(depth);
    let move = NO_MOVE;
    for (let left = level(depth).taken; left > 0; left--) move = rules.next(depth);
    if (depth < last) rules.play(depth, move);
  }
}

/**
 * Works out each level's `taken` when the walk pauses, so that the loop need not count it. The last move is not
 * yet played.
 */
function recordPath<R extends Rules>(rules: R, last: i32): void {
  for (let depth = 0; depth <= last; depth++) {
    let taken = i32(depth < last);
    rules.open(depth);
    while (rules.next(depth) !== path.get(depth)) taken++;
    level(depth).taken = taken;
  }
}
