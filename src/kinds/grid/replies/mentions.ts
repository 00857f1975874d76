/** Finds a grid's values in a model's text, in any letter case, and its numbers however many zeros they end in. */
import { plainText } from "../../markup.js";
import { valueAt } from "../condition.js";
import { spellingKey } from "../decimal.js";
import type { Grid } from "../puzzle.js";

export interface Mention {
  start: number;
  end: number;
  /** More than one where two categories share a name. */
  values: number[];
}

const WORD = /[\p{L}\p{N}]/u;
/** A number, with the commas of thousands; a word; or any other one character. */
const PIECE = /\d{1,3}(?:,\d{3}){1,3}(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?|\p{L}+|[^\s]/gu;

interface Branch {
  values: number[];
  next: Map<string, Branch>;
}

const branchesOf = new WeakMap<Grid, Branch>();

function isNumber(piece: string): boolean {
  return piece[0] >= "0" && piece[0] <= "9";
}

function keyOf(piece: string): string {
  return piece.length > 1 && isNumber(piece) ? spellingKey(piece.replaceAll(",", "")) : piece.toLowerCase();
}

/** Takes the markup out of a reply, but not the dollar signs of a grid whose values have them. */
export function plainFor(text: string, { problem }: Grid): string {
  const hasDollars = (): boolean => problem.categories.some(({ values }) => values.join().includes("$"));
  return plainText(text, text.includes("$") && hasDollars());
}

/** The values as a tree of their pieces, so that one pass finds the longest at each place. */
function treeOf(puzzle: Grid): Branch {
  const known = branchesOf.get(puzzle);
  if (known) return known;
  const root: Branch = { values: [], next: new Map() };
  // A reply loses its markup and typography before it is read, so the values must too. `$5` may be written `5`.
  for (const keepsDollars of [true, false]) {
    for (const [category, { values }] of puzzle.problem.categories.entries()) {
      for (const [position, name] of values.entries()) {
        if (!keepsDollars && !name.includes("$")) continue;
        let branch = root;
        for (const key of (plainText(name, keepsDollars).match(PIECE) ?? []).map(keyOf)) {
          if (!branch.next.has(key)) branch.next.set(key, { values: [], next: new Map() });
          branch = branch.next.get(key) as Branch;
        }
        branch.values.push(valueAt(category, position));
      }
    }
  }
  branchesOf.set(puzzle, root);
  return root;
}

function* piecesOf(text: string, root: Branch): Iterable<{ key: string; start: number; end: number }> {
  for (const { 0: piece, index: start } of text.matchAll(PIECE)) {
    if (piece.length === 1 || !piece.includes(",") || root.next.has(keyOf(piece))) {
      yield { key: keyOf(piece), start, end: start + piece.length };
      continue;
    }
    // `9,100` is two cells unless 9100 is a value.
    for (const part of piece.matchAll(/[\d.]+|,/g)) {
      yield { key: keyOf(part[0]), start: start + part.index, end: start + part.index + part[0].length };
    }
  }
}

export function findMentions(text: string, puzzle: Grid): Mention[] {
  const root = treeOf(puzzle);
  const pieces = [...piecesOf(text, root)];
  const mentions: Mention[] = [];
  for (let first = 0; first < pieces.length; first++) {
    let found: Mention | undefined;
    let branch = root.next.get(pieces[first].key);
    const { start, key } = pieces[first];
    // A number may have its unit after it, but is no value at the end of a word.
    if (isNumber(key) && WORD.test(text[start - 1] ?? "")) continue;
    for (let last = first; branch; branch = branch.next.get(pieces[++last]?.key)) {
      if (branch.values.length === 0) continue;
      found = { start, end: pieces[last].end, values: branch.values };
      first = last;
    }
    if (found) mentions.push(found);
  }
  return mentions;
}
