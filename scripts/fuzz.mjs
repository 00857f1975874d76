// npm run fuzz -- [--seed TEXT] [--seconds N] [TARGET]      the parsers, for N seconds in all
// npm run fuzz -- states [--seed TEXT] [--count N]          N states of each kind, against plain C
import { parseArgs } from "node:util";
import { compareStates } from "./fuzz-states.mjs";
import { runNode } from "./steps.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string" }, seconds: { type: "string" }, count: { type: "string" } },
});
const { seed = String(Date.now()), seconds = "300", count = "10000000" } = values;
const [target = ""] = positionals;
if (!(Number(seconds) > 0 && Number(count) >= 1)) {
  console.error("fuzz: --seconds and --count take a number above 0");
  process.exit(2);
}
console.error(`fuzz: the seed is ${seed}`);

if (target === "states") process.exitCode = (await compareStates(seed, Math.floor(Number(count)))) ? 0 : 1;
else {
  Object.assign(process.env, { FINESTEP_SEED: seed, FINESTEP_SECONDS: seconds, FINESTEP_TARGET: target });
  runNode("node_modules/vitest/vitest.mjs", "run", "test/slow/fuzz.test.ts", "--reporter=verbose");
}
