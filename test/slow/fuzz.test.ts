/** Every parser, on damaged input. A few cases here, and as many as time allows under `npm run fuzz`. */
import { inspect } from "node:util";
import { Worker } from "node:worker_threads";
import { afterAll, expect, it } from "vitest";
import { PROBLEM_TARGETS } from "../fuzz/problems.js";
import { ROW_TARGETS } from "../fuzz/rows.js";
import type { Target } from "../fuzz/trial.js";
import { Random } from "../reference/random.js";

const {
  FINESTEP_SEED: SEED = "1",
  FINESTEP_SECONDS: SECONDS = "0",
  FINESTEP_TARGET: PICKED = "",
} = process.env;
const LEAST_CASES = 40;
const MAX_FAILURES = 3;
const TARGETS = Object.entries({ ...ROW_TARGETS, ...PROBLEM_TARGETS }).filter(([name]) =>
  name.includes(PICKED),
);
const SHARE_MS = (1000 * Number(SECONDS)) / TARGETS.length;

/** A loop that never yields also stops the test's own timer, so another thread watches for it. */
const watchdog = new Worker(
  `let timer;
  require("node:worker_threads").parentPort.on("message", (name) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      require("node:fs").writeSync(2, name + " hangs\\n");
      process.kill(process.pid, "SIGKILL");
    }, 120_000);
  });`,
  { eval: true, execArgv: [] },
);
afterAll(() => watchdog.terminate());

async function fuzz(name: string, target: Target) {
  const failures: string[] = [];
  const tally = { cases: 0, taken: 0 };
  const deadline = Date.now() + SHARE_MS;
  while (failures.length < MAX_FAILURES && (tally.cases < LEAST_CASES || Date.now() < deadline)) {
    const label = `${name}, seed ${SEED}, case ${tally.cases++}`;
    const inputs: unknown[] = [];
    const note = <Input>(input: Input) => inputs[inputs.push(input) - 1] as Input;
    watchdog.postMessage(label);
    try {
      if (await target({ random: new Random(label), note })) tally.taken++;
    } catch (error) {
      const shown = inspect(inputs.slice(-3), {
        depth: 5,
        breakLength: Infinity,
        compact: true,
        maxStringLength: 1500,
      });
      failures.push(`${label}: ${shown}\n${(error as Error).stack}`);
    }
  }
  return { failures, ...tally };
}

it.each(TARGETS)("%s", { timeout: 120_000 + SHARE_MS }, async (name, target) => {
  const { failures, cases, taken } = await fuzz(name, target);
  if (SHARE_MS > 0) console.log(`${name}: ${cases} cases, of which ${taken} were taken`);
  if (failures.length > 0) throw new Error(failures.join("\n\n"));
  // Inputs that are all refused would test little.
  expect(taken).toBeGreaterThan(0);
});
