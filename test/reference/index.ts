import { coloring } from "./coloring.js";
import { game24 } from "./game24.js";
import { grid } from "./grid.js";
import { sudoku } from "./sudoku.js";

/** A kind joins the suites with its reference and one entry here. */
export const KINDS = [
  // `sizes` are options of `generate` that the reference handles quickly. At `tiny`, `canonical` works too.
  { ...sudoku, sizes: [{}, { size: 6 }, { size: 4 }], tiny: { size: 4 } },
  { ...coloring, sizes: [{ vertices: 12 }, { vertices: 15, density: 0.3 }], tiny: { vertices: 5 } },
  { ...game24, sizes: [{ numbers: 4 }, { numbers: 3, target: 10 }], tiny: { numbers: 4 } },
  { ...grid, sizes: [{ size: 4 }, { size: 3 }, { size: "3x5" }], tiny: { size: 3 } },
];
