import { KindId } from "../../kernel/abi.js";
import { oneOf } from "../../options/parse.js";
import type { Kind } from "../kind.js";
import { spread } from "../lengths.js";
import { byteLayout } from "../values.js";
import { audit } from "./audit.js";
import { EMPTY, findCells, looksLikeCells } from "./board.js";
import { drawing } from "./drawing.js";
import { layouts } from "./layouts.js";
import { Sudoku } from "./puzzle.js";
import { reader } from "./reader.js";
import { wording } from "./wording.js";

const SIDES = [4, 6, 9];

/** By side and difficulty. The highest are out of reach, so digging goes on until no given can go. */
const BLANKS: Record<number, readonly number[]> = {
  4: [7, 9, 10, 11, 12],
  6: [16, 19, 22, 24, 36],
  9: [36, 45, 48, 53, 81],
};

export const sudoku: Kind<string, Sudoku> = {
  name: "sudoku",
  kernelId: KindId.Sudoku,
  effortLevels: [4, 5, 9, 21],

  claims(text) {
    if (looksLikeCells(text)) return true;
    const cells = findCells(text);
    if (cells === undefined) return false;
    if (cells.length === 81 || /[._*|\n]/.test(text)) return true;
    // What is left could be a hand: one with numbers of several digits, or sixteen small cards.
    return !/\d\d|-\d/.test(text) && (cells.length > 16 || /0|\[\s*\[/.test(text));
  },

  parse: (text) => new Sudoku(text),

  reader,
  wording,
  layouts,
  audit,
  drawing,

  shape({ size }, difficulty) {
    const side = oneOf("size", size, SIDES) ?? 9;
    return { sizes: [side, BLANKS[side][difficulty - 1]], textBytes: side * side };
  },

  lengths(options, difficulty) {
    const longest = this.shape(options, difficulty);
    const [side, blanks] = longest.sizes;
    // With fewer blanks, a wrong digit would show at once, and `label` would find no dead end.
    const shorter = spread(BLANKS[side][0], Math.min(blanks, BLANKS[side][3] + 1)).slice(0, -1);
    return [...shorter.map((count) => ({ ...longest, sizes: [side, count] })), longest];
  },

  batchLayout({ problem, size }) {
    const side = oneOf("size", size, SIDES) ?? 9;
    const { text } = new Sudoku(problem ?? EMPTY.repeat(side * side));
    return byteLayout(text, text.length);
  },
};
