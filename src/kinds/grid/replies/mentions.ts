/** Finds a grid's values in a model's text, in any letter case, and its numbers however many zeros they end in. */

import type { Span } from "../../kind.js";
import { plainText } from "../../markup.js";
import { codesOf } from "../../scanning.js";
import { isDigit, ZERO } from "../../values.js";
import { spellingKey, valueAt } from "../condition.js";
import type { Grid } from "../puzzle.js";

export interface Mention extends Span {
  /** More than one where two categories share a name. */
  values: number[];
}

const WORD = /[\p{L}\p{N}]/u;
/** A number, with the commas of thousands; a word; or any other one character. */
const TOKEN = /\d{1,3}(?:,\d{3}){1,3}(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?|\p{L}+|[^\s]/gu;

const ONE_WORD = /^[a-zA-Z]+$/;
/** A number that has other spellings. */
const RESPELLED = /^0.|[.,]/;

interface TrieNode {
  values: number[];
  next: Map<string, TrieNode>;
}

/** The values as a trie of their tokens, so that one pass finds the longest at each place. */
interface Lexicon {
  root: TrieNode;
  /** By the hash of a token, whether some value may have it. */
  hashes: Uint8Array;
}

const HASH_MASK = 1023;
const LOWER_CASE = 32;
const NEXT_TOKEN = new RegExp(TOKEN.source, "uy");
const [SPACING, SIGN, DIGIT, LETTER, OTHER] = [0, 1, 2, 3, 4];
/** What each ASCII character is to `TOKEN`. */
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) =>
  [/\s/, /[\W_]/, /\d/, /[a-z]/i].findIndex((pattern) => pattern.test(String.fromCharCode(code))),
);

const lexicons = new WeakMap<Grid, Lexicon>();

function withCode(hash: number, code: number): number {
  return (31 * hash + (code | LOWER_CASE)) & HASH_MASK;
}

function hashOf(key: string): number {
  let hash = 0;
  for (let at = 0; at < key.length; at++) hash = withCode(hash, key.charCodeAt(at));
  return hash;
}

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

function lexiconOf(puzzle: Grid): Lexicon {
  const known = lexicons.get(puzzle);
  if (known) return known;
  const root: TrieNode = { values: [], next: new Map() };
  const lexicon = { root, hashes: new Uint8Array(HASH_MASK + 1) };
  // A reply loses its markup and typography before it is read, so the values must too. `$5` may be written `5`.
  for (const keepsDollars of [true, false]) {
    for (const [category, { values }] of puzzle.problem.categories.entries()) {
      for (const [position, name] of values.entries()) {
        if (!keepsDollars && !name.includes("$")) continue;
        let node = root;
        for (const key of ONE_WORD.test(name)
          ? [name.toLowerCase()]
          : (plainText(name, keepsDollars).match(TOKEN) ?? []).map(keyOf)) {
          lexicon.hashes[hashOf(key)] = 1;
          if (!node.next.has(key)) node.next.set(key, { values: [], next: new Map() });
          node = node.next.get(key) as TrieNode;
        }
        node.values.push(valueAt(category, position));
      }
    }
  }
  lexicons.set(puzzle, lexicon);
  return lexicon;
}

/**
 * The keys of the tokens that a value may have, and their starts and ends in pairs. One empty key stands for the other
 * tokens between them. This runs on every character of a reply, so it leaves only the rare ones to the pattern.
 */
class Tokens {
  readonly keys: string[] = [""];
  readonly bounds: number[] = [0, 0];

  constructor(
    private readonly text: string,
    private readonly lexicon: Lexicon,
  ) {
    const codes = codesOf(text);
    const { length } = text;
    const { hashes } = lexicon;
    for (let start = 0, end = 1; start < length; start = end++) {
      const type = codes[start] < 128 ? CLASSES[codes[start]] : OTHER;
      if (type === SPACING) continue;
      let hash = withCode(0, codes[start]);
      if (type !== SIGN)
        while (codes[end] < 128 && CLASSES[codes[end]] === type) hash = withCode(hash, codes[end++]);
      const isRare =
        type === DIGIT
          ? codes[start] === ZERO || (CLASSES[codes[end] & 127] === SIGN && isDigit(codes[end + 1]))
          : type === OTHER || (type === LETTER && codes[end] >= 128);
      if (isRare) end = this.addRare(start);
      else if (hashes[hash] === 1) this.add(text.slice(start, end).toLowerCase(), start, end);
      else if (this.keys[this.keys.length - 1] !== "") this.add("", start, end);
    }
  }

  private add(key: string, start: number, end: number): void {
    this.keys.push(key);
    this.bounds.push(start, end);
  }

  /** Gives where the token ends. */
  private addRare(start: number): number {
    NEXT_TOKEN.lastIndex = start;
    const token = NEXT_TOKEN.exec(this.text)?.[0];
    if (token === undefined) return start + 1;
    // `9,100` is two cells unless 9100 is a value.
    const isSplit = isNumber(token) && token.includes(",") && !this.lexicon.root.next.has(keyOf(token));
    let at = start;
    for (const part of isSplit ? token.split(/(,)/) : [token]) {
      this.add(keyOf(part), at, at + part.length);
      at += part.length;
    }
    return at;
  }
}

export function findMentions(text: string, puzzle: Grid): Mention[] {
  const lexicon = lexiconOf(puzzle);
  const { root } = lexicon;
  const { keys, bounds } = new Tokens(text, lexicon);
  const mentions: Mention[] = [];
  for (let first = 0; first < keys.length; first++) {
    let found: Mention | undefined;
    let node = root.next.get(keys[first]);
    const start = bounds[2 * first];
    // A number may have its unit after it, but is no value at the end of a word.
    if (!node || (isNumber(keys[first]) && start > 0 && WORD.test(text[start - 1]))) continue;
    for (let last = first; node; node = ++last < keys.length ? node.next.get(keys[last]) : undefined) {
      if (node.values.length === 0) continue;
      found = { start, end: bounds[2 * last + 1], values: node.values };
      first = last;
    }
    if (found) mentions.push(found);
  }
  return mentions;
}
