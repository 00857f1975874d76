/** What a policy that never reasons would score on the same questions. */

import { Position } from "../rows/position.js";
import { SETTINGS } from "./measures.js";
import { sum } from "./statistics.js";
import { ifReadable, type VerdictRow } from "./verdicts.js";

/** More than the final answers that chains have. It bounds the memory on any other input. */
const MAX_GUESSES = 10_000;
/** Trying every move is dear. Past this many rows it is done for every second, past twice as many for every third. */
const TRIED_ROWS = 256;
const MAX_MOVES = 4096;

/** The reply that would be right without a look at the puzzle, if this task has such replies. */
function guessOf({ fields: { solvable }, record, task }: VerdictRow): string | null | undefined {
  if (task === "check") return typeof solvable === "boolean" ? String(solvable) : null;
  if (!record) return undefined;
  const { kind, problem } = record;
  return ifReadable(() => kind.series?.parse(problem).answer);
}

/** The share of the legal moves, other than the one that the prompt warns of, that keep a state solvable. */
function luckOf({ record }: VerdictRow): number | undefined {
  if (record?.state === undefined) return undefined;
  const position = new Position(record, SETTINGS);
  const { puzzle, state } = position;
  const { deadChild } = position.states;
  const labels: (boolean | null)[] = [];
  for (const { state: next } of puzzle.fault(state) ? [] : puzzle.moves(state)) {
    if (deadChild !== undefined && puzzle.distance(deadChild, next) === 0) continue;
    if (labels.push(position.isSolvable(next)) === MAX_MOVES) break;
  }
  const known = labels.filter((label) => label !== null);
  return known.length === 0 ? undefined : sum(known, Number) / known.length;
}

/** A row is added to several groups, one after the other. */
function remembering<Result>(work: (row: VerdictRow) => Result): (row: VerdictRow) => Result {
  let last: { row: VerdictRow; result: Result } | undefined;
  return (row) => {
    if (last?.row !== row) last = { row, result: work(row) };
    return last.result;
  };
}

const guessFor = remembering(guessOf);
const luckFor = remembering((row) => ifReadable(() => luckOf(row)));

/** The transitions of one kind. Their prompt says if the state is solvable, so a policy can copy the parent or move at random. */
class Transitions {
  rows = 0;
  /** What that policy earns. Not a number if a solvable state came without its puzzle. */
  reward = 0;
  /** Whether the verdicts were made with `--require-progress`, under which a move is correct only if it is paid. */
  requireProgress = false;
  private solvable = 0;
  private luck = Number.NaN;

  add(row: VerdictRow): void {
    this.rows++;
    this.requireProgress ||= row.fields.reason === "dead_end";
    if (row.fields.solvable === false) {
      this.reward++;
      return;
    }
    this.solvable++;
    if (this.solvable % Math.ceil(this.solvable / TRIED_ROWS) === 0) this.luck = luckFor(row) ?? this.luck;
    this.reward += this.luck;
  }
}

export class Baseline {
  /** For each kind and task, the rows that each blind reply would get right. */
  private readonly guesses = new Map<string, Map<string, number>>();
  private readonly transitions = new Map<string, Transitions>();

  /** Takes judged rows. */
  add(row: VerdictRow): void {
    const exam = `${row.kind} ${row.task}`;
    if (row.task === "transition") {
      const transitions = this.transitions.get(exam) ?? new Transitions();
      this.transitions.set(exam, transitions);
      transitions.add(row);
      return;
    }
    const guess = guessFor(row);
    if (guess === undefined) return;
    const counts = this.guesses.get(exam) ?? new Map<string, number>();
    this.guesses.set(exam, counts);
    if (guess !== null && (counts.size < MAX_GUESSES || counts.has(guess)))
      counts.set(guess, (counts.get(guess) ?? 0) + 1);
  }

  /** As shares of all `judged` rows. */
  figures(judged: number): { accuracy: number | null; reward: number | null } {
    const transitions = [...this.transitions.values()];
    const guessed = sum([...this.guesses.values()], (counts) => Math.max(0, ...counts.values()));
    const share = (rows: number): number | null =>
      Number.isNaN(rows) || this.guesses.size + transitions.length === 0 ? null : (guessed + rows) / judged;
    return {
      accuracy: share(sum(transitions, (one) => (one.requireProgress ? one.reward : one.rows))),
      reward: share(sum(transitions, ({ reward }) => reward)),
    };
  }
}
