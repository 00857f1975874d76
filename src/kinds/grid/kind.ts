import { badOption } from "../../errors.js";
import { KindId } from "../../kernel/abi.js";
import type { Auditing, Kind } from "../kind.js";
import { byteLayout } from "../values.js";
import { claims } from "./claims/index.js";
import { drawing } from "./drawing.js";
import { layouts } from "./layouts.js";
import { parseProblem } from "./problem.js";
import { proveGrid } from "./proof/prove.js";
import { Grid } from "./puzzle.js";
import { reader } from "./reader.js";
import { sizing } from "./sizes.js";
import type { Table } from "./table.js";
import { wording } from "./wording.js";

const audit: Auditing<Table, Grid> = {
  hasOneSolution: true,
  cues: (puzzle, table) => ({
    cells_filled: puzzle.toNumbers(table).filter(Boolean).length,
    false_clue: Number(puzzle.falseClue(puzzle.unapplied(table), puzzle.rowsOf(table)) !== undefined),
  }),
};

export const grid: Kind<Table, Grid> = {
  name: "grid",
  recognizes: (text) => /\|\|[^|:]+:.*\|\|/.test(text),
  sizing,
  search: {
    kernelId: KindId.Grid,
    effortLevels: [6, 10, 30, 120],
    parse: (text) => new Grid(parseProblem(text)),
    reader,
    claims,
    wording,
    layouts,
    audit,
    prove: proveGrid,
    drawing,
    batchLayout({ problem }) {
      if (problem === undefined)
        throw badOption("problem", "is needed, since a grid's states do not show its clues");
      const puzzle = new Grid(parseProblem(problem));
      if (puzzle.unsearchable) throw badOption("problem", puzzle.unsearchable);
      return byteLayout(puzzle.text, puzzle.start.cells.length);
    },
  },
};
