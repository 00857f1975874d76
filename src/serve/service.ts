/** The operations that `serve` offers, whichever way a request comes. */
import { badOption, FinestepError, quote } from "../errors.js";
import { type Batch, ownedBytes } from "../io/batch.js";
import { WrittenRow } from "../io/read/rows.js";
import { rowSource, sourceOf } from "../io/read/source.js";
import { threadKernel } from "../kernel/kernel.js";
import type { Fields } from "../kinds/kind.js";
import {
  CHUNK_OPERATIONS,
  type ChunkOperationName,
  chunkRows,
  type Operation,
} from "../operations/chunks.js";
import { generateRows, labelRows } from "../operations/generate/main.js";
import { runTask } from "../operations/tasks.js";
import { treeRows } from "../operations/tree/main.js";
import { createRunner, type Runner } from "../pool/runner.js";
import type { RowSource, RunOptions } from "../types.js";

type Options = Record<string, unknown>;

const MAKERS = { generate: generateRows, label: labelRows };
export const OPERATION_NAMES = [...Object.keys(MAKERS), ...Object.keys(CHUNK_OPERATIONS), "tree"];

const READING = ["kind", "colors", "map", "budget", "keep"];
const FORMATTING = ["task", "format", "template", "maxChars", "difficulty"];
const MAKING = [
  ...[
    "kind",
    "colors",
    "map",
    "budget",
    "count",
    "seed",
    "split",
    "shard",
    "exclude",
    "curriculum",
    ...FORMATTING,
  ],
  ...["size", "vertices", "density", "numbers", "target"],
];
/** A misspelt option would otherwise change a reward in silence. */
const OPTIONS: Record<string, readonly string[]> = {
  generate: [...MAKING, "minSteps", "maxSteps", "modes", "reveal"],
  label: [...MAKING, "from", "perProblem", "depth", "horizon", "broken"],
  check: [...READING, "witness"],
  solve: [...READING, "maxSolutions"],
  tree: [...READING, "nodes"],
  verify: [...READING, "task", "thinking", "strict", "requireProgress"],
  convert: [...READING, ...FORMATTING],
  moves: READING,
  step: READING,
  prompt: [...READING, "task", "template", "turn"],
};
const SWITCHES = ["witness", "nodes", "thinking", "strict", "requireProgress", "turn", "reveal"];

/** A request this small is tried at once, within so many nodes a row, and goes to the pool only if it needs more. */
const QUICK = { names: ["verify", "step", "prompt"], rows: 16, bytes: 64 * 1024, budget: 20_000 };

/** The rows of a batch as the items of a JSON list. It changes the batch's bytes. */
export function listItems({ bytes }: Batch): Buffer {
  const items = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length - 1);
  for (let at = items.indexOf("\n"); at >= 0; at = items.indexOf("\n", at + 1)) items[at] = ",".charCodeAt(0);
  return items;
}

/** A list that came with a request, whose rows may be made only as they are read. */
export type Rows = (Iterable<unknown> | AsyncIterable<unknown>) & { length: number };

function isRows(value: unknown): value is Rows {
  return (
    typeof value === "object" && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value)
  );
}

export interface Call {
  name: string;
  rows: unknown;
  options: Options;
}

export class Service {
  private readonly runner: Runner;

  /** Only a client that is the same user, as over standard input, may name files. */
  constructor(
    threads: number | undefined,
    private readonly readsFiles: boolean,
  ) {
    this.runner = createRunner(threads);
  }

  get threads(): number {
    return this.runner.threads;
  }

  /** Starts the threads, so that no request waits for them. */
  async warmUp(): Promise<void> {
    const warm = async (): Promise<void> => {
      for await (const _ of chunkRows("check", this.runner, rowSource(["3 3 8 8"]), {}));
    };
    await Promise.all(Array.from({ length: this.threads }, warm));
  }

  /** Checks a request, whose members other than `rows` are its options. */
  callOf(name: unknown, request: Fields): Call {
    if (typeof name !== "string" || !OPERATION_NAMES.includes(name)) {
      throw badOption("op", `expected one of ${OPERATION_NAMES.join(", ")}, not ${quote(name)}`);
    }
    const { rows, ...given } = request;
    if (name in MAKERS && rows !== undefined && rows !== null)
      throw badOption("rows", `${name} takes none${name === "label" ? "; give problems as from" : ""}`);
    const options: Options = {};
    for (const [written, value] of Object.entries(given)) {
      const option = written.replace(/[_-]([a-z])/g, (_, letter: string) => letter.toUpperCase());
      if (!OPTIONS[name].includes(option))
        throw new FinestepError(
          "bad_option",
          `${name} has no option ${quote(written)}; it has ${OPTIONS[name].join(", ")}`,
        );
      if (value === null) continue;
      if (SWITCHES.includes(option) && typeof value !== "boolean")
        throw badOption(option, `expected true or false, not ${quote(value)}`);
      options[option] = value;
    }
    for (const [field, value] of Object.entries({
      rows: name in MAKERS ? [] : (rows ?? null),
      from: options.from,
      exclude: options.exclude,
    })) {
      const isAllowed =
        value === undefined ||
        isRows(value) ||
        (this.readsFiles && typeof value === "string" && value !== "-");
      if (!isAllowed) throw badOption(field, `expected a list of rows, not ${quote(value)}`);
    }
    return { name, rows, options };
  }

  /** The whole answer to a small request, unless it needs the pool. */
  async quickly({ name, rows, options }: Call): Promise<Batch | undefined> {
    if (!QUICK.names.includes(name) || !isRows(rows) || rows.length === 0 || rows.length > QUICK.rows)
      return undefined;
    let text = "";
    for await (const row of rows) {
      if (!(row instanceof WrittenRow) || text.length + row.json.length > QUICK.bytes) return undefined;
      text += `${row.line}\n`;
    }
    const { job, settingsOf } = CHUNK_OPERATIONS[name as ChunkOperationName];
    const settings = settingsOf(options);
    const kernel = threadKernel();
    const before = kernel.spentBudgets;
    const chunk = { bytes: ownedBytes(text), firstLine: 1 };
    const result = runTask(job, {
      chunk,
      settings: { ...settings, budget: Math.min(settings.budget, QUICK.budget) },
    } as never);
    // Only the pool gives warnings.
    const isWhole = result.rest.length === 0 && !result.lacking?.length;
    return kernel.spentBudgets === before && isWhole ? result : undefined;
  }

  start({ name, rows, options }: Call, hooks: RunOptions): AsyncGenerator<Batch> {
    const all = { ...options, ...hooks, isPortion: isRows(rows) };
    if (name === "generate" || name === "label") return MAKERS[name](this.runner, all);
    const operation: Operation<object> =
      name === "tree" ? treeRows : (...rest) => chunkRows(name as ChunkOperationName, ...rest);
    return operation(this.runner, sourceOf(rows as RowSource, hooks.onWarning), all);
  }

  close(): Promise<void> {
    return this.runner.close();
  }
}
