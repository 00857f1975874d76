// The sampler finds pairs of states that look alike, of which one is solvable and one is a dead end.
//
// It works in rounds. A round follows a few solvable paths down from the start, at random, and searches each child on
// the way to label it. Everything below a dead end is dead too, so there it wanders without searching. Each node that
// it meets is kept as a sample, with its glance and its magnitude: two summaries, chosen by the kind, of what shows
// without search. pairs.ts then takes the depths in turn, and gives a solvable sample the closest dead end of the same
// depth and glance, so that neither tells the label. If more pairs are wanted, the next round follows twice the paths.
import { MAX_DEPTH, NO_MOVE, Status } from "../abi";
import { sampleRandom } from "../random";
import { Table } from "../table";
import { MAX_CHILDREN, MOVE_SLOTS, moveList, path, TreeSampleRules } from "./rules";
import { Search, searchNode } from "./search";

/** A labelled node that a round of exploring has met. */
@unmanaged
export class Sample {
  parent: Sample = changetype<Sample>(0);
  /** The next in its list. */
  next: Sample = changetype<Sample>(0);
  move: i32 = 0;
  glance: i32 = 0;
  magnitude: f32 = 0;
  /** A random number: the lowest wins a tie. */
  lot: u32 = 0;
  solvable: bool = false;
}

export const NO_SAMPLE = changetype<Sample>(0);

const SAMPLE_BYTES: i32 = 32;
const MAX_SAMPLES: i32 = 1 << 16;
const SAMPLES: usize = memory.data(MAX_SAMPLES * SAMPLE_BYTES, 16);
/** Once one is known to be solvable, no more children of a node than this are labelled. */
const LABELLED_CHILDREN: i32 = 36;
const GLANCE_LISTS: i32 = 16;
/** A round stops after about a second's work. */
const ROUND_WORK: i64 = 1_000_000_000;
/** Each round follows twice the paths of the last, which spreads the cost of the levels that all share. */
const MAX_DOUBLINGS: i32 = 5;
const PLAY_COST: i32 = 30;

/** The samples, listed by depth; the dead ends also by glance. */
export const solvableAt = changetype<Table<Sample>>(memory.data((MAX_DEPTH + 1) * 4, 16));
export const deadAt = changetype<Table<Sample>>(memory.data((MAX_DEPTH + 1) * GLANCE_LISTS * 4, 16));

export function deadList(depth: i32, glance: i32): i32 {
  return depth * GLANCE_LISTS + (glance & (GLANCE_LISTS - 1));
}

@unmanaged
export class Round {
  /** Samples lie from depth 1 to this. */
  static deepest: i32 = 0;
  static skipBlocked: bool = false;
  static budget: i64 = 0;
  /** Whether the round met every node, so that another would find nothing new. */
  static whole: bool = false;
  static samples: i32 = 0;
  static workLimit: i64 = 0;
}

/** Follows some solvable paths at random, and wanders below each wrong move off them. */
export function explore<R extends TreeSampleRules>(rules: R, round: i32): void {
  Round.whole = true;
  Round.samples = trailDepth = 0;
  Round.workLimit = Search.work + ROUND_WORK;
  solvableAt.clear(Round.deepest + 1);
  deadAt.clear((Round.deepest + 1) * GLANCE_LISTS);
  followSolvable<R>(rules, NO_SAMPLE, 0, 0, rules.pathQuota() << min(round, MAX_DOUBLINGS));
}

/** The samples on the way to the one last revisited, as far down as their nodes still stand. */
const trail = changetype<Table<Sample>>(memory.data((MAX_DEPTH + 1) * 4, 16));
let trailDepth = 0;

/** Makes a sample the current node, playing only the moves that it does not share with the last. */
export function revisit<R extends TreeSampleRules>(rules: R, sample: Sample, depth: i32): void {
  let step = depth;
  for (let node = sample; step > 0 && (step > trailDepth || trail.get(step) !== node); node = node.parent) {
    trail.set(step--, node);
  }
  for (; step < depth; step++) rules.play(step, trail.get(step + 1).move);
  trailDepth = depth;
}

function record<R extends TreeSampleRules>(rules: R, parent: Sample, depth: i32, solvable: bool): Sample {
  const sample = changetype<Sample>(SAMPLES + <usize>(Round.samples++ * SAMPLE_BYTES));
  sample.parent = parent;
  sample.move = path.get(depth - 1);
  sample.glance = rules.glance(depth);
  sample.magnitude = rules.magnitude(depth);
  sample.lot = <u32>sampleRandom.next();
  sample.solvable = solvable;
  const lists = solvable ? solvableAt : deadAt;
  const list = solvable ? depth : deadList(depth, sample.glance);
  sample.next = lists.get(list);
  lists.set(list, sample);
  return sample;
}

/** Stacks a node's moves from `start` in random order, and gives their end. */
function stackMoves<R extends TreeSampleRules>(rules: R, depth: i32, start: i32): i32 {
  let end = start;
  if (depth >= Round.deepest) return end;
  if (start + MAX_CHILDREN > MOVE_SLOTS) {
    Round.whole = false;
    return end;
  }
  rules.open(depth);
  for (let move = rules.next(depth); move !== NO_MOVE; move = rules.next(depth)) {
    // A part of the children would mislead, since the last is taken to be solvable if no other is.
    if (end - start === MAX_CHILDREN) return start;
    moveList.set(end++, move);
  }
  if (end - start > 1) sampleRandom.shuffle(moveList, start, end);
  Search.work += (end - start) * PLAY_COST;
  return end;
}

function mayGoOn(wanted: bool): bool {
  if (wanted && Round.samples < MAX_SAMPLES && Search.work < Round.workLimit) return true;
  Round.whole = false;
  return false;
}

function followSolvable<R extends TreeSampleRules>(
  rules: R,
  node: Sample,
  depth: i32,
  start: i32,
  paths: i32,
): void {
  const end = stackMoves<R>(rules, depth, start);
  // The samples of solvable children take the place of the moves already tried.
  let kept = start;
  let allDead = true;
  for (
    let index = start;
    index < end && mayGoOn(kept === start || index - start < LABELLED_CHILDREN);
    index++
  ) {
    rules.play(depth, moveList.get(index));
    const blocked = rules.blocked(depth + 1);
    if (blocked && Round.skipBlocked) continue;
    let status = Status.DeadEnd;
    // A solvable node has a solvable child, so the last one needs no search if no other was.
    if (allDead && index === end - 1) status = Status.Solvable;
    else if (!blocked) status = searchNode<R>(rules, depth + 1, Round.budget);

    if (status === Status.DeadEnd) {
      wander<R>(rules, record<R>(rules, node, depth + 1, false), depth + 1, end, rules.deadEndQuota());
      continue;
    }
    allDead = false;
    if (status === Status.Solvable)
      moveList.set(kept++, changetype<i32>(record<R>(rules, node, depth + 1, true)));
  }

  if (depth + 1 >= Round.deepest) return;
  let pathsLeft = paths;
  for (let index = start; index < kept && mayGoOn(pathsLeft > 0); index++) {
    const child = changetype<Sample>(moveList.get(index));
    const share = max(1, pathsLeft / (kept - index));
    pathsLeft -= share;
    rules.play(depth, child.move);
    followSolvable<R>(rules, child, depth + 1, kept, share);
  }
}

/** Samples below a dead end, where no search is needed. Gives what is left of the quota. */
function wander<R extends TreeSampleRules>(rules: R, node: Sample, depth: i32, start: i32, quota: i32): i32 {
  const end = stackMoves<R>(rules, depth, start);
  let left = quota;
  for (let index = start; index < end && mayGoOn(left > 0); index++) {
    left--;
    rules.play(depth, moveList.get(index));
    if (Round.skipBlocked && rules.blocked(depth + 1)) continue;
    const child = record<R>(rules, node, depth + 1, false);
    if (depth + 1 < Round.deepest) left = wander<R>(rules, child, depth + 1, end, left);
  }
  return left;
}
