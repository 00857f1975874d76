import { LIMITS } from "../../limits.js";
import type { MoveReading, Reader } from "../kind.js";
import { removeFirst } from "../lists.js";
import { findFormulas, findTermLists } from "./formulas.js";
import type { Fraction, Operator } from "./fraction.js";
import { equal } from "./fraction.js";
import { type Game24, joinAt, type Terms } from "./puzzle.js";

/** No value that a hand can reach is longer. */
const DIGITS = String.raw`\d{1,${LIMITS.handNumbers * LIMITS.numberDigits}}`;
const VALUE = String.raw`-?\(?-?${DIGITS}(?:\.${DIGITS}|\/-?${DIGITS})?\)?`;
const OPERAND = String.raw`${VALUE}|\(-?${DIGITS} \/ ${DIGITS}\)`;
/** `10 - 4 = 6`. The first operand may not take the slash of a division that has no other sign. */
const MOVE = new RegExp(
  String.raw`^(${OPERAND}) ?([-+*/x]) ?(${OPERAND}) ?= ?(${VALUE}|-?${DIGITS} \/ ${DIGITS})(?![\d/]|\.\d| \/ \d)`,
  "i",
);
const LEFT =
  /^[ ,;|]*(?:[-=]?>|[-—])? ?[([]? ?(?:numbers )?(?:left|remaining)(?: numbers| over)?(?: ?[:=]| (?=[-\d[]))((?:[^()]|\([^()]*\))*)\)?/i;
const ONE_VALUE = new RegExp(`^${VALUE}$`);

/** Reads a whole number, a decimal or a fraction exactly. It is not reduced, which would take quadratic time. */
function readValue(text: string): Fraction | undefined {
  const [numerator, denominator = "1"] = text.replace(/[() ]/g, "").replace(/^--/, "").split("/");
  const [whole, decimals = ""] = numerator.split(".");
  const divisor = BigInt(denominator) * 10n ** BigInt(decimals.length);
  return divisor === 0n ? undefined : { numerator: BigInt(whole + decimals), denominator: divisor };
}

function listsValues(list: string, state: Terms): boolean {
  const items = list
    .replaceAll(" / ", "/")
    .replace(/[.*"']{1,3}$/, "")
    .split(/[ ,;[\]{}]+|\band\b/, 4 * state.length + 2)
    .filter(Boolean);
  if (items.length !== state.length || !items.every((item) => ONE_VALUE.test(item))) return false;
  const unlisted = state.map(({ value }) => value);
  return items.map(readValue).every((value) => removeFirst(unlisted, (other) => equal(value, other)));
}

function readMove(line: string, _puzzle: Game24, state: Terms): MoveReading<Terms> | undefined {
  const match = MOVE.exec(line);
  if (!match) return undefined;
  // Without a division or a fraction, `6 * 9 = 54 / 2` is a running calculation.
  if (match[4].includes(" ") && !(match[1] + match[2] + match[3]).includes("/")) return undefined;
  const after = line.slice(match[0].length);
  const left = LEFT.exec(after);
  const rest = after.slice(left?.[0].length ?? 0);
  const operator = (/x/i.test(match[2]) ? "*" : match[2]) as Operator;
  const [a, b, claimed] = [match[1], match[3], match[4]].map(readValue);
  const first = state.findIndex(({ value }) => equal(value, a));
  const second = state.findIndex(({ value }, position) => position !== first && equal(value, b));
  // `(4 / 3)` is a fraction that is in the hand, or else a second operation.
  const isOperation = (text: string, place: number): boolean =>
    text.includes(" ") && (state[place]?.value?.denominator ?? 1n) === 1n;
  if (isOperation(match[1], first) || isOperation(match[3], second)) return undefined;
  if (!a || !b || first < 0 || second < 0) return { rest, fault: "wrong_numbers" };
  const played = joinAt(state, first, operator, second);
  if (!played) return { rest, fault: "rule_broken" };
  if (!equal(played[0].value, claimed)) return { rest, fault: "wrong_value" };
  return left && !listsValues(left[1].trim(), played)
    ? { rest, fault: "wrong_numbers" }
    : { rest, state: played };
}

export const reader: Reader<Terms, Game24> = {
  shortfall: "wrong_value",
  span: ({ start }) => start.reduce((span, { text }) => span + 16 + 2 * text.length, 160),
  solutions: findFormulas,
  states: findTermLists,
  move: readMove,
};
