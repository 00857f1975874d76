/** A row that `generate` or `label` has just made, as the formats see it. Its text and its labels are trusted. */

import type { MadeRow } from "../kernel/block.js";
import type { Search } from "../kinds/kind.js";
import { kindNamed } from "../kinds/registry.js";
import type { Steps } from "../kinds/series.js";
import { Position } from "../rows/position.js";
import { type PuzzleRecord, readRecord } from "../rows/record.js";
import type { KindName, Task } from "../types.js";
import type { Example } from "./example.js";
import { writePrompt } from "./prompt.js";
import type { ConvertSettings } from "./settings.js";
import { stepsPrompt } from "./steps-example.js";
import type { StateName, Subject } from "./subject.js";
import { makeExample } from "./writers.js";

/** What is left from making a row, and need not be worked out again. */
export interface Byproducts {
  steps?: Steps;
  replies?: Partial<Record<Task, string>>;
}

/** The prompt and the ground truth come from the row's text. Only the rest needs the row to be read as a puzzle. */
export class MadeExample implements Example, Subject {
  readonly isTrusted = true;
  readonly id: string | undefined;
  readonly kind: KindName;
  readonly problem: string;
  readonly task: Task;
  private readonly hasTask: boolean;
  private read: Example | undefined;

  constructor(
    private readonly made: MadeRow,
    readonly index: number,
    private readonly byproducts: Byproducts | undefined,
    private readonly settings: ConvertSettings,
  ) {
    ({ id: this.id, problem: this.problem } = made);
    this.kind = made.kind as KindName;
    this.hasTask = settings.tasks.length > 0;
    const usual = made.text("state") === undefined ? "solve" : "check";
    this.task = settings.format === "prm" ? this.example.task : this.hasTask ? (made.task as Task) : usual;
  }

  get wording(): Search["wording"] {
    return (kindNamed(this.kind).search as Search).wording;
  }

  get position(): Position {
    return new Position(this.record, this.settings);
  }

  text(name: StateName): string | undefined {
    return this.made.text(name);
  }

  /** No sampler goes more than two moves from a solvable state. */
  isSolvable(name: "start" | StateName): boolean {
    return name === "state"
      ? !this.made.denies("solvable")
      : name !== "parent" || !this.made.denies("parent_solvable");
  }

  prompt(): string {
    const { task, kind, settings } = this;
    const steps = this.byproducts?.steps;
    if (steps) return stepsPrompt(kind, steps, settings.template);
    return task === "trace" ? this.example.prompt() : writePrompt(this, task, settings.template);
  }

  groundTruth(): string {
    // A trace gets a path, and prm has a task of its own.
    if (this.task === "trace" || this.settings.format === "prm") return this.example.groundTruth();
    const { json } = this.made;
    return this.hasTask ? json : `${json.slice(0, -1)},"task":"${this.task}"}`;
  }

  workedReply(): string {
    return this.byproducts?.replies?.[this.task] ?? this.example.workedReply();
  }

  row(): ReturnType<Example["row"]> {
    return this.example.row();
  }

  labelledSteps(): ReturnType<Example["labelledSteps"]> {
    return this.example.labelledSteps();
  }

  gymItem(): ReturnType<Example["gymItem"]> {
    return this.example.gymItem();
  }

  fineReasonRow(): ReturnType<Example["fineReasonRow"]> {
    return this.example.fineReasonRow();
  }

  private get record(): PuzzleRecord {
    return readRecord(JSON.parse(this.made.json), this.settings);
  }

  private get example(): Example {
    const { id, index } = this;
    this.read ??= makeExample(this.record, { id, index, task: undefined, isShown: false }, this.settings);
    return this.read;
  }
}
