import { badOption, quote } from "../../errors.js";
import { KindId } from "../../kernel/abi.js";
import type { Kind } from "../kind.js";
import { spread } from "../lengths.js";
import { byteLayout } from "../values.js";
import { audit } from "./audit.js";
import { drawing } from "./drawing.js";
import { layouts } from "./layouts.js";
import { parseProblem } from "./problem.js";
import { Grid } from "./puzzle.js";
import { reader } from "./reader.js";
import type { Table } from "./table.js";
import { wording } from "./wording.js";

/** Rows by categories, for each difficulty. */
const SIZES = ["4x3", "4x4", "4x4", "5x4", "5x5"];

export const grid: Kind<Table, Grid> = {
  name: "grid",
  kernelId: KindId.Grid,
  effortLevels: [6, 10, 30, 120],

  claims: (text) => /\|\|[^|:]+:.*\|\|/.test(text),

  parse: (text) => new Grid(parseProblem(text)),

  reader,
  wording,
  layouts,
  audit,
  drawing,

  shape({ size }, difficulty) {
    const match = /^([3-6])(?:[x×]([3-6]))?$/i.exec(String(size ?? SIZES[difficulty - 1]));
    if (!match)
      throw badOption("size", `a grid has 3 to 6 rows and categories, as in 5 or 5x4, not ${quote(size)}`);
    const [rows, categories] = [Number(match[1]), Number(match[2] ?? match[1])];
    return { sizes: [rows, categories], textBytes: 120 * rows * categories };
  },

  lengths(options, difficulty) {
    const [rows, categories] = this.shape(options, difficulty).sizes;
    const sizes = [
      ...spread(3, rows).map((count) => `${count}x3`),
      ...spread(3, categories)
        .slice(1)
        .map((count) => `${rows}x${count}`),
    ];
    return sizes.map((size) => this.shape({ size }, difficulty));
  },

  batchLayout({ problem }) {
    if (problem === undefined)
      throw badOption("problem", "is needed, since a grid's states do not show its clues");
    const puzzle = new Grid(parseProblem(problem));
    if (puzzle.unsearchable) throw badOption("problem", puzzle.unsearchable);
    return byteLayout(puzzle.text, puzzle.start.cells.length);
  },
};
