import { Bench } from "tinybench";

/** Runs `work` exactly once: repeating it on one input would let the branch predictor learn the input. */
export async function timed<Result>(
  work: () => Result | Promise<Result>,
): Promise<{ result: Result; seconds: number }> {
  const results: Result[] = [];
  const bench = new Bench({ iterations: 1, time: 0, warmup: false, throws: true });
  bench.add("work", async () => void results.push(await work()), { async: true });
  const [task] = await bench.run();
  if (task.result.state !== "completed" || results.length !== 1)
    throw new Error("the timer did not run once");
  return { result: results[0], seconds: task.result.latency.mean / 1000 };
}

export interface Steps<Input, Result> {
  before(call: number): Input;
  work(input: Input): Result;
  after(result: Result, call: number): void;
}

/** The seconds that `calls` runs of `work` take in all, each on an input of its own. */
export function timeEach<Input, Result>(calls: number, steps: Steps<Input, Result>): number {
  let call = 0;
  let input: Input;
  let result: Result;
  const bench = new Bench({ iterations: calls, time: 0, warmup: false, throws: true });
  const work = (): void => {
    result = steps.work(input);
  };
  bench.add("work", work, {
    async: false,
    beforeEach() {
      input = steps.before(call);
    },
    afterEach: () => steps.after(result, call++),
  });
  const [task] = bench.runSync();
  if (task.result.state !== "completed" || call !== calls)
    throw new Error(`the timer ran ${call} times, not ${calls}`);
  return task.result.totalTime / 1000;
}
