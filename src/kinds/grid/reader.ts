import type { Candidate, MoveReading, Reader } from "../kind.js";
import { categoryOf } from "./condition.js";
import { findMentions } from "./mentions.js";
import type { Grid, Placement } from "./puzzle.js";
import { NONE, type Table, withApplied } from "./table.js";
import { type Cells, findTables } from "./tables.js";

/** `Applied clues: [1, 2]`, `clue 3`, or the end of a state's own text. */
const APPLIED =
  /["']?\b(?:applied[ _]clues?|clues?(?:[ _](?:applied|used))?)["']?(?: ?[:=]| are| is)? ?(?:\[[\d\s,"']*\]|none\b|#?\d+(?:(?:,? and |, ?| )\d+)*)|(?<=;.{1,400}) \|(?: \d+)+ ?$/gim;
const CLUE = /^(?:(?:apply|using|by) )?clue #?(\d+) ?(?::|$|(?=[(.]))/i;
const JOIN = /^["']? ?(?:=|->|:) ?["'$]?$/;
const BETWEEN_PLACEMENTS = /^(?::00)?(?: ?\p{L}+)?["']? ?(?:[,;]|,? and) ?["']?$/u;

function sameCells(first: Cells, second: Cells): boolean {
  return first.every((value, cell) => value === second[cell]);
}

/** The state that a table stands for when the reply does not list all its clues. */
function inferred(cells: Cells, listed: number[] | undefined, puzzle: Grid, known: readonly Table[]): Table {
  // The shown states come as the dead child, the state and the parent, and the earliest wins.
  const shown = known.findLast((table) => sameCells(table.cells, cells));
  const exact = listed && { cells, applied: listed };
  const follows = (table: Table): boolean => known.some((from) => (puzzle.distance(from, table) ?? 2) <= 1);
  if (exact && (listed.length !== 1 || follows(exact))) return exact;
  if (shown && !listed) return shown;
  const onward = known.flatMap((from) =>
    [...(listed ?? puzzle.unapplied(from)).map((clue) => [clue]), []].map((more) => ({
      from,
      table: { cells, applied: withApplied(from.applied, more) },
    })),
  );
  const steps = onward
    .filter(({ from, table }) => puzzle.distance(from, table) === 1)
    .map(({ table }) => table);
  // A step from the state comes before one from the dead child, which has more clues.
  const fewest = steps.toSorted((a, b) => a.applied.length - b.applied.length);
  const base = known.length > 1 ? known[known.length - 2] : known[0];
  return (
    fewest.find((table) => !puzzle.fault(table)) ??
    fewest[0] ?? { cells, applied: withApplied(base.applied, listed ?? []) }
  );
}

function findStates(text: string, puzzle: Grid, known: readonly Table[]): Candidate<Table>[] {
  const lists = [...text.matchAll(APPLIED)];
  const blanked = text.replace(APPLIED, (list) => " ".repeat(list.length));
  const tables = findTables(blanked, puzzle);
  // Only the first and the last can be graded, and a few more show a hedge.
  return [...tables.slice(0, 4), ...tables.slice(4).slice(-1)].map((candidate) => {
    if (candidate.fault) return candidate;
    const { start, end } = candidate;
    const isBeside = (from: number, to: number): boolean =>
      from >= to || /^[^\p{L}\p{N}]*(?:\w+\W*)?$/u.test(blanked.slice(from, Math.min(to, from + 200)));
    const after = lists.find(({ index }) => index > start && isBeside(end, index));
    const list = after ?? lists.findLast(({ index }) => index < start && start - index < 200);
    const listed =
      list &&
      withApplied(
        [],
        (list[0].match(/\d+/g) ?? []).map((number) => Number(number) - 1),
      );
    const place = { ...candidate, end: Math.max(end, after ? after.index + after[0].length : 0) };
    if (listed?.some((clue) => !puzzle.named[clue]))
      return { ...place, value: undefined, fault: "invalid_move" };
    return { ...place, value: inferred(candidate.value, listed, puzzle, known) };
  });
}

/** Reads `Guy = 11, vertigo = 9`, or with the row first, from the start of a text. */
function readPlacements(text: string, puzzle: Grid): { placements: (Placement | undefined)[]; end: number } {
  const mentions = findMentions(text, puzzle);
  const placements: (Placement | undefined)[] = [];
  let end = 0;
  for (let index = 0; index + 1 < mentions.length; index += 2) {
    const [left, right] = [mentions[index], mentions[index + 1]];
    const gap = text.slice(end, left.start);
    if (
      !(end === 0 ? /^[ "'$]*$/ : BETWEEN_PLACEMENTS).test(gap) ||
      !JOIN.test(text.slice(left.end, right.start))
    )
      break;
    const isRow = (value: number): boolean => categoryOf(value) === 0;
    const [subject, place] = right.values.some(isRow) ? [left, right] : [right, left];
    const [value, row] = [subject.values.find((one) => !isRow(one)), place.values.find(isRow)];
    placements.push(value === undefined || row === undefined ? undefined : [value, row]);
    end = right.end;
  }
  return { placements, end };
}

function readMove(line: string, puzzle: Grid, table: Table): MoveReading<Table> | undefined {
  const head = CLUE.exec(line);
  if (!head && !/=|->/.test(line)) return undefined;
  const body = line.slice(head?.[0].length ?? 0);
  const { placements, end } = readPlacements(body, puzzle);
  if (!head && placements.length === 0) return undefined;
  const rest = body
    .slice(end)
    .replace(end > 0 ? /^(?::00)?["']?/ : /^ ?(?:nothing(?: new)?|none|no change)\b/i, "");
  // What is left names a value that the grid does not have.
  if (/^(?:[,;]|(?<=^) )[^=,;()]{1,40}=/.test(rest) && head) return { rest: "", fault: "invalid_move" };

  const clue = head ? Number(head[1]) - 1 : undefined;
  if (clue !== undefined && (!puzzle.named[clue] || table.applied.includes(clue)))
    return { rest, fault: "invalid_move" };
  let next = puzzle.play(table, clue, []).state;
  for (const placement of placements) {
    const held = placement && next.cells[puzzle.cellOf(placement)];
    // To repeat where a value already stands does no harm.
    if (!placement || (held !== NONE && held !== placement[0])) return { rest, fault: "invalid_move" };
    next = puzzle.play(next, undefined, [placement]).state;
  }
  const moves = puzzle.distance(table, next) ?? 0;
  return moves === 1 ? { rest, state: next } : { rest, fault: moves > 1 ? "multiple_moves" : "invalid_move" };
}

export const reader: Reader<Table, Grid> = {
  shortfall: "incomplete",
  span: ({ start }) => 500 + 80 * start.cells.length,
  solutions: (text, puzzle) =>
    findTables(text, puzzle).map((candidate) =>
      candidate.fault
        ? candidate
        : { ...candidate, value: { cells: candidate.value, applied: puzzle.allClues } },
    ),
  states: findStates,
  move: readMove,
};
