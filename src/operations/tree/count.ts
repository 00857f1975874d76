/** `tree`: counts the nodes of defined trees. A large one pauses, for the pool to share out. */

import { threadKernel } from "../../kernel/kernel.js";
import { advance, type Counts, countsOf, hasEnded, newWalk, type Walk } from "../../kernel/walk.js";
import { kindNamed, requireSearch } from "../../kinds/registry.js";
import type { SearchSettings } from "../../options/settings.js";
import { loadCanonical, loadRecord, parseRecord } from "../../rows/load.js";
import type { PuzzleRecord } from "../../rows/record.js";
import type { KindName, TreeResult } from "../../types.js";
import { type ChunkResult, type ChunkTask, type Line, Lines, SLICE_MS } from "../lines.js";

/** Short calls let V8 switch to its optimised code, and let the task watch its time. */
const NODES_PER_CALL = 250_000;
const COLUMNS = ["nodes", "solvable_nodes", "solutions", "complete"];
const BROKEN_ROOT: Counts = { nodes: 1, solvable: 0, solutions: 0 };

/** A tree in canonical text, with the start and the end of the JSON of its rows. */
export interface TreeRoot {
  kind: KindName;
  problem: string;
  state: string;
  head: string;
  tail: string;
}

export interface OpenTree {
  root: TreeRoot;
  walk: Walk;
}

export interface TreeChunkResult extends ChunkResult {
  /** Of the rows in `bytes`. */
  nodes: number;
  /** The tree of the row after those, if it was begun. */
  open?: OpenTree;
}

export function treeResult({ nodes, solvable, solutions }: Counts, budget: number): TreeResult {
  if (nodes > budget) return { nodes: null, solvable_nodes: null, solutions: null, complete: false };
  return { nodes, solvable_nodes: solvable, solutions, complete: true };
}

export function rootOf(line: Line, settings: SearchSettings, columns: readonly string[]): TreeRoot {
  const { puzzle, state } = parseRecord(line.record, settings);
  return {
    kind: line.record.kind.name,
    problem: puzzle.text,
    state: puzzle.format(state),
    head: line.head,
    tail: line.tail(columns),
  };
}

export function loadRoot({ kind, problem, state }: TreeRoot): void {
  loadCanonical(requireSearch(kindNamed(kind)), problem, state);
}

/** Counts in the loaded tree until it ends, goes past the budget, or the time is up. */
function count(start: Walk, budget: number, deadline: number): Walk {
  let walk = start;
  do {
    const limit = Math.min(countsOf(walk).nodes + NODES_PER_CALL, budget + 1);
    walk = advance(threadKernel(), walk, limit);
  } while (!hasEnded(walk) && countsOf(walk).nodes <= budget && performance.now() < deadline);
  return walk;
}

export function countRecord(record: PuzzleRecord, settings: SearchSettings): TreeResult {
  const counts = loadRecord(record, settings)
    ? countsOf(count(newWalk(), settings.budget, Infinity))
    : BROKEN_ROOT;
  return treeResult(counts, settings.budget);
}

export function countChunk({ chunk, settings }: ChunkTask<SearchSettings>): TreeChunkResult {
  const lines = new Lines(chunk, settings);
  let nodes = 0;
  let open: OpenTree | undefined;
  while (!open && lines.hasMore) {
    lines.handleNext(COLUMNS, (line) => {
      const walk = loadRecord(line.record, settings)
        ? count(newWalk(), settings.budget, lines.deadline)
        : undefined;
      const counts = walk ? countsOf(walk) : BROKEN_ROOT;
      if (walk && !hasEnded(walk) && counts.nodes <= settings.budget) {
        open = { root: rootOf(line, settings, COLUMNS), walk };
        return;
      }
      nodes += counts.nodes;
      lines.output.addRow(line.answer(treeResult(counts, settings.budget)));
    });
  }
  return { ...lines.finish(), nodes, open };
}

export function countPiece({ root, walk, budget }: OpenTree & { budget: number }): Walk {
  loadRoot(root);
  return count(walk, budget, performance.now() + SLICE_MS);
}
