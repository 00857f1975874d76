/** `checkBatch` on a runner. */

import type { Step } from "../../pool/ordered.js";
import type { Runner } from "../../pool/runner.js";
import type { RunOptions, StateBatch } from "../../types.js";
import { Run } from "../run.js";
import type * as Worker from "./worker.js";
import { examineBatch } from "./worker.js";

/** Each thread gets so many tasks, which shares out hard states evenly. The bounds keep round trips few, and tasks short. */
const [TASKS_PER_THREAD, MIN_STATES, MAX_STATES] = [6, 2048, 16_384];

/** `before` is the number of states that came in earlier calls, for messages. */
export async function checkStateBatch(
  runner: Runner,
  whole: StateBatch,
  options: RunOptions,
  before = 0,
): Promise<Int8Array> {
  const { count, layout } = examineBatch(whole);
  const { kind, problem, size, numbers, target, budget } = whole;
  const run = new Run(runner, options);
  const step = Math.min(
    Math.max(Math.ceil(count / (TASKS_PER_THREAD * runner.threads)), MIN_STATES),
    MAX_STATES,
  );
  async function* steps(): AsyncGenerator<Step<Int8Array>> {
    for (let first = 0; first < count; first += step) {
      // Not `slice`, which on a Buffer is a view and would send the whole of it with every task.
      const part = whole.states.subarray(first * layout.values, (first + step) * layout.values);
      const states = Buffer.isBuffer(part) ? new Uint8Array(part) : part.slice();
      const task = {
        batch: { kind, problem, size, numbers, target, budget, states },
        first: before + first,
        pieces: [states],
      };
      yield async () => ({
        result: await run.tasks<typeof Worker>("checkBatch").checkStates(task),
      });
    }
  }
  const labels = new Int8Array(count);
  let done = 0;
  try {
    for await (const part of run.inOrder(steps())) {
      labels.set(part, done);
      done += part.length;
      run.report({ rows: part.length });
    }
  } finally {
    run.end();
  }
  return labels;
}
