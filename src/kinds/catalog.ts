/** The kinds' names and size options, apart from their other code so that `--help` loads none of that. */
import { CHAIN_OPTIONS } from "./chain/sizes.js";
import { COLORING_OPTIONS } from "./coloring/sizes.js";
import { GAME24_OPTIONS } from "./game24/sizes.js";
import { GRID_OPTIONS } from "./grid/sizes.js";
import { SUDOKU_OPTIONS } from "./sudoku/sizes.js";

export const KIND_NAMES = ["sudoku", "coloring", "game24", "grid", "chain"] as const;

/** The size options of the kinds that have a search. Sudoku and grid share the name `size`. */
export const SEARCH_SIZES = {
  ...SUDOKU_OPTIONS,
  size: { ...SUDOKU_OPTIONS.size, help: `${SUDOKU_OPTIONS.size.help} or ${GRID_OPTIONS.size.help}` },
  ...COLORING_OPTIONS,
  ...GAME24_OPTIONS,
};

export const SIZES = { ...SEARCH_SIZES, ...CHAIN_OPTIONS };
