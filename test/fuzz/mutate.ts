/** Seeded damage to text, bytes and JSON values. */
import { type Random, range } from "../reference/random.js";

const PIECES = [
  ...`()[]{}<>|&*/+-=.,:;_#"'$\`\\ \t\r\n0123456789eExk?\0\x7f\u00a0\u2028\ufeff\ud800×−é١😀`,
  ...["00", "-0", "1e999", "0x10", "1.0", "255", "256", "1024", "65536", "4294967297", "9007199254740993"],
  ...[
    "9223372036854775808",
    "18446744073709551617",
    "9".repeat(120),
    "null",
    "true",
    "__proto__",
    "constructor",
  ],
  ...["\\u0031", "\\n", '\\"', " || ", " | ", " or ", " and ", "not ", "abs", " = ", ", ", "\n\n", "undo\n"],
  ...[
    "<answer>",
    "</answer>",
    "<think>",
    "</think>",
    "\\boxed{",
    "\\frac{",
    "**",
    "```",
    "Answer: ",
    "Step 1: ",
  ],
];
const VALUES = [
  null,
  true,
  0,
  -1,
  1.5,
  1e21,
  "",
  " ",
  "x",
  [],
  [[]],
  [null],
  {},
  { length: 1e9 },
  { toString: 1 },
];
const TOKEN = /\d+|\p{L}+|[^\s\d\p{L}]/gu;

function mutateOnce(text: string, random: Random): string {
  const tokens = [...text.matchAll(TOKEN)];
  if (tokens.length === 0) return text + random.pick(PIECES);
  const { 0: token, index } = random.pick(tokens);
  const replaced = (other: string) => text.slice(0, index) + other + text.slice(index + token.length);
  const at = random.int(0, text.length);
  const end = at + random.int(1, random.pick([1, 4, 40]));
  const alike = () => tokens.filter(([other]) => /\d/.test(other) === /\d/.test(token));
  return random.pick([
    () => text.slice(0, at) + random.pick(PIECES) + text.slice(at),
    () => text.slice(0, at) + random.pick(PIECES) + text.slice(at + 1),
    () => text.slice(0, at) + text.slice(end),
    () => text.slice(0, at) + text.slice(at, end).repeat(random.pick([2, 2, 3, 70, 1100])) + text.slice(end),
    () => (random.chance(0.5) ? text.slice(0, at) : text + random.pick(PIECES)),
    () => replaced(random.pick(PIECES)),
    () => replaced(random.pick(alike())[0]),
    () => replaced(token.replace(/\d$/, String(random.int(0, 9)))),
    () => replaced(random.pick([token.toUpperCase(), ` ${token}`, `${token} `, `0${token}`, `(${token})`])),
  ])();
}

export function mutate(text: string, random: Random): string {
  return range(random.pick([1, 1, 1, 2, 3, 6])).reduce((changed) => mutateOnce(changed, random), text);
}

export function mutateBytes(bytes: Buffer, random: Random): Buffer {
  const at = random.int(0, bytes.length);
  const rest = random.chance(0.2) ? bytes.length : at + random.int(0, 1);
  return Buffer.concat([bytes.subarray(0, at), Buffer.of(random.int(0, 255)), bytes.subarray(rest)]);
}

/** A copy with one value, at any depth, dropped, repeated, damaged or of another type. */
export function mutateValue(value: unknown, random: Random): unknown {
  if (typeof value === "string" && random.chance(0.8)) {
    // A row may hold another as text.
    const inner = value.startsWith('{"kind"') && random.chance(0.7) && parsed(value);
    return inner ? JSON.stringify(mutateValue(inner, random)) : mutate(value, random);
  }
  if (typeof value === "number" && random.chance(0.6)) return random.pick([value + 1, value - 1, `${value}`]);
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (entries.length === 0 || random.chance(0.04)) return random.pick(VALUES);
  const at = random.int(0, entries.length - 1);
  const [name, old] = entries[at];
  const instead = random.chance(0.1) ? random.pick([[], [old, old]]) : [mutateValue(old, random)];
  const changed = entries.toSpliced(at, 1, ...instead.map((item): [string, unknown] => [name, item]));
  return Array.isArray(value) ? changed.map(([, item]) => item) : Object.fromEntries(changed);
}

export function parsed(json: string) {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
