/** A record's text, checked: its puzzle and state, and their labels from the kernel. */

import { hash } from "node:crypto";
import { badRow, FinestepError } from "../errors.js";
import { Status } from "../kernel/abi.js";
import { type Kernel, threadKernel } from "../kernel/kernel.js";
import type { Puzzle, Search } from "../kinds/kind.js";
import { requireSearch } from "../kinds/registry.js";
import type { Series, Steps } from "../kinds/series.js";
import type { ReadOptions } from "../types.js";
import type { PuzzleRecord } from "./record.js";

/** What the byte path never shows the kernel, which knows neither the cases nor the spaces of other alphabets. */
const NOT_PLAIN = /["\\\x80-\uffff]/;

export interface ParsedRecord {
  search: Search;
  puzzle: Puzzle;
  state: unknown;
}

export function parseRecord({ kind, problem, state }: PuzzleRecord, options: ReadOptions): ParsedRecord {
  const search = requireSearch(kind);
  const puzzle = search.parse(problem, options);
  return { search, puzzle, state: state === undefined ? puzzle.start : puzzle.parseState(state, "state") };
}

function expectRead(read: boolean): void {
  if (!read) throw new FinestepError("internal", "the kernel could not read text that finestep wrote");
}

/** Loads text that is canonical and breaks no rule that only TypeScript sees. */
export function loadCanonical(search: Search, problem: string, state?: string): Kernel {
  const kernel = threadKernel();
  expectRead(kernel.load(search.kernelId, problem, state));
  return kernel;
}

export function loadPuzzle(search: Search, puzzle: Puzzle): Kernel {
  const { unsearchable } = puzzle;
  if (unsearchable) throw badRow("problem", unsearchable);
  return loadCanonical(search, puzzle.text);
}

/** Puts a record in this thread's kernel. False when its state is found to break a rule before that. */
export function loadRecord(record: PuzzleRecord, options: ReadOptions): boolean {
  const kernel = threadKernel();
  const isPlain = options.colors === undefined && !NOT_PLAIN.test(record.problem);
  if (isPlain && kernel.load(requireSearch(record.kind).kernelId, record.problem, record.state)) return true;
  const { search, puzzle, state } = parseRecord(record, options);
  loadPuzzle(search, puzzle);
  if (puzzle.fault(state)) return false;
  expectRead(kernel.loadState(puzzle.format(state)));
  return true;
}

/** `null` when the budget ran out. */
export function solvableOf(status: Status): boolean | null {
  return status === Status.Budget ? null : status === Status.Solvable;
}

/** Gives a function that loads states of one puzzle. A large problem takes longer to read than to search. */
export function stateLoader(search: Search, puzzle: Puzzle): (state: unknown) => Kernel {
  let loads = -1;
  return (state) => {
    const kernel = threadKernel();
    if (kernel.loads === loads) expectRead(kernel.loadState(puzzle.format(state)));
    else loads = loadCanonical(search, puzzle.text, puzzle.format(state)).loads;
    return kernel;
  };
}

/** The problem of a record without a search. */
export function readSteps({ kind, problem, state }: PuzzleRecord, series: Series): Steps {
  if (state) throw badRow("state", `a ${kind.name} has no states`);
  return series.parse(problem);
}

export function hashText(text: string): number {
  return Number.parseInt(hash("sha1", text).slice(0, 13), 16);
}

/** Equal for states that are the same question. */
export function hashState({ search, puzzle, state }: ParsedRecord): number {
  return hashText(search.audit.stateKey?.(puzzle, state) ?? `${puzzle.text}\n${puzzle.format(state)}`);
}
