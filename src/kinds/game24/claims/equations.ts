/** Decides what each link of a chain says, and whether that is true. */
import type { Span } from "../../kind.js";
import { calculate, equal, type Fraction, formatFraction, fraction } from "../fraction.js";
import type { Chain, Link } from "./chains.js";
import type { Context } from "./context.js";
import type { Rounding } from "./rounding.js";
import type { Side } from "./sides.js";

export interface Equation extends Span {
  left: Side;
  /** In a running chain, this is only the start of the next side. */
  right: Side;
  link: Link;
  valid: boolean;
  assumed: boolean;
}

/** No limit on tokens is so low that it cuts a reply off before this many characters. */
const SHORTEST_CUT = 200;

/** A side, its first operand, the first operand of that, and so on. */
function spine(side: Side): Side[] {
  const sides = [side];
  for (let { parts } = side; parts; { parts } = parts[0]) sides.push(parts[0]);
  return sides;
}

function isSameOperation({ parts: a }: Side, { parts: b }: Side): boolean {
  return !!a && a[1] === b?.[1] && equal(a[0].value, b[0].value) && equal(a[2].value, b[2].value);
}

export class Equations {
  constructor(
    private readonly text: string,
    private readonly target: Fraction,
    private readonly rounding: Rounding,
  ) {}

  /** The equation that a chain's link makes, unless its meaning is in doubt. */
  at(chain: Chain, index: number, context: Context): Equation | undefined {
    const { sides, links } = chain;
    const left = sides[index];
    const whole = sides[index + 1];
    const link = links[index];
    const isLast = index === links.length - 1;
    if (!left.value || !whole.value) return undefined;
    if (left.size === 1 && (whole.size === 1 || link.form === "arrow")) return undefined;
    if (index === 0 && context.opening === "fragment") return undefined;
    if (isLast && context.closing === "fragment") return undefined;
    const right = this.meantPart(left, whole, link);
    if (left.size === 1 && right.size === 1) return undefined;
    const valid =
      link.relation === "unequal"
        ? !equal(left.value, right.value)
        : this.rounding.agree(left, right, link.relation === "near");
    const equation = { start: left.start, end: right.end, left, right, link, valid, assumed: false };
    if (valid) equation.assumed = context.isTrial || (isLast && context.isQuestion);
    else if (this.isInDoubt(equation, index === 0, isLast, context)) return undefined;
    else equation.assumed = isLast && (context.isQuestion || this.isGoal(equation, index, context));
    return equation;
  }

  /** In the running chain "8 + 4 = 12 * 2 = 24", the first equation ends at the 12. */
  private meantPart(left: Side, right: Side, { relation, start, end }: Link): Side {
    if (!right.parts || relation === "unequal" || equal(left.value, right.value)) return right;
    // A new line that keeps the last operation of a longer side has worked out only what comes before that.
    const keepsEnd = left.parts?.[1] === right.parts[1] && equal(left.parts[2].value, right.parts[2].value);
    if (keepsEnd && right.size < left.size && this.text.slice(start, end).includes("\n")) return right;
    const isNear = relation === "near";
    return (
      spine(right).find((part) => part.start === right.start && this.rounding.agree(left, part, isNear)) ??
      right
    );
  }

  /** "Try 7 * 3 + 1 = 24" and "7 * 3 + 1 = 24, no" name the target as something to test. */
  private isGoal({ left, right, link }: Equation, index: number, context: Context): boolean {
    const goal = left.size === 1 ? left : right;
    if (link.relation === "unequal" || !equal(goal.value, this.target) || context.isApproved) return false;
    return (
      context.isRejected ||
      (index === 0 && left.size + right.size > 3 && (context.isTrial || context.isDoubted))
    );
  }

  /** Whether a false equation has another reading, in which its writer has made no mistake. */
  private isInDoubt(equation: Equation, isFirst: boolean, isLast: boolean, context: Context): boolean {
    const { left, right, link } = equation;
    if (left.isAmbiguous || right.isAmbiguous) return true;
    if (link.relation === "near" && right.size === 1 && right.places === undefined) return true;
    if (link.form !== "sign" && !(right.size === 1 && isLast && context.isClause)) return true;
    // "8 + 4 = 2 * 12" may be a running chain too.
    const mayRunOn = right.size >= left.size || right.size === 2;
    if (mayRunOn && equal(right.parts?.[2].value, left.value)) return true;
    // "80 - 62 - 8 = 80 - 62 = 18" works out one part, and leaves the rest for later.
    const isWorkedOut = (part: Side): boolean =>
      isSameOperation(part, right) ||
      (part !== left && part.size > 2 && right.size > 1 && this.rounding.agree(part, right, false));
    if (spine(left).some(isWorkedOut)) return true;
    if (isFirst && (context.opening === "doubtful" || this.hasUnclearSign(equation, context))) return true;
    if (isLast && (context.closing === "doubtful" || this.isCutOff(equation))) return true;
    // "6 * 4 = 4!" may end in a factorial.
    if (this.text[right.end] === "!" && right.end - right.start === 1) return true;
    return (isFirst || equal(right.value, this.target)) && context.isUnasserted;
  }

  /** A dash at the start of a line may be a bullet or a minus. */
  private hasUnclearSign({ left, right }: Equation, context: Context): boolean {
    const isSigned = this.text[left.start] === "-";
    if (isSigned && context.mayContinue) return true;
    if (!isSigned && !this.text.startsWith("- ", left.start - 2)) return false;
    const first = spine(left).find(({ parts }) => parts?.[1] !== "+" && parts?.[1] !== "-")?.value;
    const twice = first && calculate(first, "*", fraction(2n));
    return !!twice && equal(calculate(left.value as Fraction, "-", twice), right.value);
  }

  /** A reply that ran out of tokens may end in the first digits of a value, or of the next side. */
  private isCutOff({ left, right, link }: Equation): boolean {
    if (right.end < SHORTEST_CUT || link.relation === "unequal") return false;
    if (!/^[ *(+/-]{0,4}$/.test(this.text.slice(right.end, right.end + 5))) return false;
    const written = this.text.slice(right.start, right.end);
    const startsWith = ({ value }: Side): boolean =>
      !!value && formatFraction(fraction(value.numerator / value.denominator)).startsWith(written);
    return right.size > 1 || spine(left).some((part) => (part.parts || left.size > 2) && startsWith(part));
  }
}
