/** How any door finds an operation, and starts it. */

import type { Batch } from "../io/batch.js";
import { type SearchSettings, searchSettings } from "../options/settings.js";
import { KEEP, type OptionTable } from "../options/table.js";
import * as all from "./all.js";
import type { RowWorker } from "./lines.js";
import type { Call, Operation } from "./operation.js";

export const OPERATIONS: Readonly<Record<keyof typeof all, Operation>> = { ...all };

/** The options that an operation has wherever it takes many rows. */
export function batchOptions({ takes, options }: Operation): OptionTable {
  return takes === "kinds" ? options : { ...options, ...KEEP };
}

export function settingsFor({ settings = searchSettings }: Operation, options: object): SearchSettings {
  return settings(options as never);
}

export async function* startOperation(operation: Operation, call: Call): AsyncGenerator<Batch> {
  if (operation.main) return yield* (await operation.main()).start(call as Call<never>);
  const { supervise } = await import("./run.js");
  const settings = settingsFor(operation, call.options);
  yield* supervise(call, (run) => {
    const { answerChunk } = run.tasks<RowWorker<SearchSettings>>(operation.name);
    return run.eachChunk(call.source(settings, run.readers), (chunk) => answerChunk({ chunk, settings }));
  });
}
