/** The operations that `serve` offers, whichever way a request comes. */

import { badOption, FinestepError, quote } from "../errors.js";
import { type Batch, ownedBytes } from "../io/batch.js";
import { WrittenRow } from "../io/read/rows.js";
import { sourceOf } from "../io/read/source.js";
import { threadKernel } from "../kernel/kernel.js";
import type { Fields } from "../kinds/kind.js";
import type { RowWorker } from "../operations/lines.js";
import type { Operation } from "../operations/operation.js";
import { batchOptions, OPERATIONS, settingsFor, startOperation } from "../operations/registry.js";
import { createRunner } from "../operations/runner.js";
import { camelCase, checkOptions, kebabCase, respell, type Spelling, snakeCase } from "../options/check.js";
import type { SearchSettings } from "../options/settings.js";
import { isIterable } from "../options/values.js";
import type { Runner } from "../pool/runner.js";
import type { RowSource, RunOptions } from "../types.js";

export const OPERATION_NAMES = Object.keys(OPERATIONS);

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
  return isIterable(value);
}

export interface Call {
  operation: Operation;
  rows: unknown;
  options: Fields;
  /** How the request writes the names of options. */
  spell: Spelling;
}

function spellingOf(options: Fields, usual: Spelling): Spelling {
  const sign = /[_A-Z-]/.exec(Object.keys(options).join())?.[0];
  if (sign === undefined) return usual;
  return { _: snakeCase, "-": kebabCase }[sign] ?? camelCase;
}

function inSpelling(error: unknown, spell: Spelling): unknown {
  const isOption = error instanceof FinestepError && error.code === "bad_option";
  return isOption ? new FinestepError("bad_option", respell(error.message, spell)) : error;
}

export class Service {
  readonly runner: Runner;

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
      for await (const _ of this.start(this.callOf("check", { rows: ["3 3 8 8"] }), {}));
    };
    await Promise.all(Array.from({ length: this.threads }, warm));
  }

  /** Checks a request, whose members other than `rows` are its options. */
  callOf(name: unknown, { rows, ...given }: Fields, usual = camelCase): Call {
    if (typeof name !== "string" || !OPERATION_NAMES.includes(name)) {
      throw badOption("op", `expected one of ${OPERATION_NAMES.join(", ")}, not ${quote(name)}`);
    }
    const operation = OPERATIONS[name as keyof typeof OPERATIONS];
    const makesRows = operation.takes === "kinds";
    if (makesRows && rows !== undefined && rows !== null)
      throw badOption(
        "rows",
        `${name} takes none${"from" in operation.options ? "; give problems as from" : ""}`,
      );
    const spell = spellingOf(given, usual);
    const table = batchOptions(operation);
    const options = checkOptions(name, table, given, spell);
    const inputs = Object.entries(options).filter(([option]) => table[option].type.syntax === "path");
    for (const [field, value] of makesRows ? inputs : [["rows", rows ?? null] as const, ...inputs]) {
      const isAllowed = isRows(value) || (this.readsFiles && typeof value === "string" && value !== "-");
      if (!isAllowed) throw badOption(field, `expected a list of rows, not ${quote(value)}`);
    }
    return { operation, rows: rows ?? [], options, spell };
  }

  /** The whole answer to a small request, unless it needs the pool. */
  async quickly({ operation, rows, options }: Call): Promise<Batch | undefined> {
    if (!QUICK.names.includes(operation.name)) return undefined;
    if (!isRows(rows) || rows.length === 0 || rows.length > QUICK.rows) return undefined;
    let text = "";
    for await (const row of rows) {
      if (!(row instanceof WrittenRow) || text.length + row.json.length > QUICK.bytes) return undefined;
      text += `${row.line}\n`;
    }
    const settings = settingsFor(operation, options);
    const { answerChunk } = (await operation.worker()) as RowWorker<SearchSettings>;
    const kernel = threadKernel();
    const before = kernel.spentBudgets;
    const chunk = { bytes: ownedBytes(text), firstLine: 1 };
    const result = answerChunk({
      chunk,
      settings: { ...settings, budget: Math.min(settings.budget, QUICK.budget) },
    });
    // Only the pool gives warnings.
    const isWhole = result.rest.length === 0 && !result.lacking?.length;
    return kernel.spentBudgets === before && isWhole ? result : undefined;
  }

  async *start({ operation, rows, options, spell }: Call, given: RunOptions): AsyncGenerator<Batch> {
    const hooks = { ...given, isPortion: isRows(rows) };
    try {
      const source = sourceOf(rows as RowSource, hooks.onWarning);
      yield* startOperation(operation, { runner: this.runner, options, hooks, source });
    } catch (error) {
      throw inSpelling(error, spell);
    }
  }

  close(): Promise<void> {
    return this.runner.close();
  }
}
