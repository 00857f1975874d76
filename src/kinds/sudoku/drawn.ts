/** Reads Sudokus drawn over several lines. Other records between them pass through. */

import { quote } from "../../errors.js";
import { errorLine, type Framed, type LineFramer } from "../framer.js";
import { cellsOf, gridRow, isRule } from "./drawn-row.js";

/** A line with fewer cells than the smallest whole Sudoku can only be meant as a row. */
const SMALLEST_BOARD = 16;

function isTitle(text: string): boolean {
  return !text.startsWith("{") && /\p{L}{3}/u.test(text);
}

export class GridFramer implements LineFramer {
  readonly done: Framed[] = [];
  private lines: { cells: string; line: number }[] = [];
  private side: number | undefined;
  private hasGaps = false;
  /** Where the grids that follow each other with nothing between them began. */
  private runStart: number | undefined;
  private fault: string | undefined;
  /** Dropped when a grid follows it, as "Grid 01" is; otherwise it gets an answer like any other line. */
  private title: Framed | undefined;

  add(text: string, line: number): void {
    const row = gridRow(text);
    if (text === "") this.addGap();
    else if (row && !(isRule(text) && /[+\u2500-\u257f]/.test(text))) this.addRow(row, text, line);
    else if (isRule(text)) return;
    else if (this.isSpoiledRow(text)) this.addRow(undefined, text, line);
    else this.addOther(text, line);
    if (this.lines.length === 0 && !row) this.runStart = undefined;
  }

  end(): void {
    this.finishGrid();
    if (this.title) this.done.push(this.title);
    this.title = undefined;
  }

  /** A line of nothing but dashes is a row only in a grid that writes its empty cells so. */
  private rows(): { cells: string; line: number }[] {
    const mixed = this.lines.filter(({ cells }) => /[^-]/.test(cells));
    return mixed.some(({ cells }) => cells.includes("-")) ? this.lines : mixed;
  }

  /** Blank lines may part the bands of a grid, or all its rows. Anywhere else, one shows that rows are missing. */
  private addGap(): void {
    const rows = this.rows().length;
    if (rows === 1 || rows === (this.side === 9 ? 3 : 2)) this.hasGaps = true;
    if (!this.hasGaps) this.finishGrid();
  }

  private isSpoiledRow(text: string): boolean {
    const cells = cellsOf(text)?.length ?? SMALLEST_BOARD;
    if (cells >= SMALLEST_BOARD || isTitle(text) || text.startsWith("{")) return false;
    // Between grids, a line of up to six numbers is a hand.
    return this.rows().length > 0 || cells > 7;
  }

  /** A spoiled row still counts, so that the grids after it start on the right line. */
  private addRow(cells: string | undefined, text: string, line: number): void {
    const dashes = cells !== undefined && !/[^-]/.test(cells);
    if (dashes && (this.lines.length > SMALLEST_BOARD || cells.length !== (this.side ?? cells.length)))
      return;
    if (!dashes) {
      this.title = undefined;
      this.side ??= cells?.length;
      if (!cells || cells.length !== this.side)
        this.fault ??= `line ${line} is not a row of it: ${quote(text)}`;
    }
    if (!dashes) this.runStart ??= line;
    this.lines.push({ cells: cells ?? "?", line });
    if (this.rows().length >= (this.side ?? 9)) this.finishGrid();
  }

  private addOther(text: string, line: number): void {
    const titleAbove = this.title !== undefined && isTitle(text);
    if (!titleAbove) this.end();
    if (isTitle(text)) this.title ??= { line, text };
    else this.done.push({ line, text });
  }

  private whyShort(rows: number, line: number): string {
    const { runStart = line, side } = this;
    const doubt = runStart < line ? `, so the grids from line ${runStart} on may have the wrong rows` : "";
    return `has ${rows} of ${side} rows${doubt}`;
  }

  private finishGrid(): void {
    const rows = this.rows();
    if (rows.length > 0) {
      if (rows.length !== this.side) this.fault ??= this.whyShort(rows.length, rows[0].line);
      const problem = rows.map(({ cells }) => cells.replace(/[^1-9]/g, ".")).join("");
      const text = this.fault ? errorLine("grid", this.fault) : JSON.stringify({ kind: "sudoku", problem });
      this.done.push({ line: rows[0].line, text });
    }
    this.lines = [];
    this.side = undefined;
    this.hasGaps = false;
    this.fault = undefined;
  }
}
