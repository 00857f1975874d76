/** A walk of a defined tree that can pause, move to another thread, and be cut in pieces. */
import type { Kernel } from "./kernel.js";

/** The numbers of `Walk` and then of each `Level` in assembly/search/walk.ts. */
export type Walk = BigInt64Array;

const NODES = 0;
const SOLVABLE = 1;
const SOLUTIONS = 2;
const DEPTH = 3;
const FLOOR = 4;
const HEADER = 5;
const LEVEL = 3;
const SOLUTIONS_BEFORE = 1;

/** The shallowest levels hold the most work, so only they are worth a task of their own. */
const LEVELS_GIVEN_AWAY = 6;

export interface Counts {
  nodes: number;
  solvable: number;
  solutions: number;
}

function lengthAt(depth: number): number {
  return HEADER + (depth + 1) * LEVEL;
}

function beforeAt(depth: number): number {
  return HEADER + depth * LEVEL + SOLUTIONS_BEFORE;
}

export function newWalk(): Walk {
  const walk = new BigInt64Array(lengthAt(0));
  walk[NODES] = 1n;
  return walk;
}

export function countsOf(walk: Walk): Counts {
  return { nodes: Number(walk[NODES]), solvable: Number(walk[SOLVABLE]), solutions: Number(walk[SOLUTIONS]) };
}

export function hasEnded(walk: Walk): boolean {
  return walk[DEPTH] < 0n;
}

/** Walks on in the loaded tree until `limit` nodes have been entered. */
export function advance(kernel: Kernel, walk: Walk, limit: number, writes = false): Walk {
  kernel.walkCells(walk.length).set(walk);
  kernel.walkOn(limit, writes);
  const header = kernel.walkCells(HEADER);
  return kernel.walkCells(lengthAt(Math.max(Number(header[DEPTH]), Number(header[FLOOR])))).slice();
}

/**
 * What is left of a paused walk, as walks that count from zero, in the order of the tree: the deep part,
 * then the later children of each of a few levels above it.
 */
export function piecesOf(paused: Walk): Walk[] {
  const depth = Number(paused[DEPTH]);
  const floor = Number(paused[FLOOR]);
  const deep = paused.slice();
  // A level that has met a solution stays below zero, which keeps it solvable.
  for (let level = 0; level <= depth; level++) deep[beforeAt(level)] -= paused[SOLUTIONS];
  deep.fill(0n, NODES, DEPTH);
  const cut = Math.min(depth, floor + LEVELS_GIVEN_AWAY);
  deep[FLOOR] = BigInt(cut);
  const pieces = [deep];
  for (let level = cut - 1; level >= floor; level--) {
    pieces.push(deep.slice(0, lengthAt(level)).fill(BigInt(level), DEPTH, HEADER));
  }
  return pieces;
}

/** Adds up the pieces of one tree, which must come in its order. */
export class Tally implements Counts {
  nodes = 0;
  solvable = 0;
  solutions = 0;
  /** For each level whose children are in several pieces, the solutions counted when they were parted. */
  private readonly partedAt: (number | undefined)[] = [];
  private piecesLeft = 1;

  get isWhole(): boolean {
    return this.piecesLeft === 0;
  }

  /** Takes a walk that has ended, or one that has paused with its `pieces`. */
  add(walk: Walk, pieces: readonly Walk[]): void {
    const { nodes, solvable, solutions } = countsOf(walk);
    this.nodes += nodes;
    this.solvable += solvable;
    this.solutions += solutions;
    this.piecesLeft += pieces.length - 1;
    for (const piece of pieces.slice(1)) this.partedAt[Number(piece[FLOOR])] ??= this.solutions;
    if (!hasEnded(walk)) return;

    // The piece that leaves a node does not know of the solutions that other pieces found below it.
    const floor = Number(walk[FLOOR]);
    const counted = walk[SOLUTIONS] > walk[beforeAt(floor)];
    if (!counted && this.solutions > (this.partedAt[floor] ?? Infinity)) this.solvable++;
    this.partedAt[floor] = undefined;
  }
}
