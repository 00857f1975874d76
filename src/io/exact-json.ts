/**
 * Parses and writes JSON without rounding whole numbers past 2^53, which `JSON.parse` does on Node 20. lossless-json
 * would not do: it refuses the NaN and Infinity that Python writes, and loses the order of keys that are digits.
 */

import { skipString } from "../rows/columns.js";

/** This random prefix marks the tokens that `JSON.parse` would change. No input can contain it on purpose. */
const MARK = `~${Math.random().toString(36).slice(2)}${Math.random().toString(36).slice(2)}~`;
const MARKED_NUMBER = new RegExp(`"${MARK}([^"]*)"`, "g");
const MAY_CHANGE = /[:,[]\s*-?(?:\d{16}|NaN|Infinity)|"\d+"\s*:/;
const QUOTE_OR_NUMBER = /"|-?(?:\d[\d.eE+-]*|Infinity)|NaN/g;
const KEY_END = /\s*:/y;

const keyOrders = new WeakMap<object, string[]>();

function markFragile(json: string): string {
  let marked = "";
  let copied = 0;
  QUOTE_OR_NUMBER.lastIndex = 0;
  for (let match = QUOTE_OR_NUMBER.exec(json); match; match = QUOTE_OR_NUMBER.exec(json)) {
    let token = match[0];
    if (token === '"') {
      KEY_END.lastIndex = QUOTE_OR_NUMBER.lastIndex = skipString(json, match.index);
      token = json.slice(match.index + 1, KEY_END.lastIndex - 1);
      if (!/^\d+$/.test(token) || !KEY_END.test(json)) continue;
    } else if (!/^-?\d{16,}$|[NI]/.test(token) || Number.isSafeInteger(Number(token))) continue;
    marked += `${json.slice(copied, match.index)}"${MARK}${token}"`;
    copied = QUOTE_OR_NUMBER.lastIndex;
  }
  return copied === 0 ? json : marked + json.slice(copied);
}

function unmarkKeys(object: object): object {
  const entries = Object.entries(object).map(([key, value]) => [key.replace(MARK, ""), value]);
  const plain = Object.fromEntries(entries);
  keyOrders.set(
    plain,
    entries.map(([key]) => key),
  );
  return plain;
}

/** `long` gives the value of a whole number past 2^53, from its digits. */
export function parseExact(json: string, long: (digits: string) => unknown = BigInt): unknown {
  const marked = MAY_CHANGE.test(json) ? markFragile(json) : json;
  if (marked === json) return JSON.parse(json);
  return JSON.parse(marked, (_key, value: unknown) => {
    if (typeof value === "string" && value.startsWith(MARK))
      return (/\d$/.test(value) ? long : Number)(value.slice(MARK.length));
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    return Object.keys(value).some((key) => key.startsWith(MARK)) ? unmarkKeys(value) : value;
  });
}

/** The keys of an object from `parseExact` as they were written. JavaScript puts those of digits first. */
export function writtenKeys(object: object): string[] {
  return keyOrders.get(object) ?? Object.keys(object);
}

export function stringifyExact(value: unknown): string {
  const marked = JSON.stringify(value, (_key, one) => (typeof one === "bigint" ? MARK + one : one));
  return marked.replace(MARKED_NUMBER, "$1");
}
