/** Adds up what the workers found in each row, and finds what only the whole data set shows. */

import { admits } from "../generate/filter.js";
import { type Baseline, BlindRules } from "./blind.js";
import type { Audited, ProblemFinding, RowFinding } from "./worker.js";

export type Finding = RowFinding | ProblemFinding | "duplicates" | "shared_problems" | "errors";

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
  undecided: "Rows that the budget left undecided",
  errors: "Rows that cannot be read",
};

/** A line, or `FILE:LINE` when several files were given. */
export type Place = number | string;

export type Audit = { rows: number } & Partial<Record<Finding, number>> & {
    lines: Partial<Record<Finding, Place[]>>;
    baselines: Baseline[];
  };

/** One `Set` holds at most 2^24 items. */
const SHELVES = 256;

class Hashes {
  private readonly shelves: Set<number>[] = [];

  isNew(hash: number): boolean {
    this.shelves[hash % SHELVES] ??= new Set();
    const shelf = this.shelves[hash % SHELVES];
    return !shelf.has(hash) && shelf.add(hash).size > 0;
  }
}

export class Findings {
  private rows = 0;
  private readonly places = new Map<Finding, Place[]>();
  private readonly blind = new BlindRules();
  private readonly seen = { rows: new Hashes(), problems: new Hashes(), shared: new Hashes() };

  /** `against` holds the sorted fingerprints of another file's problems. */
  constructor(private readonly against: Float64Array | undefined) {
    for (const name of Object.keys(TITLES) as Finding[])
      if (against || name !== "shared_problems") this.places.set(name, []);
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
    };
  }

  private findingsOf(audited: Audited): Finding[] {
    if ("error" in audited) return ["errors"];
    const { kind, hash, problem, findings, glance, answer } = audited.row;
    const { against, seen } = this;
    if (glance) this.blind.add(kind, glance.solvable, glance.cues);
    if (answer !== undefined) this.blind.addAnswer(kind, answer);
    const found: Finding[] = [...findings, ...(seen.problems.isNew(problem.hash) ? problem.findings : [])];
    if (!seen.rows.isNew(hash)) found.push("duplicates");
    const isShared = against && !admits({ split: undefined, excluded: against }, problem.fingerprint);
    if (isShared && seen.shared.isNew(problem.fingerprint)) found.push("shared_problems");
    return found;
  }
}
