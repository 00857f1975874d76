import { spawnSync } from "node:child_process";
import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { Missing } from "../harness/workload.js";
import { writeLines } from "../inputs/files.js";
import { boardText, type SudokuBatch } from "../inputs/sudoku.js";

/** The first solution only, the boards as given, a second of warm-up and one of timing, and CSV. */
const OPTIONS = ["-s", "tdoku", "-f", "-r0", "-w", "1", "-t", "1", "-c1"];
/** The last four fields: boards a second, then microseconds and two counts of guesses. */
const SPEED = /,tdoku,([\d.]+)(?:,[\d.]+){3}$/m;

function program(): string {
  const path = process.env.TDOKU_BENCHMARK;
  if (path && existsSync(path)) return resolve(path);
  const found = path ? `tdoku is not at ${path}` : "tdoku is not given";
  throw new Missing(`${found}: set TDOKU_BENCHMARK to the run_benchmark program of t-dillon/tdoku`);
}

/**
 * Boards a second, by tdoku's own clock. It prints no answers, but checks its solutions while it warms up
 * and fails on any board that it cannot solve. A batch with dead ends has to turn both checks off.
 */
export async function tdokuSpeed({ cells, solvable }: SudokuBatch): Promise<number> {
  const path = program();
  const heading = solvable.includes(false) ? "# ALLOWZERO" : "#";
  const file = writeLines(solvable.length + 1, (line) => (line === 0 ? heading : boardText(cells, line - 1)));
  const { status, stdout, error } = spawnSync(path, [...OPTIONS, "-n", String(solvable.length), file], {
    env: { ...process.env, LC_ALL: "C" },
    encoding: "utf8",
  });
  rmSync(file);
  if (status !== 0) throw new Error(`${path} failed: ${error?.message ?? stdout.trim()}`);
  const speed = SPEED.exec(stdout);
  if (!speed) throw new Error(`${path} printed no speed: is it tdoku's run_benchmark?`);
  return Number(speed[1]);
}
