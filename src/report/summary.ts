/** Adds up verdicts, one at a time, into everything that a report shows. */

import { badOption, quote } from "../errors.js";
import { Breakdowns, type Details } from "./breakdowns.js";
import { Examples } from "./examples.js";
import { Groups, groupsOf, named } from "./groups.js";
import { sum } from "./statistics.js";
import { shortened } from "./table.js";
import { type Figures, Tally } from "./tally.js";
import { isJudged, MEASURES, measureOf, placeOf, scalar, type Value, type VerdictRow } from "./verdicts.js";

export const USUAL_COLUMNS = ["model", "kind", "task"] as const;

export interface Group {
  values: Value[];
  figures: Figures;
}

/** A mean over kinds has no kind, and one over tasks no task. */
type Mean = Record<(typeof USUAL_COLUMNS)[number], Value> & { accuracy: number };

const MAX_CAUSES = 10;
const MAX_CAUSE_LENGTH = 120;

/** Why some rows count in no accuracy: a spent budget, or the message of an error. */
interface Cause {
  outcome: "unjudged" | "error";
  cause: string;
  rows: number;
  /** The file and line of the first such row. */
  first: string;
}

export interface Summary {
  total: Figures;
  by: readonly string[];
  groups: Group[];
  /** The groups by the usual columns, whatever `by` is. */
  usual: Group[];
  means: Mean[];
  details: Details;
  /** A few wrong rows for each reason. */
  examples: VerdictRow[];
  /** Whether no verdict came with its puzzle. */
  isBare: boolean;
  /** Whether there were too many questions to follow them all. */
  isSampled: boolean;
  excluded: Cause[];
}

function meanOf(model: Value, kind: Value, task: Value, parts: Mean[]): Mean {
  return { model, kind, task, accuracy: sum(parts, ({ accuracy }) => accuracy) / parts.length };
}

/** The usual groups that have an accuracy, a kind and a task. */
export function cellsOf(usual: Group[]): (Mean & Figures)[] {
  return usual.flatMap(({ values, figures }) =>
    figures.accuracy === null || values[1] === null || values[2] === null
      ? []
      : [{ ...named(USUAL_COLUMNS, values), ...figures, accuracy: figures.accuracy }],
  );
}

/** Every kind and task weighs the same, however many rows it has. */
function meansOf(usual: Group[]): Mean[] {
  return groupsOf(cellsOf(usual), ({ model }) => [model]).flatMap(([[model], own]) => {
    const ofKinds = groupsOf(own, ({ kind }) => [kind]).map(([[kind], all]) =>
      meanOf(model, kind, null, all),
    );
    const ofTasks = groupsOf(own, ({ task }) => [task]).map(([[task], all]) =>
      meanOf(model, null, task, all),
    );
    return [...ofKinds, ...ofTasks, meanOf(model, null, null, ofKinds)];
  });
}

function columnOf(row: VerdictRow, name: string): Value {
  if (name === "kind" || name === "task") return row[name];
  if (name === "file") return scalar(row.fields.file ?? row.file);
  const measure = MEASURES.find((known) => known === name);
  if (measure) return measureOf(row, measure);
  // A row in the chat or verl format keeps its columns inside its ground truth.
  const holder = [row.fields, row.record?.fields].find((fields) => fields && Object.hasOwn(fields, name));
  return scalar(holder?.[name]);
}

function listed(groups: Groups<Tally>): Group[] {
  return groups.sorted().map(([values, tally]) => ({ values, figures: tally.figures() }));
}

export class Summariser {
  private readonly total = new Tally();
  private readonly usual = new Groups(() => new Tally());
  private readonly chosen = new Groups(() => new Tally());
  private readonly breakdowns = new Breakdowns();
  private readonly examples = new Examples();
  private readonly causes = new Map<string, Cause>();
  private readonly unseen: Set<string>;
  private hasVerdict = false;
  private hasPuzzle = false;

  constructor(private readonly by: readonly string[] | undefined) {
    this.unseen = new Set(by);
  }

  add(row: VerdictRow): void {
    this.total.add(row);
    this.usual.at([row.model, row.kind, row.task]).add(row);
    if (this.by) this.chosen.at(this.by.map((name) => columnOf(row, name))).add(row);
    for (const name of this.unseen)
      if (Object.hasOwn(row.fields, name) || columnOf(row, name) !== null) this.unseen.delete(name);
    if (!isJudged(row)) {
      this.addCause(row);
      return;
    }
    this.hasVerdict = true;
    this.hasPuzzle ||= row.record !== undefined;
    this.breakdowns.add(row);
    this.examples.add(row);
  }

  finish(): Summary {
    const [unseen] = this.unseen;
    if (unseen !== undefined && this.hasVerdict)
      throw badOption("by", `no verdict has a column ${quote(unseen)}; verify copies columns with --keep`);
    const usual = listed(this.usual);
    return {
      total: this.total.figures(),
      by: this.by ?? USUAL_COLUMNS,
      groups: this.by ? listed(this.chosen) : usual,
      usual,
      means: meansOf(usual),
      details: this.breakdowns.result(),
      examples: this.examples.chosen(),
      isBare: this.hasVerdict && !this.hasPuzzle,
      isSampled: this.total.isSampled,
      excluded: [...this.causes.values()].sort((a, b) => b.rows - a.rows),
    };
  }

  private addCause(row: VerdictRow): void {
    const outcome = row.outcome === "unjudged" ? "unjudged" : "error";
    const given = row.unreadable ?? scalar(row.fields[outcome === "error" ? "error" : "reason"]);
    let cause = shortened(`${given ?? "(none given)"}`, MAX_CAUSE_LENGTH);
    if (this.causes.size >= MAX_CAUSES && !this.causes.has(outcome + cause)) cause = "(other)";
    const known = this.causes.get(outcome + cause);
    if (known) known.rows++;
    else this.causes.set(outcome + cause, { outcome, cause, rows: 1, first: placeOf(row) });
  }
}
