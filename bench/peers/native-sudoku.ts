/** Native Sudoku solvers that the user has built. Each reads a file of boards and writes their solutions, on one thread. */
import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { scratchFile } from "../harness/paths.js";
import { timed } from "../harness/timer.js";
import { Missing, type Peer } from "../harness/workload.js";
import { CELLS } from "../inputs/sudoku.js";
import { expectEqual } from "../validate/expect.js";
import { sudoku } from "../validate/sudoku.js";

export interface NativeSolver {
  name: string;
  /** The environment variable that holds its path, and which program that is. */
  variable: string;
  origin: string;
  args(boards: string, solutions: string): string[];
  /** Whether it reads standard input and writes standard output. */
  isFilter: boolean;
}

export const TDOKU: NativeSolver = {
  name: "tdoku",
  variable: "TDOKU_SOLVE",
  origin: "example/solve.c of t-dillon/tdoku",
  args: () => ["1"],
  isFilter: true,
};

export const SCHOKU: NativeSolver = {
  name: "Schoku",
  variable: "SCHOKU",
  origin: "Mart1nSchulz/Schoku",
  args: (boards, solutions) => ["-t1", boards, solutions],
  isFilter: false,
};

function programOf({ name, variable, origin }: NativeSolver): string {
  const path = process.env[variable];
  if (path && existsSync(path)) return resolve(path);
  throw new Missing(
    `${name} is not ${path ? `at ${path}` : "given"}: set ${variable} to your build of ${origin}`,
  );
}

/** `-march=native` is recorded with a flag for each feature, which would fill the screen. */
function buildFlags(program: string): string {
  const { stdout } = spawnSync("readelf", ["-p", ".GCC.command.line", program], { encoding: "utf8" });
  const recorded = /\] +(.+)/.exec(stdout ?? "")?.[1];
  if (!recorded) return "unknown; -frecord-gcc-switches records them";
  return recorded.includes("-march=") ? recorded.replace(/ (?:-m(?!arch=)|--param)\S+/g, "") : recorded;
}

/** Boards a second, from start to exit. Both solvers write a board, and end its line with the solution. */
export function nativeSolver(solver: NativeSolver, boards: () => string, count: number): Peer {
  async function measure(): Promise<number> {
    const program = programOf(solver);
    const solutions = scratchFile();
    const files = solver.isFilter ? [openSync(boards(), "r"), openSync(solutions, "w")] : [];
    const stdio = solver.isFilter ? [...files, "inherit" as const] : "ignore";
    const args = solver.args(boards(), solutions);
    const { result, seconds } = await timed(() => spawnSync(program, args, { stdio }));
    for (const file of files) closeSync(file);
    expectEqual(result.status, 0, `the status of ${solver.name}`);
    const lines = readFileSync(solutions, "latin1").trimEnd().split("\n");
    rmSync(solutions);
    const solved = lines.filter((line) => sudoku.isSolution(line.slice(0, CELLS), line.slice(-CELLS)));
    expectEqual(solved.length, count, `the boards that ${solver.name} solved`);
    return count / seconds;
  }
  return {
    name: solver.name,
    measure,
    note: () => `${solver.name}'s build flags: ${buildFlags(programOf(solver))}`,
  };
}
