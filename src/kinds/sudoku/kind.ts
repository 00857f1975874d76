import { KindId } from "../../kernel/abi.js";
import { oneOf } from "../../options/check.js";
import type { Kind } from "../kind.js";
import { prove } from "../proof.js";
import { byteLayout } from "../values.js";
import { EMPTY, findCells, looksLikeCells } from "./board.js";
import { claims } from "./claims/index.js";
import { cues } from "./cues.js";
import { drawing } from "./drawing.js";
import { fromReasoningGym, layouts } from "./layouts.js";
import { SudokuDeducer } from "./proof.js";
import { Sudoku } from "./puzzle.js";
import { reader } from "./reader.js";
import { SIDES, sizing } from "./sizes.js";
import { wording } from "./wording.js";

export const sudoku: Kind<string, Sudoku> = {
  name: "sudoku",
  recognizes(text) {
    if (looksLikeCells(text)) return true;
    const cells = findCells(text);
    if (cells === undefined) return false;
    if (cells.length === 81 || /[._*|\n]/.test(text)) return true;
    // What is left could be a hand: one with numbers of several digits, or sixteen small cards.
    return !/\d\d|-\d/.test(text) && (cells.length > 16 || /0|\[\s*\[/.test(text));
  },
  sizing,
  fromReasoningGym,
  search: {
    kernelId: KindId.Sudoku,
    effortLevels: [4, 5, 9, 21],
    parse: (text) => new Sudoku(text),
    reader,
    wording,
    layouts,
    claims,
    audit: { hasOneSolution: true, cues },
    prove: (puzzle, state, maxChars, goal) => prove(new SudokuDeducer(puzzle, state), maxChars, goal),
    drawing,
    batchLayout({ problem, size }) {
      const side = oneOf("size", size, SIDES) ?? 9;
      const { text } = new Sudoku(problem ?? EMPTY.repeat(side * side));
      return byteLayout(text, text.length);
    },
  },
};
