/** Reads a move: `clue 3: Guy = 11, vertigo = 9`, or `Guy = 11` to fill one cell. */
import type { MoveReading } from "../../kind.js";
import { categoryOf } from "../condition.js";
import type { Grid, Placement } from "../puzzle.js";
import { NONE, type Table } from "../table.js";
import { findMentions, type Mention } from "./mentions.js";
import { wordsOf } from "./page.js";

const CLUE =
  /^(?:(?:apply(?:ing)?|use|using|by) )?clue #?(\d+) ?(?:(?:\([^()]*\) ?)?(?::|->|[-—] )|$|(?=[(.]))/i;
const NOTHING = /^ ?\(?(?:nothing(?: new)?|none|no change)\b\)?/i;
const JOIN = /^["']? ?(?:=|->|:) ?["']?$/;
const SEPARATOR = /^["']? ?(?:[,;]|,? and) ?["']?$/;
/** Matches a further placement that names a value or a row that the grid does not have. */
const UNKNOWN_PLACEMENT = /^[,;]? (?!because|since|as |so |leav)[^=,;()]{1,40}=/i;
const UNITS = ["am", "pm", "kg", "cm", "m", "min", "point", "year", "old"];

/** Blanks what may stand beside the first cell of a row: `floor 3`, `5 minutes`, `9:00`. */
function withoutUnits(text: string, puzzle: Grid): string {
  const units = [...UNITS, ...wordsOf(puzzle.problem.categories[0].name)];
  return text.replace(/ ?\p{L}+|:00/gu, (word) =>
    word === ":00" || units.includes(wordsOf(word)[0]) ? "" : word,
  );
}

/** The row may be on either side. When values share a name, the one that the clue names is preferred. */
function placementOf(left: Mention, right: Mention, named: readonly number[]): Placement | undefined {
  const isRow = (value: number): boolean => categoryOf(value) === 0;
  const [subject, place] = right.values.some(isRow) ? [left, right] : [right, left];
  const value =
    subject.values.find((one) => named.includes(one)) ?? subject.values.find((one) => !isRow(one));
  const row = place.values.find(isRow);
  return value === undefined || row === undefined ? undefined : [value, row];
}

/** Takes in the category that may follow a name, as in `red (hat)`, and keeps only its value. */
function withCategory(mention: Mention, text: string, { problem }: Grid): Mention {
  for (const value of mention.values.length > 1 ? mention.values : []) {
    const label = ` (${problem.categories[categoryOf(value)].name})`.toLowerCase();
    const end = mention.end + label.length;
    if (text.slice(mention.end, end).toLowerCase() === label) return { ...mention, end, values: [value] };
  }
  return mention;
}

function readPlacements(
  text: string,
  puzzle: Grid,
  named: readonly number[],
): { placements: (Placement | undefined)[]; rest: string } {
  const mentions = findMentions(text, puzzle).map((mention) => withCategory(mention, text, puzzle));
  const placements: (Placement | undefined)[] = [];
  const gap = (from: number, to: number): string => withoutUnits(text.slice(from, to), puzzle);
  let end = 0;
  for (let index = 0; index + 1 < mentions.length; index += 2) {
    const [left, right] = [mentions[index], mentions[index + 1]];
    const follows = (index === 0 ? /^[ "']*$/ : SEPARATOR).test(gap(end, left.start));
    if (!follows || !JOIN.test(gap(left.end, right.start))) break;
    placements.push(placementOf(left, right, named));
    end = right.end;
  }
  if (end === 0) return { placements, rest: text.replace(NOTHING, "") };
  const [after = ""] = /^(?::00)?(?: ?\p{L}+){0,2}/u.exec(text.slice(end)) ?? [];
  return {
    placements,
    rest: (withoutUnits(after, puzzle) + text.slice(end + after.length)).replace(/^["']/, ""),
  };
}

export function readMove(line: string, puzzle: Grid, table: Table): MoveReading<Table> | undefined {
  const head = CLUE.exec(line);
  if (!head && !/=|->/.test(line)) return undefined;
  const clue = head ? Number(head[1]) - 1 : undefined;
  const named = clue === undefined ? [] : puzzle.named[clue];
  const { placements, rest } = readPlacements(line.slice(head?.[0].length ?? 0), puzzle, named ?? []);
  // `Guy = vertigo` is a remark on the way to a move.
  if (!head && !placements[0]) return undefined;
  if (UNKNOWN_PLACEMENT.test(rest) && (head || /^[,;]/.test(rest)))
    return { rest: "", fault: "invalid_move" };
  if (!named || (clue !== undefined && table.applied.includes(clue))) return { rest, fault: "invalid_move" };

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
