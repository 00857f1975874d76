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
