/** Every operation that gives rows, and how any door starts one. */
import type { Batch } from "../io/batch.js";
import { KEEP, type OptionTable } from "../options/table.js";
import { check } from "./check/index.js";
import { convert } from "./convert/index.js";
import { generate } from "./generate/index.js";
import { label } from "./label/index.js";
import { moves } from "./moves/index.js";
import type { Call, Operation } from "./operation.js";
import { prompt } from "./prompt/index.js";
import { solve } from "./solve/index.js";
import { step } from "./step/index.js";
import { tree } from "./tree/index.js";
import { verify } from "./verify/index.js";

export const OPERATIONS = { generate, label, check, solve, tree, convert, verify, moves, step, prompt };

/** The options that an operation has wherever it takes many rows. */
export function batchOptions({ takes, options }: Operation): OptionTable {
  return takes === "kinds" ? options : { ...options, ...KEEP };
}

export async function* startOperation({ work }: Operation, call: Call): AsyncGenerator<Batch> {
  if (typeof work === "function") yield* (await work())(call as Call<never>);
  else yield* (await import("./chunks.js")).answerChunks(work, call);
}
