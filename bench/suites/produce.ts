import type { GeneratedRow, KindName, LabelRow } from "../../dist/index.js";
import { commandSpeed } from "../harness/command.js";
import type { Suite, Workload } from "../harness/workload.js";
import { coloring } from "../validate/coloring.js";
import { expectEqual } from "../validate/expect.js";
import { game24 } from "../validate/game24.js";
import { sudoku } from "../validate/sudoku.js";
import type { Validator } from "../validate/validator.js";

interface Plan {
  kind: KindName;
  validator: Validator;
  /** Enough rows that start-up counts for little, and few enough to validate in seconds. */
  rows: { label: number; generate: number };
}

const PLANS: Plan[] = [
  { kind: "sudoku", validator: sudoku, rows: { label: 400_000, generate: 100_000 } },
  { kind: "coloring", validator: coloring, rows: { label: 200_000, generate: 100_000 } },
  { kind: "game24", validator: game24, rows: { label: 400_000, generate: 400_000 } },
];

function workload<Row>(command: keyof Plan["rows"], plan: Plan, validate: (row: Row) => void): Workload {
  const rows = plan.rows[command];
  const args = [command, plan.kind, "--count", String(rows), "--seed", "bench"];
  return {
    name: `${command}, ${plan.kind}`,
    unit: "rows/s",
    finestep: commandSpeed(() => ({ args, rows, validate })),
    mostRounds: 3,
  };
}

export const labelSuite: Suite = {
  name: "label",
  level: "process",
  workloads: PLANS.map((plan) =>
    workload<LabelRow>("label", plan, ({ problem, state, solvable }) => {
      expectEqual(solvable, plan.validator.isSolvable(problem, state), `the label of ${state} in ${problem}`);
    }),
  ),
};

export const generateSuite: Suite = {
  name: "generate",
  level: "process",
  workloads: PLANS.map((plan) =>
    workload<GeneratedRow>("generate", plan, ({ problem, answer }) => {
      expectEqual(plan.validator.isSolution(problem, answer), true, `${answer} solves ${problem}`);
      expectEqual(plan.validator.isWellPosed(problem), true, `${problem} is well posed`);
    }),
  ),
};
