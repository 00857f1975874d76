/** What each command does: picks its input and its operation, and hands them to `runJob`. */

import { badOption, UsageError } from "../errors.js";
import { extensionOf, namesJson, WRITES } from "../io/write/name.js";
import { KIND_NAMES } from "../kinds/names.js";
import type { AuditOptions } from "../operations/audit/main.js";
import { checkRows, convertRows, type Operation, solveRows, verifyRows } from "../operations/chunks.js";
import { generateRows, labelRows } from "../operations/generate/main.js";
import { treeRows } from "../operations/tree/main.js";
import type {
  CheckOptions,
  ConvertOptions,
  KeepOptions,
  LabelOptions,
  SearchOptions,
  SolveOptions,
  VerifyOptions,
} from "../types.js";
import { type JobOptions, runJob } from "./job.js";
import { type InlineOptions, inputOf } from "./operands.js";

type Reading<Options> = Options & KeepOptions & InlineOptions & JobOptions;
type Making = LabelOptions & JobOptions;

/** Parts the options on where rows go from those that decide the rows. */
function parted<Options extends JobOptions>({
  output,
  threads,
  partRows,
  relay,
  ...options
}: Options): [JobOptions, Omit<Options, keyof JobOptions>] {
  return [{ output, threads, partRows, relay }, options];
}

function make(command: string, operation: typeof labelRows, kinds: string[], all: Making): Promise<void> {
  const [job, given] = parted(all);
  const kind = kinds.concat(given.kind ?? []);
  if (kind.length === 0 && given.from === undefined) {
    throw new UsageError(`name at least one kind: ${KIND_NAMES.join(", ")}`);
  }
  const options = kind.length > 0 ? { ...given, kind } : given;
  return runJob({
    ...job,
    recipe: { command, options: { ...options }, skipsKept: options.from === undefined },
    inputs: [options.from, options.exclude].filter((path) => typeof path === "string"),
    total: options.shard === undefined ? options.count : undefined,
    start: (runner, hooks) => operation(runner, { ...options, ...hooks }),
  });
}

export function generate(kinds: string[], options: Making): Promise<void> {
  return make("generate", generateRows, kinds, options);
}

export function label(kinds: string[], options: Making): Promise<void> {
  return make("label", labelRows, kinds, options);
}

function answer(
  command: string,
  operation: Operation<SearchOptions>,
  operands: string[],
  all: Reading<SearchOptions>,
): Promise<void> {
  const [job, { state, ...options }] = parted(all);
  const { source, paths } = inputOf(operands, { kind: options.kind, state });
  return runJob({
    ...job,
    recipe: { command, options: { ...options, state, input: operands }, skipsKept: false },
    inputs: paths,
    // `convert` carries some columns unasked.
    keep: command === "convert" ? "all" : options.keep,
    // One tree may be large enough for every thread.
    inThisThread: paths.length === 0 && command !== "tree",
    start: (runner, hooks) => operation(runner, source, { ...options, ...hooks }),
  });
}

export function check(operands: string[], options: Reading<CheckOptions>): Promise<void> {
  return answer("check", checkRows, operands, options);
}

export function solve(operands: string[], options: Reading<SolveOptions>): Promise<void> {
  return answer("solve", solveRows, operands, options);
}

export function verify(operands: string[], options: Reading<VerifyOptions>): Promise<void> {
  return answer("verify", verifyRows, operands, options);
}

export function convert(operands: string[], options: Reading<ConvertOptions>): Promise<void> {
  return answer("convert", convertRows, operands, options);
}

export async function tree(
  operands: string[],
  { svg, ...all }: Reading<SearchOptions & { nodes?: boolean; svg?: boolean }>,
): Promise<void> {
  if (svg && (all.nodes || all.keep))
    throw badOption("svg", "draws a picture, so --nodes and --keep do not apply");
  if (!svg && extensionOf(all.output) === "svg")
    throw badOption("output", "names a picture; add --svg to draw one");
  if (!svg) return answer("tree", treeRows, operands, all);
  const [job, { state, ...options }] = parted(all);
  const { source, paths } = inputOf(operands, { kind: options.kind, state });
  const { drawTree } = await import("./draw.js");
  await runJob({
    ...job,
    inputs: paths,
    writes: WRITES.picture,
    start: (runner, hooks) => drawTree(runner, source, { ...options, ...hooks }),
  });
}

export async function audit(
  operands: string[],
  { output, threads, ...options }: AuditOptions & JobOptions,
): Promise<void> {
  const { auditRows } = await import("../operations/audit/main.js");
  const { source, paths } = inputOf(operands, { kind: options.kind });
  const json = options.json || namesJson(output);
  const inputs = typeof options.against === "string" ? [...paths, options.against] : paths;
  await runJob({
    output,
    threads,
    inputs,
    writes: WRITES.audit,
    start: (runner, hooks) => auditRows(runner, source, { ...options, json, ...hooks }),
  });
}
