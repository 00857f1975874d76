import type { CheckResult, GeneratedRow, KindName, LabelRow } from "../../dist/index.js";
import { type Command, commandSpeed, forEachRow, outputOf } from "../harness/command.js";
import { type Contender, lazy, type Suite, type Workload } from "../harness/workload.js";
import { floor } from "../peers/floor.js";
import { reasoningGym } from "../peers/python.js";
import { coloring } from "../validate/coloring.js";
import { expectEqual } from "../validate/expect.js";
import { game24 } from "../validate/game24.js";
import { grid } from "../validate/grid.js";
import { sudoku } from "../validate/sudoku.js";
import type { Validator } from "../validate/validator.js";

interface Plan {
  kind: KindName;
  validator: Validator;
  /** Enough rows that start-up counts for little, and few enough to validate in seconds. */
  rows: { label: number; generate: number };
  /** The most time that `label` may take, as a multiple of the floor's. */
  labelFloors: number;
  /** What `generate` has to reach, and beside what. */
  generate: Pick<Workload, "peer" | "target">;
}

/** Reasoning Gym's task, at the sizes of finestep's default difficulty. */
function besideGym(task: string, options: object): Plan["generate"] {
  return { peer: reasoningGym(task, options), target: { of: "ratio", atLeast: 300 } };
}

const GRAPH = { min_num_vertices: 20, max_num_vertices: 20, edge_probability: 0.4 };

export const SUDOKU: Plan = {
  kind: "sudoku",
  validator: sudoku,
  rows: { label: 1_200_000, generate: 50_000 },
  labelFloors: 2,
  generate: besideGym("sudoku", { min_empty: 48, max_empty: 48 }),
};

const PLANS: Plan[] = [
  SUDOKU,
  {
    kind: "coloring",
    validator: coloring,
    rows: { label: 800_000, generate: 300_000 },
    labelFloors: 2,
    // It draws graphs until a greedy colouring fits, which six colours do more often than not.
    generate: { peer: reasoningGym("graph_color", { ...GRAPH, num_colors: 6 }) },
  },
  {
    kind: "game24",
    validator: game24,
    rows: { label: 1_200_000, generate: 400_000 },
    labelFloors: 2,
    generate: besideGym("puzzle24", {}),
  },
  {
    kind: "grid",
    validator: grid,
    rows: { label: 600_000, generate: 20_000 },
    labelFloors: 4,
    generate: { target: { of: "figure", atLeast: 5_000 } },
  },
];

function argsOf(command: keyof Plan["rows"], { kind, rows }: Plan): string[] {
  return [command, kind, "--count", String(rows[command]), "--seed", "bench"];
}

export function labelCommand(plan: Plan): Command<LabelRow> {
  return {
    args: [...argsOf("label", plan), "--per-problem", "20"],
    rows: plan.rows.label,
    validate: ({ problem, state, solvable }) =>
      expectEqual(solvable, plan.validator.isSolvable(problem, state), `the label of ${state} in ${problem}`),
  };
}

/** `check` is held to the labels of the file, which the row before it holds to a plain solver. */
async function checkCommand(path: string): Promise<Command<CheckResult>> {
  const labels: boolean[] = [];
  return {
    args: ["check", path],
    rows: await forEachRow<LabelRow>(path, ({ solvable }) => labels.push(solvable)),
    validate: ({ solvable }, index) => expectEqual(solvable, labels[index], `solvable, on line ${index + 1}`),
  };
}

function labelWorkloads(plan: Plan): Workload[] {
  const file = lazy(() => outputOf(labelCommand(plan).args));
  const shared = { unit: "rows/s", peer: floor(file, plan.rows.label) };
  return [
    {
      ...shared,
      name: `label --per-problem 20, ${plan.kind}`,
      finestep: commandSpeed(() => labelCommand(plan)),
      target: { of: "time", atMost: plan.labelFloors },
    },
    {
      ...shared,
      name: `check on label's rows, ${plan.kind}`,
      finestep: commandSpeed(() => checkCommand(file())),
      target: { of: "time", atMost: 1 },
    },
  ];
}

function generateWorkload(plan: Plan): Workload {
  function validate({ problem, answer }: GeneratedRow): void {
    expectEqual(plan.validator.isSolution(problem, answer), true, `${answer} solves ${problem}`);
    expectEqual(plan.validator.isWellPosed(problem), true, `${problem} is well posed`);
  }
  return {
    name: `generate, ${plan.kind}, one thread`,
    unit: "rows/s",
    finestep: commandSpeed(() => ({ args: argsOf("generate", plan), rows: plan.rows.generate, validate }), 1),
    ...plan.generate,
  };
}

/** Both sizes use up the hands of five cards. Searching every state again would take minutes, so one in 50 is. */
function fiveCards(rows: number): Contender {
  const { validate } = labelCommand(PLANS[2]);
  return commandSpeed<LabelRow>(() => ({
    args: ["label", "game24", "--numbers", "5", "--count", String(rows), "--seed", "bench"],
    rows,
    validate: (row, index) => (index % 50 === 0 ? validate(row, index) : undefined),
  }));
}

export const labelSuite: Suite = {
  name: "label",
  level: "process",
  workloads: [
    ...PLANS.flatMap(labelWorkloads),
    {
      name: "label --difficulty 5, sudoku",
      unit: "rows/s",
      finestep: commandSpeed(() => {
        const plan = { ...SUDOKU, rows: { ...SUDOKU.rows, label: 40_000 } };
        return { ...labelCommand(plan), args: [...argsOf("label", plan), "--difficulty", "5"] };
      }),
      target: { of: "figure", atLeast: 10_000 },
    },
    {
      name: "label game24 --numbers 5, 1.5M rows",
      unit: "rows/s",
      finestep: fiveCards(1_500_000),
      peer: { name: "500K rows", measure: fiveCards(500_000) },
      target: { of: "time", atMost: 1.2 },
    },
  ],
};

export const generateSuite: Suite = {
  name: "generate",
  level: "process",
  workloads: [
    ...PLANS.map(generateWorkload),
    {
      ...generateWorkload({
        ...PLANS[1],
        // The chromatic number of 93% of these graphs.
        generate: { peer: reasoningGym("graph_color", { ...GRAPH, num_colors: 5 }) },
      }),
      name: "generate, coloring, peer with no spare colour",
    },
  ],
};
