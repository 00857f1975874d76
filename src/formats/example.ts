/** What a format may ask of a row, whatever its kind. Each part is worked out only when asked for. */
import type { Fields } from "../kinds/kind.js";
import type { KindName, Task } from "../types.js";

export interface Example {
  kind: KindName;
  task: Task;
  id: string | undefined;
  /** Its place among the rows, from 0. */
  index: number;
  /** As a finestep row. */
  row(): Fields;
  /** A finestep row as text, which is all that a reward needs. */
  groundTruth(): string;
  prompt(): string;
  workedReply(): string;
  /** The steps of a reply, some of them wrong, each with its label. */
  labelledSteps(): { completions: string[]; labels: boolean[] };
  /** The parts of Reasoning Gym's item that differ by kind. */
  gymItem(): { question: string; answer: unknown; dataset: string; metadata?: Fields };
  fineReasonRow(): Fields;
}

export type Writer = (example: Example) => Fields;
