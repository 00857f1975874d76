/** Where traces first enter a dead end, and how long they go on before they turn back. */
import { isFields } from "../kinds/values.js";
import { Counts } from "./groups.js";
import { scalar, type Value, type VerdictRow } from "./verdicts.js";

export type Bar = Record<"model" | "kind" | "steps", Value> & { rows: number };

export interface Traces {
  replies: (Record<"model" | "kind", Value> & Record<"rows" | "dead_end" | "turned_back", number>)[];
  /** `steps` is the place of the first dead end, from 1. */
  first_dead_end: Bar[];
  /** `steps` counts those between the first dead end and the next undo, and is `null` if none came. */
  before_undo: Bar[];
}

/** An undo that could not be judged has `justified: null`, as has any step that was saved in a typed table. */
function isUndo(step: unknown): boolean {
  if (!isFields(step)) return false;
  const { justified, text } = step;
  return typeof justified === "boolean" || (justified === null && /undo/i.test(`${scalar(text)}`));
}

export class TraceBreakdown {
  private readonly replies = new Counts(["model", "kind"], ["rows", "dead_end", "turned_back"]);
  private readonly firstDeadEnd = new Counts(["model", "kind", "steps"], ["rows"]);
  private readonly beforeUndo = new Counts(["model", "kind", "steps"], ["rows"]);

  add({ model, kind, task, fields: { steps, first_dead_end: first } }: VerdictRow): void {
    if (task !== "trace" || !Array.isArray(steps)) return;
    const replies = this.replies.at(model, kind);
    replies.rows++;
    if (typeof first !== "number" || !(first - 1 in steps)) return;
    const delay = steps.slice(first).findIndex(isUndo);
    replies.dead_end++;
    if (delay >= 0) replies.turned_back++;
    this.firstDeadEnd.at(model, kind, first).rows++;
    this.beforeUndo.at(model, kind, delay < 0 ? null : delay).rows++;
  }

  result(): Traces | undefined {
    const replies = this.replies.list();
    if (replies.length === 0) return undefined;
    return { replies, first_dead_end: this.firstDeadEnd.list(), before_undo: this.beforeUndo.list() };
  }
}
