import { badRow, quote } from "../errors.js";
import { KIND_NAMES } from "./catalog.js";
import { chain } from "./chain/kind.js";
import { coloring } from "./coloring/kind.js";
import { game24 } from "./game24/kind.js";
import { grid } from "./grid/kind.js";
import type { Kind, Search } from "./kind.js";
import { sudoku } from "./sudoku/kind.js";

/** In the order in which they are offered text that names no kind. */
export const KINDS: readonly Kind[] = [chain, grid, sudoku, coloring, game24];

export function kindNamed(name: unknown): Kind {
  for (const kind of KINDS) if (kind.name === name) return kind;
  throw badRow("kind", `expected one of ${KIND_NAMES.join(", ")}, not ${quote(name)}`);
}

/** `refuse` makes the error: of a row, unless an option named the kind. */
export function requireSearch({ name, search }: Kind, refuse = badRow): Search {
  if (search) return search;
  throw refuse("kind", `a ${name} has no states or moves to search; use generate, solve, convert or verify`);
}

/** Every task but `solve` needs a search. */
export function requireTask({ name, search }: Kind, task: unknown, refuse = badRow): void {
  if (!search && (task ?? "solve") !== "solve")
    throw refuse("task", `the only task of a ${name} is solve, not ${quote(task)}`);
}
