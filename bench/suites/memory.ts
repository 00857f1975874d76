import { peakMemory } from "../harness/peak-memory.js";
import type { Suite, Workload } from "../harness/workload.js";
import { boardText, FINEREASON_STATES, isomorphs } from "../inputs/sudoku.js";
import { expectEqual } from "../validate/expect.js";

const MILLION = 1_000_000;
const BLOCK_ROWS = 10_000;

function saysSolvable(line: string): boolean {
  return line.includes('"solvable":true');
}

/** One block is sent over and over, which makes no difference to memory. */
async function checkPeak(rows: number): Promise<number> {
  const { cells, solvable } = isomorphs(FINEREASON_STATES, BLOCK_ROWS, 0);
  const block = Buffer.from(solvable.map((_, index) => `${boardText(cells, index)}\n`).join(""));
  let written = 0;
  let wrong = 0;
  const peak = await peakMemory(["check"], new Array<Buffer>(rows / BLOCK_ROWS).fill(block), (line) => {
    if (saysSolvable(line) !== solvable[written++ % BLOCK_ROWS]) wrong++;
  });
  expectEqual(written, rows, "rows written");
  expectEqual(wrong, 0, "wrong answers");
  return peak;
}

/** Solving this many states again would take minutes, so only their number and balance are validated. */
async function labelPeak(rows: number): Promise<number> {
  let written = 0;
  let solvable = 0;
  const args = ["label", "sudoku", "--count", String(rows), "--per-problem", "20", "--seed", "bench"];
  const peak = await peakMemory(args, [], (line) => {
    written++;
    if (saysSolvable(line)) solvable++;
  });
  expectEqual(written, rows, "rows written");
  expectEqual(solvable, rows / 2, "solvable rows");
  return peak;
}

/** Two rows of the table from one pair of runs: the size, and the growth. */
function workloads(command: string, peakFor: (rows: number) => Promise<number>): Workload[] {
  let large: Promise<number> | undefined;
  function finestep(): Promise<number> {
    large ??= peakFor(10 * MILLION);
    return large;
  }
  const shared = { unit: "MB", finestep, mostRounds: 1 };
  return [
    { ...shared, name: `peak memory, ${command}, 10M rows`, target: { of: "figure", atMost: 300 } },
    {
      ...shared,
      name: `memory growth, ${command}, 10M rows`,
      peer: { name: "1M rows", measure: () => peakFor(MILLION) },
    },
  ];
}

export const memorySuite: Suite = {
  name: "memory",
  level: "process",
  workloads: [...workloads("check", checkPeak), ...workloads("label", labelPeak)],
};
