/** Exact arithmetic, by the parser that reads the answers to hands. */

import { badRow } from "../errors.js";
import { LIMITS } from "../limits.js";
import { parseTerm } from "./game24/expression.js";
import { formatFraction } from "./game24/fraction.js";

const SIGNS: Record<string, string> = { "×": "*", "·": "*", "÷": "/", "−": "-" };
const TOO_LONG = `has more than ${LIMITS.handNumbers - 1} numbers, or one of more than ${LIMITS.numberDigits} digits`;

/**
 * Rewrites decimals as fractions and puts `0+` in front, since the parser takes neither decimals nor a negated
 * whole.
 */
function asTerm(expression: string): string {
  const plain = expression.replace(/[×·÷−]/g, (sign) => SIGNS[sign]).replace(/\s+/g, " ");
  // In brackets, a decimal would pass for a factor.
  if (/[\d.] [\d.]/.test(plain)) throw badRow("expression", "has two numbers side by side");
  const exact = plain.replace(/[\d.]+/g, (number) => {
    const [whole, part, ...rest] = number.split(".");
    return part && rest.length === 0 ? `(${whole}${part}/1${"0".repeat(part.length)})` : number;
  });
  if (exact.includes(".")) throw badRow("expression", "has a point that is in no decimal number");
  return `0+${exact}`;
}

/** A whole number or a fraction in lowest terms. Throws a row error. */
export function calculateText(expression: string): string {
  const term = parseTerm(asTerm(expression));
  if ("fault" in term) throw badRow("expression", term.fault === "wrong_numbers" ? TOO_LONG : term.cause);
  if (!term.value) throw badRow("expression", "divides by zero");
  return formatFraction(term.value);
}
