/** Rows with prompts, beside the floor on the same rows. */
import { type Format, type KindName, type LabelRow, solve, verify } from "../../dist/index.js";
import { commandSpeed, outputOf } from "../harness/command.js";
import { lazy, type Suite, type Workload } from "../harness/workload.js";
import { floor } from "../peers/floor.js";
import { coloring } from "../validate/coloring.js";
import { expectEqual } from "../validate/expect.js";
import { game24 } from "../validate/game24.js";
import { grid } from "../validate/grid.js";
import { sudoku } from "../validate/sudoku.js";

type Messages = { content: string }[];

interface PromptRow {
  prompt: Messages;
  ground_truth?: string;
  reward_model?: { ground_truth: string };
  completion?: Messages;
}

const VALIDATORS = { sudoku, coloring, game24, grid };
const CHILD = "is known to be unsolvable:\n";

function workload(
  command: string,
  rows: number,
  floors: number,
  validate: (row: PromptRow) => void,
): Workload {
  const args = [...command.split(" "), "--count", String(rows), "--seed", "bench"];
  return {
    name: command,
    unit: "rows/s",
    finestep: commandSpeed(() => ({ args, rows, validate })),
    peer: floor(
      lazy(() => outputOf(args)),
      rows,
    ),
    target: { of: "time", atMost: floors },
  };
}

/** What is left of a state without its punctuation and its empty cells, which is the same in a row and in a prompt. */
function marksOf(kind: KindName, state: string): string {
  if (kind === "sudoku") return state.replaceAll(".", "0").replace(/\D/g, "");
  const cells = kind === "grid" ? state.replace(/^\[\[.*\n|Applied clues:/g, "") : state;
  return cells.replace(/[\s,;|_"'[\]]/g, "");
}

/** The labels are held to a plain solver, the prompt to the row's states, and a reply to `verify`. */
function checkWorkload(
  kind: keyof typeof VALIDATORS,
  format: Format,
  rows: number,
  floors: number,
): Workload {
  return workload(`label ${kind} --task check --format ${format}`, rows, floors, (row) => {
    const truth: LabelRow = JSON.parse((row.reward_model ?? row).ground_truth as string);
    const { problem, state, solvable } = truth;
    const child = truth.dead_child as string;
    expectEqual(solvable, VALIDATORS[kind].isSolvable(problem, state), `the label of ${state} in ${problem}`);
    expectEqual(VALIDATORS[kind].isSolvable(problem, child), false, `the label of ${child} in ${problem}`);
    const shownAfter = (title: string): string => row.prompt[0].content.split(title)[1].split("\n\n", 1)[0];
    expectEqual(marksOf(kind, shownAfter("The current state:\n")), marksOf(kind, state), "the state shown");
    expectEqual(marksOf(kind, shownAfter(CHILD)), marksOf(kind, child), "the dead child shown");
    if (format === "sft") expectEqual(verify({ ...row }).reward, 1, `the reward of the reply to ${state}`);
  });
}

/** The tests hold `solve` to a plain solver that reads only the question. */
function validateChain({ prompt, ground_truth }: PromptRow): void {
  const { problem, answer } = JSON.parse(ground_truth as string);
  expectEqual(answer, solve({ kind: "chain", problem }).solution, `the answer of ${problem}`);
  const steps = prompt[0].content.match(/^Step \d+: /gm)?.length;
  expectEqual(steps, problem.split("|").length - 1, `the steps asked of ${problem}`);
}

export const formatsSuite: Suite = {
  name: "formats",
  level: "process",
  workloads: [
    checkWorkload("sudoku", "chat", 300_000, 1.5),
    checkWorkload("coloring", "chat", 200_000, 1.5),
    checkWorkload("game24", "chat", 250_000, 1.5),
    checkWorkload("grid", "chat", 180_000, 1.5),
    checkWorkload("sudoku", "verl", 300_000, 1.5),
    checkWorkload("sudoku", "sft", 80_000, 4),
    workload("generate chain --format chat", 120_000, 2, validateChain),
  ],
};
