import { type badOption, badRow, quote } from "../errors.js";
import type { KindName } from "../types.js";
import { chain } from "./chain/kind.js";
import { coloring } from "./coloring/kind.js";
import { game24 } from "./game24/kind.js";
import { grid } from "./grid/kind.js";
import type { Kind } from "./kind.js";
import { KIND_NAMES } from "./names.js";
import type { StepKind } from "./step-kind.js";
import { sudoku } from "./sudoku/kind.js";

export type AnyKind = Kind | StepKind;

/** In the order in which they are offered text that names no kind. */
const BY_NAME: Record<KindName, AnyKind> = { chain, grid, sudoku, coloring, game24 };

export const KINDS: readonly AnyKind[] = Object.values(BY_NAME);

export function isSearchKind(kind: AnyKind): kind is Kind {
  return "kernelId" in kind;
}

export function anyKindNamed(name: unknown): AnyKind {
  for (const kind of KINDS) if (kind.name === name) return kind;
  throw badRow("kind", `expected one of ${KIND_NAMES.join(", ")}, not ${quote(name)}`);
}

/** `refuse` makes the error: of a row, unless an option named the kind. */
export function searchKind(kind: AnyKind, refuse: typeof badRow | typeof badOption = badRow): Kind {
  if (isSearchKind(kind)) return kind;
  throw refuse(
    "kind",
    `a ${kind.name} has no states or moves to search; use generate, solve, convert or verify`,
  );
}

export function kindNamed(name: unknown, refuse?: typeof badOption): Kind {
  return searchKind(anyKindNamed(name), refuse);
}
