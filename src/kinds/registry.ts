import { badRow, quote } from "../errors.js";
import type { KindName } from "../types.js";
import { coloring } from "./coloring/kind.js";
import { game24 } from "./game24/kind.js";
import { grid } from "./grid/kind.js";
import type { Kind } from "./kind.js";
import { KIND_NAMES } from "./names.js";
import { sudoku } from "./sudoku/kind.js";

/** In the order in which they are offered text that names no kind. */
const BY_NAME: Record<KindName, Kind> = { grid, sudoku, coloring, game24 };

export const KINDS: readonly Kind[] = Object.values(BY_NAME);

export function kindNamed(name: unknown): Kind {
  const kind = KINDS.find((known) => known.name === name);
  if (kind) return kind;
  throw badRow("kind", `expected one of ${KIND_NAMES.join(", ")}, not ${quote(name)}`);
}
