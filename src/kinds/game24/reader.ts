import { LIMITS } from "../../limits.js";
import type { MoveReading, Reader } from "../kind.js";
import { findFormulas, findTermLists } from "./formulas.js";
import { calculate, compare, type Fraction, fraction, type Operator } from "./fraction.js";
import type { Game24, Terms } from "./puzzle.js";

/** No value that a hand can reach is longer. */
const DIGITS = String.raw`\d{1,${LIMITS.handNumbers * LIMITS.numberDigits}}`;
const VALUE = String.raw`-?\(?-?${DIGITS}(?:\.${DIGITS}|\/-?${DIGITS})?\)?`;
/** `10 - 4 = 6`. The first operand may not take the slash of a division that has no other sign. */
const MOVE = new RegExp(
  String.raw`^(${VALUE}) ?([-+*/x]) ?(${VALUE}) ?= ?(${VALUE}|-?${DIGITS} \/ ${DIGITS})(?![\d/]|\.\d| \/ \d)`,
  "i",
);
const LEFT =
  /^[ ,;]*[([]? ?(?:numbers )?(?:left|remaining)(?: numbers| over)? ?[:=]((?:[^()]|\([^()]*\))*)\)?/i;
const ONE_VALUE = new RegExp(`^${VALUE}$`);

/** Reads a whole number, a decimal or a fraction exactly. */
function readValue(text: string): Fraction | undefined {
  const [top, bottom = "1"] = text.replace(/[() ]/g, "").replace(/^--/, "").split("/");
  const [whole, decimals = ""] = top.split(".");
  const divisor = BigInt(bottom) * 10n ** BigInt(decimals.length);
  return divisor === 0n ? undefined : fraction(BigInt(whole + decimals), divisor);
}

function equal(a: Fraction | undefined, b: Fraction | undefined): boolean {
  return a !== undefined && b !== undefined && compare(a, b) === 0;
}

function listsValues(list: string, state: Terms): boolean {
  const items = list
    .replace(/\.$/, "")
    .split(/[ ,;[\]{}]+|\band\b/, 4 * state.length + 2)
    .filter(Boolean);
  if (items.length !== state.length || !items.every((item) => ONE_VALUE.test(item))) return false;
  const unlisted = state.map(({ value }) => value);
  return items.map(readValue).every((value) => {
    const place = unlisted.findIndex((other) => equal(value, other));
    return place >= 0 && unlisted.splice(place, 1);
  });
}

function readMove(line: string, puzzle: Game24, state: Terms): MoveReading<Terms> | undefined {
  const match = MOVE.exec(line);
  if (!match) return undefined;
  const after = line.slice(match[0].length);
  const left = LEFT.exec(after);
  const rest = after.slice(left?.[0].length ?? 0);
  const operator = (/x/i.test(match[2]) ? "*" : match[2]) as Operator;
  const [a, b, claimed] = [match[1], match[3], match[4]].map(readValue);
  const first = state.findIndex(({ value }) => equal(value, a));
  const second = state.findIndex(({ value }, position) => position !== first && equal(value, b));
  if (!a || !b || first < 0 || second < 0) return { rest, fault: "wrong_numbers" };
  const played = puzzle.play(state, first, operator, second);
  if (!played) return { rest, fault: "rule_broken" };
  if (!equal(calculate(a, operator, b), claimed)) return { rest, fault: "wrong_value" };
  return left && !listsValues(left[1].trim(), played.state)
    ? { rest, fault: "wrong_numbers" }
    : { rest, state: played.state };
}

export const reader: Reader<Terms, Game24> = {
  shortfall: "wrong_value",
  span: ({ text }) => 200 + 20 * text.length,
  solutions: findFormulas,
  states: findTermLists,
  move: readMove,
};
