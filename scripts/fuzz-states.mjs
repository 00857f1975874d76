// Holds `finestep check` to the plain solvers in test/fuzz/states/, on as many random states as asked for.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync } from "node:fs";

const SOURCES = "test/fuzz/states";
const PROGRAMS = ".cache/states";
const MAX_SHOWN = 10;
/** How an answer ends when it agrees with the label in its id. */
const AGREEMENTS = new Map([
  ['"id":"solvable","solvable":true,"reason":null}', "solvable"],
  ['"id":"dead_end","solvable":false,"reason":"dead_end"}', "dead_end"],
  ['"id":"rule_broken","solvable":false,"reason":"rule_broken"}', "rule_broken"],
]);

/** @param {string} kind @param {string} seed @param {number} count */
async function compare(kind, seed, count) {
  const program = `${PROGRAMS}/${kind}`;
  execFileSync("cc", ["-O2", "-march=native", "-o", program, `${SOURCES}/${kind}.c`], { stdio: "inherit" });
  const states = `${program} ${kind} "$1" ${count}`;
  const line = `${states} | "$0" dist/bin/finestep.cjs check --threads 1`;
  const child = spawn("sh", ["-c", line, process.execPath, seed], { stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  /** @type {Record<string, number>} */
  const tally = { solvable: 0, dead_end: 0, rule_broken: 0, other: 0 };
  let held = "";
  for await (const text of child.stdout.setEncoding("latin1")) {
    const answers = (held + text).split("\n");
    held = answers.pop() ?? "";
    for (const answer of answers) {
      const label = AGREEMENTS.get(answer.slice(answer.indexOf(",") + 1)) ?? "other";
      if (++tally[label] <= MAX_SHOWN && label === "other")
        console.error(`${answer} for that line of: ${states.replace('"$1"', seed)}`);
    }
  }
  const [status] = await exit;
  console.log(kind, tally);
  return status === 0 && tally.solvable + tally.dead_end + tally.rule_broken === count;
}

/** Whether every state of every kind got the same label. @param {string} seed @param {number} count */
export async function compareStates(seed, count) {
  mkdirSync(PROGRAMS, { recursive: true });
  let agrees = true;
  for (const file of readdirSync(SOURCES).filter((name) => name.endsWith(".c")))
    if (!(await compare(file.slice(0, -2), seed, count))) agrees = false;
  return agrees;
}
