/** What each command does: picks its input and its operation, and hands them to `runJob`. */

import { badOption, UsageError } from "../errors.js";
import { rowSource } from "../io/read/source.js";
import { extensionOf, WRITES } from "../io/write/name.js";
import { KIND_NAMES } from "../kinds/catalog.js";
import { CREDITED } from "../operations/annotate/columns.js";
import type { Operation } from "../operations/operation.js";
import { startOperation } from "../operations/registry.js";
import type { AnnotateOptions, KeepOptions, LabelOptions, SearchOptions, TreeOptions } from "../types.js";
import { type JobOptions, runJob } from "./job.js";
import { type InlineOptions, openInput } from "./operands.js";

/** A value for each column that an answer to an input row may have. */
const ORIGIN = { line: 1, id: "", error: "" };

type Reading<Options> = Options & KeepOptions & InlineOptions & JobOptions;
type Making = LabelOptions & JobOptions;

/** Parts the options on where rows go from those that decide the rows. */
function splitOptions<Options extends JobOptions>({
  output,
  threads,
  partRows,
  relay,
  ...options
}: Options): [JobOptions, Omit<Options, keyof JobOptions>] {
  return [{ output, threads, partRows, relay }, options];
}

export function make(operation: Operation, kinds: string[], all: Making): Promise<void> {
  const [job, given] = splitOptions(all);
  const kind = kinds.concat(given.kind ?? []);
  if (kind.length === 0 && given.from === undefined) {
    throw new UsageError(`name at least one kind: ${KIND_NAMES.join(", ")}`);
  }
  const options = kind.length > 0 ? { ...given, kind } : given;
  return runJob({
    ...job,
    recipe: {
      command: operation.name,
      options: { ...options },
      generates: true,
      skipsKept: options.from === undefined,
    },
    columns: options.from === undefined ? {} : ORIGIN,
    inputs: [options.from, options.exclude].filter((path) => typeof path === "string"),
    total: options.shard === undefined ? options.count : undefined,
    start: (runner, hooks) => startOperation(operation, { runner, options, hooks, source: rowSource([]) }),
  });
}

export function answer(operation: Operation, operands: string[], all: Reading<SearchOptions>): Promise<void> {
  const [job, { state, ...options }] = splitOptions(all);
  const { source, paths } = openInput(operands, { kind: options.kind, state });
  return runJob({
    ...job,
    recipe: {
      command: operation.name,
      options: { ...options, state, input: operands },
      generates: false,
      skipsKept: false,
    },
    columns: { ...ORIGIN, ...operation.columns },
    inputs: paths,
    keep: operation.carriesColumns ? "all" : options.keep,
    // An operation that hands out its own tasks may share one problem among the threads.
    inThisThread: paths.length === 0 && !operation.main,
    start: (runner, hooks) => startOperation(operation, { runner, options, hooks, source }),
  });
}

export async function tree(
  operation: Operation,
  operands: string[],
  { svg, ...all }: Reading<TreeOptions & { svg?: boolean }>,
): Promise<void> {
  if (svg && (all.nodes || all.keep))
    throw badOption("svg", "draws a picture, so --nodes and --keep do not apply");
  if (!svg && extensionOf(all.output) === "svg")
    throw badOption("output", "names a picture; add --svg to draw one");
  if (!svg) return answer(operation, operands, all);
  const [job, { state, ...options }] = splitOptions(all);
  const { source, paths } = openInput(operands, { kind: options.kind, state });
  const { drawTree } = await import("./draw.js");
  await runJob({
    ...job,
    inputs: paths,
    writes: WRITES.picture,
    start: (runner, hooks) => drawTree({ runner, options, hooks, source }),
  });
}

/** `hasColors` honours NO_COLOR and TERM. Only FORCE_COLOR colours a pipe, as a pager needs. */
function wantsColor(): boolean {
  const { FORCE_COLOR = "0" } = process.env;
  return process.stdout.isTTY ? process.stdout.hasColors() : !["0", "false"].includes(FORCE_COLOR);
}

export async function annotate(
  operation: Operation,
  operands: string[],
  { show, ...all }: Reading<AnnotateOptions & { show?: boolean }>,
): Promise<void> {
  if (!show) return answer(all.credit ? { ...operation, columns: CREDITED } : operation, operands, all);
  if (all.keep) throw badOption("show", "prints text, so --keep does not apply");
  const [job, given] = splitOptions(all);
  const { source, paths } = openInput(operands, { kind: given.kind });
  const options = { ...given, view: job.output === undefined && wantsColor() ? "colored" : "plain" };
  await runJob({
    ...job,
    inputs: paths,
    writes: WRITES.replies,
    start: (runner, hooks) => startOperation(operation, { runner, options, hooks, source }),
  });
}
