/**
 * Reads the claims in reasoning about a grid. Each line is a move of ours, some rows of a table, or prose. Rows that
 * follow each other make one state. Prose is cut into sentences, clauses and phrases, and a phrase is a claim only if
 * it ties values together, or denies that, with no word that compares, hedges or plans.
 */

import type { Claiming, Statement } from "../../claims.js";
import { NOT_MADE } from "../../phrases.js";
import { Plain } from "../../plain.js";
import type { Grid } from "../puzzle.js";
import type { Table } from "../table.js";
import { type Link, meaning } from "./facts.js";
import { forEachLine, type Line } from "./lines.js";
import { offersChoice, readProse } from "./prose.js";
import { breaksRule, remaining } from "./rules.js";
import { joinRows, type Row, readRows } from "./tables.js";
import { CASE, firm, isTrial } from "./words.js";

/** The header of a table, or the rule under it. */
const BORDER = /^[^\p{L}]*$|\|/u;
const BULLET = /^ *[-*•]/;
const ITEM = /^ *(?:[-*•]|##+ |\(?[a-d]\) |or$)/;
/** A numbered step that turns to a clue. */
const NEXT_CLUE = /^ *#+ (?:(?:from|by|using) )?clue\b/i;
const MOVE = /^ ?clue #+: \0+ = \0+(?:, \0+ = \0+)*/;
/** A line that fills one cell is a move, which `undo` can take back alone, and no row of a table. */
const LONE_MOVE = /^\0+ = \0+$/;

/** The placements of one move of ours are one claim. */
function joinMove(statements: Statement<Link>[], { masked }: Line): Statement<Link>[] {
  if (statements.length < 2) return statements;
  const end = MOVE.exec(masked)?.[0].length ?? 0;
  const parts = statements.filter((statement) => statement.end <= end);
  if (parts.length < 2) return statements;
  return [
    { ...parts[0], end, facts: parts.flatMap(({ facts }) => facts) },
    ...statements.slice(parts.length),
  ];
}

/** Takes the lines of plain text in turn. */
class LineReader {
  readonly found: Statement<Link>[] = [];
  private rows: Row[] = [];
  /** Whether the lines stand under a heading such as "Suppose that Ada is 7:". */
  private isSupposed = false;
  /** Whether they are the items under a heading such as "There are two options:". */
  private isOffered = false;
  /** What the last line of prose drew from an "if" in its later sentences. */
  private consequences: Statement<Link>[] = [];

  constructor(
    private readonly text: string,
    private readonly puzzle: Grid,
  ) {}

  add(line: Line): void {
    const { masked, mentions } = line;
    if (mentions.length === 0 && BORDER.test(masked)) {
      if (masked.trim() === "") this.endTable();
      return;
    }
    const isCase = CASE.test(masked);
    const rows =
      mentions.length > 0 && !isCase && !LONE_MOVE.test(masked) ? readRows(line, this.puzzle) : undefined;
    if (rows && !isTrial(masked)) this.addRows(rows, line.start);
    else this.addProse(line, isCase);
  }

  endTable(): void {
    if (this.rows.length === 0) return;
    const table = joinRows(this.rows, this.text, this.puzzle, this.isSupposed || this.isOffered);
    if (table) this.found.push(table);
    this.rows = [];
  }

  private addRows(rows: readonly Row[], start: number): void {
    if (this.text.startsWith("\n\n", start - 2) && this.rows.some(({ facts }) => facts.length > 0))
      this.endTable();
    for (const row of rows) {
      // A key that comes again starts another table.
      const isAgain = row.key !== undefined && this.rows.some(({ key }) => key === row.key);
      if (isAgain || this.rows.length >= this.puzzle.start.cells.length) this.endTable();
      row.start += start;
      row.end += start;
      this.rows.push(row);
    }
  }

  private addProse(line: Line, isCase: boolean): void {
    const { start, masked, mentions } = line;
    this.endTable();
    if (this.consequences.length > 0 && NEXT_CLUE.test(masked))
      for (const statement of this.consequences) statement.until ??= start;
    this.consequences = [];
    const isOpener = isCase || masked.trimEnd().endsWith(":");
    const isBullet = BULLET.test(masked);
    if (!isBullet) this.isSupposed &&= /^ ?(?:then|so|this|that|and)\b/i.test(masked);
    const isItem = this.isOffered && ITEM.test(masked);
    this.isOffered = isItem || (isOpener && offersChoice(masked.replace(/: ?$/, "")));
    if (mentions.length === 0 || masked.startsWith(NOT_MADE)) {
      if (isOpener) this.isSupposed = isCase || isTrial(firm(masked.slice(masked.lastIndexOf(". ") + 1)));
      return;
    }
    const [statements, staysSupposed] = readProse(line, this.isSupposed || isItem);
    if (isOpener || this.isSupposed || !isBullet) this.isSupposed = staysSupposed && !isItem;
    let isUnderIf = false;
    for (const statement of joinMove(statements, line)) {
      isUnderIf = statement.assumed && (isUnderIf || statement.until !== undefined);
      if (isUnderIf) this.consequences.push(statement);
      statement.start += start;
      statement.end += start;
      if (statement.until !== undefined) statement.until += start;
      this.found.push(statement);
    }
  }
}

/** The statements that add to the start, with their offsets in the model's own text. */
function inSource(found: Statement<Link>[], plain: Plain, puzzle: Grid, state: Table): Statement<Link>[] {
  return found
    .filter(({ facts }) => !facts.every((fact) => meaning.holds(puzzle, fact, state)))
    .map((statement) => {
      const { type, assumed, facts, valid, isWhole, until } = statement;
      const { start, end } = plain.sourceSpan(statement.start, statement.end);
      const last = until === undefined ? until : plain.sourceSpan(until - 1, until).end;
      return { start, end, type, assumed, facts, valid, isWhole, until: last };
    });
}

export const claims: Claiming<Table, Grid, Link> = {
  ...meaning,
  breaksRule,
  remaining,
  read(text, puzzle, start) {
    const plain = new Plain(text, true);
    const reader = new LineReader(plain.text, puzzle);
    forEachLine(plain.text, puzzle, (line) => reader.add(line));
    reader.endTable();
    return inSource(reader.found, plain, puzzle, start);
  },
};
