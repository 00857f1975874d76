/** What the fuzz targets share. */
import { FinestepError, type KindName } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import type { Random } from "../reference/random.js";
import type { Puzzle } from "../reference/types.js";

export interface Trial {
  random: Random;
  /** Keeps an input for the report of a failure. */
  note<Input>(input: Input): Input;
}

/** Tries one input, and gives whether the product took it. Throws on a fault. */
export type Target = (trial: Trial) => boolean | Promise<boolean>;

export const BUDGET = { budget: 20_000 };
const PLAIN_NODES = 3000;

/** A row error is the one failure that bad input may cause. */
export function attempt<Result>(call: () => Result): Result | FinestepError {
  try {
    return call();
  } catch (error) {
    if (error instanceof FinestepError && error.code === "bad_row") return error;
    throw error;
  }
}

export function anyRow(random: Random) {
  const { kind, sample } = random.pick(KINDS);
  return { kind: kind as KindName, ...sample(random) };
}

/** Nothing when damage has made a problem too hard for a plain search. */
export function plainly<Result>(puzzle: Puzzle, work: (puzzle: Puzzle) => Result): Result | undefined {
  let nodes = 0;
  const branches = (state: unknown) => (++nodes > PLAIN_NODES ? [] : puzzle.branches(state));
  const result = work({ ...puzzle, branches });
  return nodes > PLAIN_NODES ? undefined : result;
}

/** Any value can be a row of the library. */
// biome-ignore lint/suspicious/noExplicitAny: any JSON
export type AnyRow = any;

export function linesOf({ bytes }: { bytes: Uint8Array }): AnyRow[] {
  const text = new TextDecoder("utf8", { fatal: true }).decode(bytes);
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
