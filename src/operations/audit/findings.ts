/** Adds up what the workers found in each row, and finds what only the whole data set shows. */

import { admits } from "../generate/filter.js";
import { type Baseline, BlindRules } from "./blind.js";
import type { Glance } from "./states.js";
import type { Audited, ProblemFinding, RowFinding } from "./worker.js";

export type Finding =
  RowFinding | ProblemFinding | "duplicates" | "shared_problems" | "shared_states" | "errors";

export const TITLES: Record<Finding, string> = {
  wrong_labels: "Wrong labels",
  solvable_dead_children: "Dead children that are solvable",
  unsolvable_parents: "Unsolvable parents",
  duplicates: "Rows equal to an earlier one",
  no_solution: "Problems with no solution",
  several_solutions: "Sudokus and grids with several solutions",
  loose_color_bounds: "Graphs that need fewer than k colours",
  wrong_answers: "Stored answers that are wrong",
  wrong_scores: "Logged scores that differ from the verdict",
  shared_problems: "Problems shared with the other file",
  shared_states: "States shared with the other file",
  undecided: "Rows that the budget left undecided",
  errors: "Rows that cannot be read",
};

/** A line, or `FILE:LINE` when several files were given. */
export type Place = number | string;

/** How many of a kind's dead ends show after each number of rounds, and how many need a guess. */
export interface Spread {
  kind: string;
  rounds: Record<number, number>;
  needs_guess: number;
}

/** The problems of another file, as sorted fingerprints, and its states. */
export interface Other {
  problems: Float64Array;
  states: Hashes;
}

export type Audit = { rows: number } & Partial<Record<Finding, number>> & {
    lines: Partial<Record<Finding, Place[]>>;
    baselines: Baseline[];
    lookahead: Spread[];
  };

/** One `Set` holds at most 2^24 items. */
const SETS = 256;

export class Hashes {
  private readonly sets: Set<number>[] = [];

  has(hash: number): boolean {
    return this.sets[hash % SETS]?.has(hash) ?? false;
  }

  /** Also adds it. */
  isNew(hash: number): boolean {
    this.sets[hash % SETS] ??= new Set();
    const set = this.sets[hash % SETS];
    return !set.has(hash) && set.add(hash).size > 0;
  }
}

export class Findings {
  private rows = 0;
  private readonly places = new Map<Finding, Place[]>();
  private readonly blind = new BlindRules();
  private readonly seen = {
    rows: new Hashes(),
    problems: new Hashes(),
    shared: new Hashes(),
    states: new Hashes(),
  };
  private readonly spreads = new Map<string, Spread>();

  constructor(private readonly against: Other | undefined) {
    for (const name of Object.keys(TITLES) as Finding[])
      if (against || !name.startsWith("shared_")) this.places.set(name, []);
  }

  add(audited: Audited): void {
    this.rows++;
    const place = audited.file === undefined ? audited.line : `${audited.file}:${audited.line}`;
    for (const name of new Set(this.findingsOf(audited))) this.places.get(name)?.push(place);
  }

  finish(): Audit {
    const counts = Object.fromEntries([...this.places].map(([name, places]) => [name, places.length]));
    return {
      rows: this.rows,
      ...counts,
      lines: Object.fromEntries(this.places),
      baselines: this.blind.baselines(),
      lookahead: [...this.spreads.values()],
    };
  }

  private findingsOf(audited: Audited): Finding[] {
    if ("error" in audited) return ["errors"];
    const { kind, hash, problem, findings, glance, answer } = audited.row;
    const { against, seen } = this;
    if (answer !== undefined) this.blind.addAnswer(kind, answer);
    const found: Finding[] = [...findings, ...(seen.problems.isNew(problem.hash) ? problem.findings : [])];
    if (!seen.rows.isNew(hash)) found.push("duplicates");
    const isShared =
      against && !admits({ split: undefined, excluded: against.problems }, problem.fingerprint);
    if (isShared && seen.shared.isNew(problem.fingerprint)) found.push("shared_problems");
    return glance && this.addState(kind, glance) ? [...found, "shared_states"] : found;
  }

  /** Gives whether this is the first row with a state that the other file has too. */
  private addState(kind: string, { solvable, hash, cues, lookahead }: Glance): boolean {
    const isShared = this.against?.states.has(hash);
    // A table of the other file's labels knows a shared state, and has to guess any other.
    const table = isShared === undefined ? undefined : { lookup_table: isShared ? Number(solvable) : -1 };
    this.blind.add(kind, solvable, { ...cues, ...table });
    if (lookahead) {
      const spread = this.spreads.get(kind) ?? { kind, rounds: {}, needs_guess: 0 };
      this.spreads.set(kind, spread);
      if (lookahead.needsGuess) spread.needs_guess++;
      else spread.rounds[lookahead.rounds] = (spread.rounds[lookahead.rounds] ?? 0) + 1;
    }
    return isShared === true && this.seen.states.isNew(hash);
  }
}
