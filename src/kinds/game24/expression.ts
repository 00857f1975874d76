/** Reads arithmetic with a stack, so neither its length nor its nesting can do harm. */

import { LIMITS } from "../../limits.js";
import { remove } from "../lists.js";
import { codeAt, isDigit, SPACE, ZERO } from "../values.js";
import type { Operator } from "./fraction.js";
import { integerTerm, joinTerms, numberTerm, type Term } from "./term.js";

/** Why a text is no term. */
export interface ParseFailure {
  fault: "unparsable" | "wrong_numbers" | "illegal_operator";
  cause: string;
}

/** A term, or minus that term. */
interface Signed {
  term: Term;
  negated: boolean;
}

/** Signs are handled as character codes. `~` stands for a minus that negates. */
const [TAB, POINT, PLUS, MINUS, TIMES, NEGATE] = [..."\t.+-*~"].map((sign) => sign.charCodeAt(0));

function tableOf(values: Record<string, number>): Uint8Array {
  const table = new Uint8Array(128);
  for (const [sign, value] of Object.entries(values)) table[sign.charCodeAt(0)] = value;
  return table;
}

const PRECEDENCE = tableOf({ "+": 1, "-": 1, "*": 2, "/": 2, "~": 3 });
/** Above 0 for an opening bracket, and the same in `CLOSERS` for its partner. */
const OPENERS = tableOf({ "(": 1, "[": 2, "{": 3 });
const CLOSERS = tableOf({ ")": 1, "]": 2, "}": 3 });
const OPERATORS = Array.from(PRECEDENCE, (_, code) => String.fromCharCode(code) as Operator);
const SAFE_DIGITS = 15;

function unparsable(cause: string): ParseFailure {
  return { fault: "unparsable", cause };
}

/** Moves signs outwards, so that `-a + b` becomes the move `b - a`. */
function join(left: Signed, operator: Operator, right: Signed): Signed {
  if (operator === "*" || operator === "/") {
    return { term: joinTerms(left.term, operator, right.term), negated: left.negated !== right.negated };
  }
  const subtracted = right.negated !== (operator === "-");
  if (left.negated === subtracted)
    return { term: joinTerms(left.term, "+", right.term), negated: subtracted };
  const term = subtracted ? joinTerms(left.term, "-", right.term) : joinTerms(right.term, "-", left.term);
  return { term, negated: false };
}

/** Gives a term with the same numbers and the opposite value, if swapping a subtraction's operands can do that. */
function opposite({ parts }: Term): Term | undefined {
  if (!parts) return undefined;
  const [left, operator, right] = parts;
  if (operator === "-") return joinTerms(right, "-", left);
  const turnedLeft = opposite(left);
  if (turnedLeft) return joinTerms(turnedLeft, operator === "+" ? "-" : operator, right);
  const turnedRight = opposite(right);
  return (
    turnedRight &&
    (operator === "+" ? joinTerms(turnedRight, "-", left) : joinTerms(left, operator, turnedRight))
  );
}

class Parser {
  private readonly operands: Signed[] = [];
  private readonly pending: number[] = [];
  private numbers = 0;
  private wantsOperand = true;
  private followsNumber = false;
  private at = 0;
  /** The hand's negative numbers that have not been met yet. */
  private negatives: string[] | undefined;

  constructor(
    private readonly text: string,
    private readonly hand: readonly Term[] | undefined,
  ) {}

  parse(): Term | ParseFailure {
    for (const { length } = this.text; this.at < length; ) {
      const code = codeAt(this.text, this.at);
      if (code === SPACE || code === TAB) {
        this.at++;
        continue;
      }
      const failure = isDigit(code) ? this.takeNumber(false) : this.takeSign(code);
      if (failure) return failure;
    }
    if (this.wantsOperand) return unparsable("ends where a number should be");
    this.reduce(1);
    if (this.pending.length > 0) return unparsable("leaves a bracket open");
    const { term, negated } = this.operands[0];
    return (
      (negated ? opposite(term) : term) ?? {
        fault: "illegal_operator",
        cause: "changes a sign, which is no move",
      }
    );
  }

  private takeSign(code: number): ParseFailure | undefined {
    this.at++;
    this.followsNumber = false;
    if (OPENERS[code]) {
      if (!this.wantsOperand) this.addOperator(TIMES);
      this.pending.push(code);
    } else if (this.wantsOperand) {
      if (code === MINUS && this.startsNegativeNumber()) return this.takeNumber(true);
      if (code === MINUS) this.pending.push(NEGATE);
      else if (code !== PLUS) return unparsable("has something else where a number should be");
    } else if (CLOSERS[code]) {
      this.reduce(1);
      if (OPENERS[this.pending.pop() ?? 0] !== CLOSERS[code])
        return unparsable("closes a bracket that is not open");
    } else if (PRECEDENCE[code] && code !== NEGATE) {
      this.addOperator(code);
    } else {
      return unparsable("has something else where +, -, * or / should be");
    }
    return undefined;
  }

  private startsNegativeNumber(): boolean {
    let end = this.at;
    while (isDigit(codeAt(this.text, end))) end++;
    if (end === this.at || !this.hand) return end > this.at;
    this.negatives ??= this.hand.map(({ text }) => text);
    return remove(this.negatives, this.text.slice(this.at - 1, end));
  }

  private takeNumber(negative: boolean): ParseFailure | undefined {
    if (this.followsNumber) return unparsable("has two numbers side by side");
    if (!this.wantsOperand) this.addOperator(TIMES);
    const { text, at: start } = this;
    const { length } = text;
    let end = start;
    let value = 0;
    for (; end < length && isDigit(codeAt(text, end)); end++) value = 10 * value + codeAt(text, end) - ZERO;
    if (end < length && codeAt(text, end) === POINT)
      return { fault: "wrong_numbers", cause: "has a number that is not whole" };
    if (++this.numbers > LIMITS.handNumbers || end - start > LIMITS.numberDigits) {
      return { fault: "wrong_numbers", cause: "has more numbers or digits than a hand may" };
    }
    const isSafe = !negative && end - start <= SAFE_DIGITS;
    const term = isSafe ? integerTerm(value) : numberTerm(BigInt(text.slice(start - Number(negative), end)));
    this.operands.push({ term, negated: false });
    this.at = end;
    this.wantsOperand = false;
    this.followsNumber = true;
    return undefined;
  }

  private addOperator(operator: number): void {
    this.reduce(PRECEDENCE[operator]);
    this.pending.push(operator);
    this.wantsOperand = true;
  }

  private reduce(precedence: number): void {
    const { operands, pending } = this;
    while (pending.length > 0 && PRECEDENCE[pending[pending.length - 1]] >= precedence) {
      const operator = pending.pop() as number;
      const right = operands.pop() as Signed;
      if (operator === NEGATE) operands.push({ term: right.term, negated: !right.negated });
      else operands.push(join(operands.pop() as Signed, OPERATORS[operator], right));
    }
  }
}

/**
 * Reads whole numbers, `+ - * /`, brackets and implied multiplication, with the usual precedence. Given the
 * `hand`, a minus before a number is a sign only where the hand has that negative number.
 */
export function parseTerm(text: string, hand?: readonly Term[]): Term | ParseFailure {
  return new Parser(text, hand).parse();
}
