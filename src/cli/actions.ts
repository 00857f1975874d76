/** What each command does: picks its input and its operation, and hands them to `runJob`. */
import type { AuditOptions } from "../audit/audit.js";
import { badOption } from "../errors.js";
import { KIND_NAMES } from "../kinds/names.js";
import { checkRows, convertRows, type Operation, solveRows, verifyRows } from "../pool/answers.js";
import { generateRows, labelRows } from "../pool/make.js";
import { treeRows } from "../pool/trees.js";
import type {
  CheckOptions,
  ConvertOptions,
  KeepOptions,
  LabelOptions,
  SearchOptions,
  SolveOptions,
  VerifyOptions,
} from "../types.js";
import { UsageError } from "./failure.js";
import { type JobOptions, runJob } from "./job.js";
import { type InlineOptions, inputOf } from "./operands.js";

type Reading<Options> = Options & KeepOptions & InlineOptions & JobOptions;
type Making = LabelOptions & JobOptions;

function make(
  operation: typeof labelRows,
  kinds: string[],
  { output, threads, ...given }: Making,
): Promise<void> {
  const kind = kinds.concat(given.kind ?? []);
  if (kind.length === 0 && given.from === undefined) {
    throw new UsageError(`name at least one kind: ${KIND_NAMES.join(", ")}`);
  }
  const options = kind.length > 0 ? { ...given, kind } : given;
  return runJob({
    output,
    threads,
    inputs: [options.from, options.exclude].filter((path) => typeof path === "string"),
    total: options.shard === undefined ? options.count : undefined,
    start: (runner, hooks) => operation(runner, { ...options, ...hooks }),
  });
}

export function generate(kinds: string[], options: Making): Promise<void> {
  return make(generateRows, kinds, options);
}

export function label(kinds: string[], options: Making): Promise<void> {
  return make(labelRows, kinds, options);
}

function answer(
  operation: Operation<SearchOptions>,
  operands: string[],
  { output, threads, state, ...options }: Reading<SearchOptions>,
): Promise<void> {
  const { source, paths } = inputOf(operands, { kind: options.kind, state });
  return runJob({
    output,
    threads,
    inputs: paths,
    inThisThread: paths.length === 0,
    start: (runner, hooks) => operation(runner, source, { ...options, ...hooks }),
  });
}

export function check(operands: string[], options: Reading<CheckOptions>): Promise<void> {
  return answer(checkRows, operands, options);
}

export function solve(operands: string[], options: Reading<SolveOptions>): Promise<void> {
  return answer(solveRows, operands, options);
}

export function verify(operands: string[], options: Reading<VerifyOptions>): Promise<void> {
  return answer(verifyRows, operands, options);
}

export function convert(operands: string[], options: Reading<ConvertOptions>): Promise<void> {
  return answer(convertRows, operands, options);
}

export async function tree(
  operands: string[],
  { output, threads, state, svg, ...options }: Reading<SearchOptions & { nodes?: boolean; svg?: boolean }>,
): Promise<void> {
  if (svg && (options.nodes || options.keep))
    throw badOption("svg", "draws a picture, so --nodes and --keep do not apply");
  if (!svg && /\.svg$/i.test(output ?? ""))
    throw badOption("output", "names a picture; add --svg to draw one");
  const { source, paths } = inputOf(operands, { kind: options.kind, state });
  const operation = svg ? (await import("./draw.js")).drawTree : treeRows;
  await runJob({
    output,
    threads,
    inputs: paths,
    start: (runner, hooks) => operation(runner, source, { ...options, ...hooks }),
  });
}

export async function audit(
  operands: string[],
  { output, threads, ...options }: AuditOptions & JobOptions,
): Promise<void> {
  const { auditRows } = await import("../audit/audit.js");
  const { source, paths } = inputOf(operands, { kind: options.kind });
  const inputs = typeof options.against === "string" ? [...paths, options.against] : paths;
  await runJob({
    output,
    threads,
    inputs,
    start: (runner, hooks) => auditRows(runner, source, { ...options, ...hooks }),
  });
}
