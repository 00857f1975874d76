/** Finds a grid's values in a model's text, in any letter case, and its numbers however many zeros they end in. */
import type { Span } from "../../kind.js";
import { plainText } from "../../markup.js";
import { spellingKey, valueAt } from "../condition.js";
import type { Grid } from "../puzzle.js";

export interface Mention extends Span {
  /** More than one where two categories share a name. */
  values: number[];
}

const WORD = /[\p{L}\p{N}]/u;
/** A number, with the commas of thousands; a word; or any other one character. */
const TOKEN = /\d{1,3}(?:,\d{3}){1,3}(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?|\p{L}+|[^\s]/gu;

/** A number that has other spellings. */
const RESPELLED = /^0.|[.,]/;

interface TrieNode {
  values: number[];
  next: Map<string, TrieNode>;
}

const tries = new WeakMap<Grid, TrieNode>();

function isNumber(token: string): boolean {
  return token[0] >= "0" && token[0] <= "9";
}

function keyOf(token: string): string {
  return isNumber(token) && RESPELLED.test(token)
    ? spellingKey(token.replaceAll(",", ""))
    : token.toLowerCase();
}

/** Takes the markup out of a reply, but not the dollar signs of a grid whose values have them. */
export function plainFor(text: string, { problem }: Grid): string {
  const hasDollars = (): boolean => problem.categories.some(({ values }) => values.join().includes("$"));
  return plainText(text, text.includes("$") && hasDollars());
}

/** The values as a trie of their tokens, so that one pass finds the longest at each place. */
function trieOf(puzzle: Grid): TrieNode {
  const known = tries.get(puzzle);
  if (known) return known;
  const root: TrieNode = { values: [], next: new Map() };
  // A reply loses its markup and typography before it is read, so the values must too. `$5` may be written `5`.
  for (const keepsDollars of [true, false]) {
    for (const [category, { values }] of puzzle.problem.categories.entries()) {
      for (const [position, name] of values.entries()) {
        if (!keepsDollars && !name.includes("$")) continue;
        let node = root;
        for (const key of (plainText(name, keepsDollars).match(TOKEN) ?? []).map(keyOf)) {
          if (!node.next.has(key)) node.next.set(key, { values: [], next: new Map() });
          node = node.next.get(key) as TrieNode;
        }
        node.values.push(valueAt(category, position));
      }
    }
  }
  tries.set(puzzle, root);
  return root;
}

/** The tokens' keys, and their starts and ends in pairs. This runs on every word of a reply, so it makes no objects. */
function tokenize(text: string, root: TrieNode): { keys: string[]; bounds: number[] } {
  const keys: string[] = [];
  const bounds: number[] = [];
  let at = 0;
  const add = (token: string): void => {
    // Only white space lies between two tokens.
    while (text[at] !== token[0]) at++;
    keys.push(keyOf(token));
    bounds.push(at, at + token.length);
    at += token.length;
  };
  for (const token of text.match(TOKEN) ?? []) {
    // `9,100` is two cells unless 9100 is a value.
    if (isNumber(token) && token.includes(",") && !root.next.has(keyOf(token)))
      token.split(/(,)/).forEach(add);
    else add(token);
  }
  return { keys, bounds };
}

export function findMentions(text: string, puzzle: Grid): Mention[] {
  const root = trieOf(puzzle);
  const { keys, bounds } = tokenize(text, root);
  const mentions: Mention[] = [];
  for (let first = 0; first < keys.length; first++) {
    let found: Mention | undefined;
    let node = root.next.get(keys[first]);
    const start = bounds[2 * first];
    // A number may have its unit after it, but is no value at the end of a word.
    if (!node || (isNumber(keys[first]) && WORD.test(text[start - 1] ?? ""))) continue;
    for (let last = first; node; node = node.next.get(keys[++last])) {
      if (node.values.length === 0) continue;
      found = { start, end: bounds[2 * last + 1], values: node.values };
      first = last;
    }
    if (found) mentions.push(found);
  }
  return mentions;
}
