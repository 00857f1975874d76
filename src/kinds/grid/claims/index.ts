/**
 * Reads the claims in reasoning about a grid. Each line is a move of ours, some rows of a table, or prose. Rows that
 * follow each other make one state. Prose is cut into sentences, clauses and phrases, and a phrase is a claim only if
 * it ties values together, or denies that, with no word that compares, hedges or plans.
 */
import type { Claiming, Statement } from "../../claims.js";
import type { Span } from "../../kind.js";
import { Plain } from "../../plain.js";
import type { Grid } from "../puzzle.js";
import type { Table } from "../table.js";
import { type Link, meaning } from "./facts.js";
import { type Line, readLines } from "./lines.js";
import { offersChoice, readProse } from "./prose.js";
import { breaksRule, remaining } from "./rules.js";
import { joinRows, type Row, readRows } from "./tables.js";
import { CASE, firm, isTrial } from "./words.js";

/** The header of a table, or the rule under it. */
const BORDER = /^[^\p{L}]*$|\|/u;
const BULLET = /^ *[-*•]/;
const ITEM = /^ *(?:[-*•]|##+ |\(?[a-d]\) |or$)/;
const MOVE = /^ ?clue #+: \0+ = \0+(?:, \0+ = \0+)*/;
/** A line that fills one cell is a move, which `undo` can take back alone, and no row of a table. */
const LONE_MOVE = /^\0+ = \0+$/;
/** A proof of ours names a move that it does not make. */
const NOT_MADE = "Next would come ";

function shifted<Stretch extends Span>(span: Stretch, by: number): Stretch {
  span.start += by;
  span.end += by;
  return span;
}

/** The placements of one move of ours are one claim. */
function joinMove(statements: Statement<Link>[], { masked }: Line): Statement<Link>[] {
  const end = MOVE.exec(masked)?.[0].length ?? 0;
  const parts = statements.filter((statement) => statement.end <= end);
  if (parts.length < 2) return statements;
  return [
    { ...parts[0], end, facts: parts.flatMap(({ facts }) => facts) },
    ...statements.slice(parts.length),
  ];
}

function* readPlain(text: string, puzzle: Grid): Iterable<Statement<Link>> {
  let rows: Row[] = [];
  /** Whether the lines stand under a heading such as "Suppose that Ada is 7:". */
  let isSupposed = false;
  /** Whether they are the items under a heading such as "There are two options:". */
  let isOffered = false;
  function* flush(): Iterable<Statement<Link>> {
    const table = rows.length > 0 && joinRows(rows, text, puzzle, isSupposed || isOffered);
    if (table) yield table;
    rows = [];
  }
  for (const line of readLines(text, puzzle)) {
    const { start, masked, mentions } = line;
    if (mentions.length === 0 && BORDER.test(masked)) {
      if (masked.trim() === "") yield* flush();
      continue;
    }
    const isOpener = masked.trimEnd().endsWith(":") || CASE.test(masked);
    const found = mentions.length > 0 && !LONE_MOVE.test(masked) ? readRows(line, puzzle) : undefined;
    if (found && !CASE.test(masked) && !isTrial(masked)) {
      if (text.startsWith("\n\n", start - 2) && rows.some(({ facts }) => facts.length > 0)) yield* flush();
      for (const row of found) {
        // A key that comes again starts another table.
        const isAgain = row.key !== undefined && rows.some(({ key }) => key === row.key);
        if (isAgain || rows.length >= puzzle.start.cells.length) yield* flush();
        rows.push(shifted(row, start));
      }
      continue;
    }
    yield* flush();
    if (!BULLET.test(masked)) isSupposed &&= /^ ?(?:then|so|this|that|and)\b/i.test(masked);
    const isItem: boolean = isOffered && ITEM.test(masked);
    isOffered = isItem || (isOpener && offersChoice(masked.replace(/: ?$/, "")));
    if (mentions.length === 0 || masked.startsWith(NOT_MADE)) {
      if (isOpener)
        isSupposed = CASE.test(masked) || isTrial(firm(masked.slice(masked.lastIndexOf(". ") + 1)));
      continue;
    }
    const [statements, staysSupposed] = readProse(line, isSupposed || isItem);
    if (isOpener || isSupposed || !BULLET.test(masked)) isSupposed = staysSupposed && !isItem;
    for (const statement of joinMove(statements, line)) {
      if (statement.until !== undefined) statement.until += start;
      yield shifted(statement, start);
    }
  }
  yield* flush();
}

export const claims: Claiming<Table, Grid, Link> = {
  ...meaning,
  breaksRule,
  remaining,
  *read(text, puzzle, start) {
    const plain = new Plain(text, true);
    for (const statement of readPlain(plain.text, puzzle)) {
      if (statement.facts.every((fact) => meaning.holds(puzzle, fact, start))) continue;
      const { until } = statement;
      if (until !== undefined) statement.until = plain.sourceSpan(until - 1, until).end;
      yield Object.assign(statement, plain.sourceSpan(statement.start, statement.end));
    }
  },
};
