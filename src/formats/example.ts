/** What a format may ask of a row, whatever its kind. Each part is worked out only when asked for. */

import type { Fields } from "../kinds/kind.js";
import type { SearchSettings } from "../options/settings.js";
import type { KindName, Task } from "../types.js";
import type { ConvertSettings } from "./settings.js";

export interface Example {
  kind: KindName;
  task: Task;
  id: string | undefined;
  /** Its place among the rows, from 0. */
  index: number;
  /** As a finestep row. */
  row(): Fields;
  /** The finestep row that a reward needs, as JSON. */
  groundTruth(): string;
  prompt(): string;
  workedReply(): string;
  /** The steps of a reply, some of them wrong, each with its label. */
  labelledSteps(): { completions: string[]; labels: boolean[] };
  /** The parts of Reasoning Gym's item that differ by kind. */
  gymItem(): { question: string; answer: unknown; dataset: string; metadata?: Fields };
  fineReasonRow(): Fields;
}

/** What the caller knows of a row besides its record. */
export interface RowContext {
  id: string | undefined;
  index: number;
  /** Goes before the row's own. */
  task: Task | undefined;
  /** Whether a reply or a prompt goes with it, so that it must stay as it was shown. */
  isShown: boolean;
}

export type ExampleSettings = SearchSettings & Partial<Omit<ConvertSettings, "tasks">>;
