/** The peers written in Python. */
import { spawn, spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT, scratchFile } from "../harness/paths.js";
import { capture, programsNamed } from "../harness/process.js";
import { lazy, Missing, type Peer } from "../harness/workload.js";
import type { GridStates } from "../inputs/grid.js";

const GYM_SECONDS = 0.5;
/** Item i of a seed is made from seed + i, so rounds keep far apart. */
const SEEDS_PER_ROUND = 1_000_000;

function script(name: string): string {
  return join(ROOT, "bench", "peers", name);
}

/** `$PYTHON`, or the first Python on the `PATH`, that has a module. */
function pythonWith(module: string, missing: string): string {
  const probe = `import importlib.util, sys; sys.exit(not importlib.util.find_spec("${module}"))`;
  const python = [process.env.PYTHON ?? [], "python3", "python"]
    .flat()
    .flatMap(programsNamed)
    .find((path) => spawnSync(path, ["-c", probe]).status === 0);
  if (!python) throw new Missing(`${missing}, then put that Python on the PATH or set PYTHON to it`);
  return python;
}

const plainPython = lazy(() => pythonWith("fractions", "Python is not installed: apt install python3"));
const gymPython = lazy(() =>
  pythonWith("reasoning_gym", "Reasoning Gym is not installed: pip install reasoning-gym"),
);

/** Labels hands with exact fractions. The seconds leave out start-up, reading and printing. */
export function game24InPython(hands: string[]): { statuses: number[]; seconds: number } {
  const python = plainPython();
  const statuses = capture(python, [script("game24.py")], hands).map(Number);
  return { statuses, seconds: statuses.pop() as number };
}

export type Z3Encoding = "integers" | "Booleans";

/** Labels states with a warm, incremental Z3. The seconds leave out encoding and Python's own work. */
export function gridsInZ3(
  groups: GridStates[],
  encoding: Z3Encoding,
): { statuses: number[]; seconds: number } {
  const python = pythonWith("z3", "Z3 is not installed: pip install z3-solver");
  const lines = groups.map(({ grid, states }) => JSON.stringify({ grid, states }));
  const statuses = capture(python, [script("grid_z3.py"), encoding], lines).map(Number);
  return { statuses, seconds: statuses.pop() as number };
}

/** One process serves the whole run, since importing Reasoning Gym takes seconds. */
const askGym = lazy((): ((request: object) => Promise<number>) => {
  const python = gymPython();
  const child = spawn(python, [script("gym.py")], { stdio: ["pipe", "pipe", "inherit"] });
  const output = child.stdout as Socket;
  const answers = createInterface(output)[Symbol.asyncIterator]();
  child.stdin.on("error", () => child.stdin.destroy());
  // It ends with its input, when this process does.
  child.unref();
  return async (request) => {
    output.ref();
    child.stdin.write(`${JSON.stringify(request)}\n`);
    const { value, done } = await answers.next();
    output.unref();
    if (done) throw new Error("Reasoning Gym failed; its message is above");
    return Number(value);
  };
});

/** Items a second by Python's own clock, which leaves out the import and writes nothing. */
export function reasoningGym(task: string, options: object): Peer {
  return {
    name: "Reasoning Gym",
    measure: (round) =>
      askGym()({ task, options: { ...options, seed: round * SEEDS_PER_ROUND }, seconds: GYM_SECONDS }),
  };
}

/** The seconds for one rollout, by Python's own clock. */
export function secondsToScore(way: "batch" | "call" | "gym", seed: number): number {
  const python = way === "gym" ? gymPython() : plainPython();
  return Number(capture(python, [script("rewards.py"), way, String(seed)], []));
}

/** The seconds to credit the tokens of a batch that is drawn from some rollouts, by Python's own clock. */
export function secondsForCredit(rollouts: string[], size: number, seed: number): number {
  return Number(capture(plainPython(), [script("credit.py"), String(size), String(seed)], rollouts));
}

/** Labels Sudokus with `finestep.check_batch`, by Python's own clock and once its child is warm. */
export function checkBatchInPython(cells: Uint8Array): { statuses: Int8Array; seconds: number } {
  const path = scratchFile();
  writeFileSync(path, cells);
  const seconds = Number(capture(plainPython(), [script("batch.py"), path], []));
  const statuses = new Int8Array(readFileSync(path));
  rmSync(path);
  return { statuses, seconds };
}
