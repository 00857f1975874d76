/** The parts of a report that look into one task, tool use or training. Each is given every judged row. */
import { isFields } from "../kinds/values.js";
import { Counts, groupsOf, type ModelRate, Rates } from "./groups.js";
import { MEASURES, measureOf } from "./measures.js";
import { sum } from "./statistics.js";
import { scalar, type Value, type VerdictRow } from "./verdicts.js";

/** A model may call tools that do not exist, under any number of names. */
const MAX_TOOLS = 12;

export class CheckBreakdown {
  private readonly rates = new Rates("kind", "measure", "value");

  add(row: VerdictRow): void {
    if (row.task !== "check") return;
    for (const measure of MEASURES) {
      const value = measureOf(row, measure);
      if (value === null) continue;
      this.rates.add(row, row.kind, measure, typeof value === "number" ? Math.round(10 * value) / 10 : value);
    }
  }

  result(): ModelRate<"kind" | "measure" | "value">[] {
    return this.rates.list();
  }
}

export type Direction = ModelRate<"kind" | "direction"> & {
  /** The right moves on that left the puzzle solvable. */
  keeps_solvable?: number;
};

export class TransitionBreakdown {
  private readonly rates = new Rates("kind", "direction");
  private readonly progress = new Counts(["model", "kind"], ["rows"]);

  add(row: VerdictRow): void {
    const { solvable, keeps_solvable } = row.fields;
    if (row.task !== "transition" || typeof solvable !== "boolean") return;
    this.rates.add(row, row.kind, solvable ? "move_on" : "go_back");
    if (keeps_solvable === true && row.outcome === "right") this.progress.at(row.model, row.kind).rows++;
  }

  result(): Direction[] {
    return this.rates
      .list()
      .map((rate) =>
        rate.direction === "go_back"
          ? rate
          : { ...rate, keeps_solvable: this.progress.at(rate.model, rate.kind).rows },
      );
  }
}

/** `share` is of the wrong replies of that model, kind and task. */
export type ReasonShare = Record<"model" | "kind" | "task" | "reason", Value> & {
  rows: number;
  share: number;
};

export class ReasonBreakdown {
  private readonly counts = new Counts(["model", "kind", "task", "reason"], ["rows"]);

  add({ outcome, model, kind, task, fields }: VerdictRow): void {
    if (outcome === "wrong") this.counts.at(model, kind, task, scalar(fields.reason)).rows++;
  }

  result(): ReasonShare[] {
    return groupsOf(this.counts.list(), ({ model, kind, task }) => [model, kind, task]).flatMap(
      ([, reasons]) => {
        const wrong = sum(reasons, ({ rows }) => rows);
        return reasons.map((reason) => ({ ...reason, share: reason.rows / wrong }));
      },
    );
  }
}

export interface ToolUse {
  /** A reply counts under each tool that it called, or under `null`. */
  by_tool: ModelRate<"tool">[];
  by_calls: ModelRate<"calls">[];
}

export class ToolBreakdown {
  private readonly byTool = new Rates("tool");
  private readonly byCalls = new Rates("calls");
  private readonly names = new Set<string>();

  add(row: VerdictRow): void {
    const calls: unknown[] = Array.isArray(row.fields.tool_calls) ? row.fields.tool_calls : [];
    const tools = new Set(calls.map((call) => this.nameOf(call)));
    for (const tool of tools.size > 0 ? tools : [null]) this.byTool.add(row, tool);
    this.byCalls.add(row, calls.length);
  }

  result(): ToolUse | undefined {
    return this.names.size === 0 ? undefined : { by_tool: this.byTool.list(), by_calls: this.byCalls.list() };
  }

  private nameOf(call: unknown): string {
    const given = isFields(call) ? (isFields(call.function) ? call.function : call).name : undefined;
    const isKept = typeof given === "string" && (this.names.size < MAX_TOOLS || this.names.has(given));
    const name = isKept ? given : "(other)";
    this.names.add(name);
    return name;
  }
}

export class TrainingBreakdown {
  private readonly rates = new Rates("kind", "task", "step");

  add(row: VerdictRow): void {
    const { step } = row.fields;
    if (Number.isSafeInteger(step)) this.rates.add(row, row.kind, row.task, step as number);
  }

  result(): ModelRate<"kind" | "task" | "step">[] {
    return this.rates.list();
  }
}
