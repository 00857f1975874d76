/** Finds what a sentence names: cells, rows, columns, positions along one of those, and runs of digits. */
import type { Span } from "../../kind.js";
import { type CellName, type Coordinate, type Notation, ordinal } from "./draft.js";

interface Named extends Span {
  /** The words since the mention before, in lower case and without quotation marks or articles. */
  lead: string;
}
export interface Cell extends Named, CellName {
  kind: "cell";
  /** Whether it is "row 1, column 2", whose second half could also begin a clause about the whole column. */
  isLoose?: boolean;
}
export interface Line extends Named {
  kind: "row" | "column" | "position";
  at: Coordinate;
}
export interface Run extends Named {
  kind: "run";
  /** An empty cell is 0. */
  digits: number[];
  /** Whether "and", "or" or a slash joins them, so that they cannot be a row. */
  isList: boolean;
}
export type Mention = Cell | Line | Run;

export const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth".split(" ");
const VALUE = String.raw`["']?[\d_](?![\w^]|\.\d)["']?`;
const MENTION = new RegExp(
  [
    String.raw`\br_?\{?(\d)\}?,? ?c_?\{?(\d)(?:\}|\b)`,
    String.raw`[([](\d), ?(\d)[)\]]`,
    String.raw`\b(?:cell|position) ?(\d),(\d)\b(?!,\d)`,
    String.raw`(?:\b[a-z]{1,8})?\[(\d)\] ?\[(\d)\]`,
    String.raw`\b(row|col(?:umn)?|pos(?:ition)?|r(?=\d)|c(?=\d)) ?(\d)\b`,
    String.raw`\b(${ORDINALS.join("|")}|[1-9](?:st|nd|rd|th)|last|top|bottom|(?:left|right)most)(?<!(?:to|second)[ -]\w+) (row|column|cell|position|spot|element|entry|square)\b`,
    String.raw`(?=["'\d_])(?<![\w.])(?:${VALUE}(?:(?:,? (?:n?or|and) | ?[,/|&] ?| )${VALUE}){0,12}|[\d_]{4,9}\b)`,
  ].join("|"),
  "gi",
);

/** The notations of the first alternatives of `MENTION`, which have two groups each. */
const CELL_NOTATIONS: readonly Notation[] = ["short", "pair", "pair", "index"];

const FILLER = /["[\]]|\b(?:the|an?)\b/g;
const CELL_WORD = /(?:^| )(?:cell|position|square)(?: at| in)?$/;
/** A pair after one of these words is no cell. */
const NOT_A_CELL =
  /\b(?:box|block|(?:sub-?)?grid|rows?|columns?|numbers|digits|values|candidates|missing|pair)$/;
const ROW_THEN_COLUMN = /^(?:,|'s|,? at)?$/;
const PART_OF_LINE = /^(?:of|in)$/;

/** The words of a stretch of text, in the form that the patterns of claims expect. */
function wordsOf(text: string): string {
  if (text.length < 4 && !/[a"[\]]/i.test(text)) return text.trim().toLowerCase();
  const words = text.toLowerCase().replace(FILLER, "");
  return (words.includes("  ") ? words.replace(/ {2,}/g, " ") : words).trim();
}

function ordinalNumber(word: string, side: number): number {
  if (/^(?:last|bottom|right)/.test(word)) return side;
  return Number.parseInt(word, 10) || ORDINALS.indexOf(word) + 1 || 1;
}

function lineKind(noun: string): Line["kind"] {
  if (/^r/i.test(noun)) return "row";
  return /^c(?!e)/i.test(noun) ? "column" : "position";
}

/** The cell where a row or a column meets a line across it, or a position along it. */
export function crossing(line: Line, other: Line): CellName | undefined {
  if (line.kind === "position" || line.kind === other.kind) return undefined;
  return line.kind === "row" ? { row: line.at, column: other.at } : { row: other.at, column: line.at };
}

export function isLine(mention: Mention | undefined): mention is Line {
  return mention !== undefined && "at" in mention;
}

function joined(first: Mention | undefined, second: Mention): Cell | undefined {
  if (!isLine(first) || !isLine(second)) return undefined;
  const isPart = PART_OF_LINE.test(second.lead);
  if (!isPart && !ROW_THEN_COLUMN.test(second.lead)) return undefined;
  const name = isPart ? crossing(second, first) : crossing(first, second);
  const isLoose = second.lead === ",";
  return name && { kind: "cell", start: first.start, end: second.end, lead: first.lead, isLoose, ...name };
}

function mentionAt(match: RegExpExecArray, lead: string, side: number): Mention {
  const { 0: text, 9: noun, 10: number, 11: rank, 12: rankedNoun, index: start } = match;
  const end = start + text.length;
  if (noun) return { kind: lineKind(noun), start, end, lead, at: { number: +number, notation: "named" } };
  if (rank) {
    const at = ordinal(ordinalNumber(rank.toLowerCase(), side));
    return { kind: lineKind(rankedNoun), start, end, lead, at };
  }
  for (let which = 0; which < CELL_NOTATIONS.length; which++) {
    const notation = CELL_NOTATIONS[which];
    if (match[2 * which + 1] === undefined || (notation === "pair" && NOT_A_CELL.test(lead))) continue;
    const row = { number: +match[2 * which + 1], notation };
    return { kind: "cell", start, end, lead, row, column: { number: +match[2 * which + 2], notation } };
  }
  const digits: number[] = [];
  for (const sign of text) if (sign === "_" || (sign >= "0" && sign <= "9")) digits.push(Number(sign) || 0);
  return { kind: "run", start, end, lead, digits, isList: text.length > 1 && /[a-z/]/i.test(text) };
}

/** Offsets count from the start of the sentence. */
export function findMentions(sentence: string, side: number): Mention[] {
  const mentions: Mention[] = [];
  let end = 0;
  MENTION.lastIndex = 0;
  for (let match = MENTION.exec(sentence); match; match = MENTION.exec(sentence)) {
    const mention = mentionAt(match, wordsOf(sentence.slice(end, match.index)), side);
    const cell = joined(mentions.at(-1), mention);
    if (cell) mentions.pop();
    const found = cell ?? mention;
    if (found.kind === "cell") found.lead = found.lead.replace(CELL_WORD, "");
    mentions.push(found);
    end = mention.end;
  }
  return mentions;
}
