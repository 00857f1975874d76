/** The operations that `bench` times, and how it knows that their answers are right. */

import { FinestepError } from "../../errors.js";
import { check, solve } from "../../index.js";
import type { Batch, Source } from "../../io/batch.js";
import { rowSource } from "../../io/read/source.js";
import { kindNamed } from "../../kinds/registry.js";
import { checkStateBatch } from "../../operations/check-batch/main.js";
import { OPERATIONS, startOperation } from "../../operations/registry.js";
import type { Runner } from "../../pool/runner.js";
import type { CheckResult, GeneratedRow, KindName, LabelRow, Progress, TreeResult } from "../../types.js";
import { collectRows, parseRows, repeatedRows, repeatedStates, statesStandAlone } from "./inputs.js";

const SEEDED = { seed: "bench" };
/** Too many for a branch predictor to learn. */
const SAMPLE_ROWS = 4096;
const VALIDATED_ROWS = 256;

/** At the default difficulty, reading a problem takes longer than walking its tree. */
const TREES = { difficulty: 4, count: 256 };
/** Bounds the time of one row. */
const TREE_BUDGET = 1_000_000;
const COMPARED_SOLUTIONS = 100;

export interface TimedRun {
  units: number;
  seconds: number;
  validate(): void;
}

/** Does `size` rows of work. */
export type Trial = (runner: Runner, size: number) => Promise<TimedRun>;

export interface Operation {
  name: string;
  unit: string;
  prepare(kind: KindName, runner: Runner): Promise<Trial>;
}

function start(
  name: keyof typeof OPERATIONS,
  runner: Runner,
  options: object,
  onProgress?: (progress: Progress) => void,
  source: Source = rowSource([]),
): AsyncGenerator<Batch> {
  // Rows may repeat here, so the warning that they do is dropped.
  const hooks = { onProgress, onWarning: (): void => undefined };
  return startOperation(OPERATIONS[name], { runner, options, hooks, source });
}

function expectRight(isRight: boolean, what: string): void {
  if (!isRight) throw new FinestepError("internal", `the benchmark got a wrong answer: ${what}`);
}

/** Times an operation that writes rows. It counts them all, and reads the first off the clock. */
function rowTrial<Row>(
  start: (runner: Runner, count: number, onProgress: (progress: Progress) => void) => AsyncIterable<Batch>,
  isRight: (row: Row, index: number) => boolean,
  unit: "rows" | "nodes" = "rows",
): Trial {
  return async (runner, size) => {
    let done: Progress = { rows: 0, errors: 0, nodes: 0 };
    const first: Batch[] = [];
    const startedAt = performance.now();
    for await (const batch of start(runner, size, (progress) => (done = progress))) {
      if (done.rows - batch.rows < VALIDATED_ROWS) first.push(batch);
    }
    const seconds = (performance.now() - startedAt) / 1000;
    function validate(): void {
      expectRight(done.rows === size && done.errors === 0, `${done.rows - done.errors} rows of ${size}`);
      parseRows<Row>(first, VALIDATED_ROWS).forEach((row, index) => {
        expectRight(isRight(row, index), JSON.stringify(row));
      });
    }
    return { units: done[unit], seconds, validate };
  };
}

/** Judged by the rules in TypeScript, which share nothing with the kernel. */
function isSolved({ kind, problem, answer }: GeneratedRow): boolean {
  const { search, series } = kindNamed(kind);
  if (series) return series.parse(problem).answer === answer;
  const puzzle = search.parse(problem, {});
  const state = puzzle.parseState(answer, "answer");
  return !puzzle.fault(state) && puzzle.isSolved(state);
}

function agree(first: CheckResult, second: CheckResult): boolean {
  return first.solvable === second.solvable && first.reason === second.reason;
}

async function generateTrial(kind: KindName): Promise<Trial> {
  return rowTrial(
    (runner, count, onProgress) => start("generate", runner, { kind, count, ...SEEDED }, onProgress),
    isSolved,
  );
}

async function labelTrial(kind: KindName): Promise<Trial> {
  return rowTrial<LabelRow>(
    (runner, count, onProgress) => start("label", runner, { kind, count, ...SEEDED }, onProgress),
    (row) => agree(row, check(row)),
  );
}

async function checkTrial(kind: KindName, helper: Runner): Promise<Trial> {
  const rows = await collectRows<LabelRow>(start("label", helper, { kind, count: SAMPLE_ROWS, ...SEEDED }));
  const sourceOf = repeatedRows(rows);
  return rowTrial<CheckResult>(
    (runner, count, onProgress) => start("check", runner, {}, onProgress, sourceOf(count)),
    (row, index) => agree(row, rows[index]),
  );
}

async function batchTrial(kind: KindName, helper: Runner): Promise<Trial> {
  const from = statesStandAlone(kind)
    ? undefined
    : await collectRows<GeneratedRow>(start("generate", helper, { kind, count: 1, ...SEEDED }));
  const rows = await collectRows<LabelRow>(
    start("label", helper, { kind, from, count: SAMPLE_ROWS, ...SEEDED }),
  );
  const batchOf = repeatedStates(rows);
  return async (runner, size) => {
    const batch = batchOf(size);
    const startedAt = performance.now();
    const labels = await checkStateBatch(runner, batch, {});
    const seconds = (performance.now() - startedAt) / 1000;
    function validate(): void {
      const wrong = labels.findIndex((label, index) => label !== Number(rows[index % rows.length].solvable));
      expectRight(wrong < 0, `${labels[wrong]} for ${JSON.stringify(rows[wrong % rows.length])}`);
    }
    return { units: labels.length, seconds, validate };
  };
}

async function treeTrial(kind: KindName, helper: Runner): Promise<Trial> {
  const problems = await collectRows<GeneratedRow>(start("generate", helper, { kind, ...TREES, ...SEEDED }));
  const sourceOf = repeatedRows(problems);
  return rowTrial<TreeResult>(
    (runner, count, onProgress) =>
      start("tree", runner, { budget: TREE_BUDGET }, onProgress, sourceOf(count)),
    ({ solutions }, index) =>
      solutions === null ||
      solve(problems[index % problems.length], { maxSolutions: COMPARED_SOLUTIONS }).solutions ===
        Math.min(solutions, COMPARED_SOLUTIONS),
    "nodes",
  );
}

const GENERATE: Operation = { name: "generate", unit: "rows/s", prepare: generateTrial };
const SEARCHES: readonly Operation[] = [
  { name: "label", unit: "rows/s", prepare: labelTrial },
  { name: "check", unit: "rows/s", prepare: checkTrial },
  { name: "checkBatch", unit: "states/s", prepare: batchTrial },
  { name: "tree", unit: "nodes/s", prepare: treeTrial },
];

export function operationsOf(kind: KindName): Operation[] {
  return kindNamed(kind).search ? [GENERATE, ...SEARCHES] : [GENERATE];
}
