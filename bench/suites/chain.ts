import { type GeneratedRow, solve } from "../../dist/index.js";
import { commandSpeed } from "../harness/command.js";
import type { Contender, Suite } from "../harness/workload.js";
import { expectEqual } from "../validate/expect.js";

interface GymItem {
  answer: string;
  metadata: { ground_truth: string };
}

/** The tests hold `solve` to a plain solver that reads only the question. */
function generateSpeed<Row extends { answer: string }>(
  format: string,
  rows: number,
  problemOf: (row: Row) => string,
): Contender {
  const args = ["generate", "chain", "--count", String(rows), "--seed", "bench", "--format", format];
  function validate(row: Row): void {
    const problem = problemOf(row);
    expectEqual(row.answer, solve({ kind: "chain", problem }).solution, `the answer of ${problem}`);
  }
  return commandSpeed(() => ({ args, rows, validate }), 1);
}

export const chainSuite: Suite = {
  name: "chain",
  level: "process",
  workloads: [
    {
      name: "generate, chain, one thread",
      unit: "rows/s",
      finestep: generateSpeed<GeneratedRow>("rows", 300_000, ({ problem }) => problem),
      target: { of: "figure", atLeast: 30_000 },
    },
    {
      name: "generate, chain with its question, one thread",
      unit: "rows/s",
      finestep: generateSpeed<GymItem>(
        "reasoning-gym",
        60_000,
        ({ metadata }) => JSON.parse(metadata.ground_truth).problem,
      ),
    },
  ],
};
