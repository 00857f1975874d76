/** `label` on a runner. */
import type { Batch } from "../../io/batch.js";
import type { LabelOptions } from "../../types.js";
import { makeBatches } from "../generate/main.js";
import { planSampling } from "../generate/options.js";
import type { Call } from "../operation.js";
import { supervise } from "../run.js";

export function start(call: Call<LabelOptions>): AsyncGenerator<Batch> {
  const { options } = call;
  const sampling = planSampling(options);
  return supervise(call, async function* (run) {
    if (options.from === undefined) yield* makeBatches(run, call, sampling);
    else yield* (await import("./from.js")).labelFrom(run, options.from, options, sampling);
  });
}
