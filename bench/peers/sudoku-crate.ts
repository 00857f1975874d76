import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { BUILD, ROOT } from "../harness/paths.js";
import { capture, requireProgram } from "../harness/process.js";
import { lazy, Missing } from "../harness/workload.js";
import { boardText, type SudokuBatch } from "../inputs/sudoku.js";
import { expectStatuses } from "../validate/expect.js";

const DRIVER = "sudoku-crate";

/** Builds a copy of the driver, so that cargo's lock file lands in the ignored folder. */
const driver = lazy((): string => {
  const cargo = requireProgram("cargo", "apt install cargo, or see rustup.rs");
  const folder = join(BUILD, DRIVER);
  cpSync(join(ROOT, "bench", "peers", DRIVER), folder, { recursive: true, preserveTimestamps: true });
  const { status, stderr } = spawnSync(cargo, ["build", "--release", "--quiet", "--target-dir", "target"], {
    cwd: folder,
    env: { ...process.env, RUSTFLAGS: "-C target-cpu=native" },
    encoding: "utf8",
  });
  if (status !== 0) throw new Missing(`cargo cannot build the sudoku crate: ${stderr.trim()}`);
  return join(folder, "target", "release", DRIVER);
});

/** Boards a second. Like the kernel, the crate stops at the first solution and does not write it out. */
export async function sudokuCrateSpeed({ cells, solvable }: SudokuBatch): Promise<number> {
  const boards = solvable.map((_, index) => boardText(cells, index));
  const lines = capture(driver(), [], boards);
  const seconds = Number(lines.pop());
  expectStatuses(lines.map(Number), solvable);
  return boards.length / seconds;
}
