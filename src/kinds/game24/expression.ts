/** Reads arithmetic with a stack, so neither its length nor its nesting can do harm. */
import { LIMITS } from "../../limits.js";
import type { Operator } from "./fraction.js";
import { joinTerms, numberTerm, type Term } from "./term.js";

/** Why a text is no term. */
export interface Misread {
  fault: "unparsable" | "wrong_numbers" | "illegal_operator";
  cause: string;
}

/** A term, or minus that term. */
interface Signed {
  term: Term;
  negated: boolean;
}

const NEGATE = "negate";
const PRECEDENCE: Record<string, number | undefined> = { "+": 1, "-": 1, "*": 2, "/": 2, [NEGATE]: 3 };
const OPENERS = "([{";
const CLOSERS = ")]}";

function unparsable(cause: string): Misread {
  return { fault: "unparsable", cause };
}

function isDigit(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code >= 0x30 && code <= 0x39;
}

/** Moves signs outwards, so that `-a + b` becomes the move `b - a`. */
function join(left: Signed, operator: Operator, right: Signed): Signed {
  if (operator === "*" || operator === "/") {
    return { term: joinTerms(left.term, operator, right.term), negated: left.negated !== right.negated };
  }
  const subtracted = right.negated !== (operator === "-");
  if (left.negated === subtracted)
    return { term: joinTerms(left.term, "+", right.term), negated: subtracted };
  const [first, second] = subtracted ? [left, right] : [right, left];
  return { term: joinTerms(first.term, "-", second.term), negated: false };
}

/** The same numbers with the opposite value, if turning a subtraction round can give that. */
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
  private readonly pending: string[] = [];
  private numbers = 0;
  private wantsOperand = true;
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly negatives: bigint[] | undefined,
  ) {}

  parse(): Term | Misread {
    while (this.at < this.text.length) {
      const misread = this.take(this.text[this.at]);
      if (misread) return misread;
    }
    if (this.wantsOperand) return unparsable("ends where a number should be");
    this.reduce(1);
    if (this.pending.length > 0) return unparsable("leaves a bracket open");
    const [{ term, negated }] = this.operands;
    return (
      (negated ? opposite(term) : term) ?? {
        fault: "illegal_operator",
        cause: "changes a sign, which is no move",
      }
    );
  }

  private take(token: string): Misread | undefined {
    if (isDigit(this.text, this.at)) return this.takeNumber(this.at);
    this.at++;
    if (token === " " || token === "\t") return undefined;
    if (OPENERS.includes(token)) {
      if (!this.wantsOperand) this.addOperator("*");
      this.pending.push(token);
    } else if (this.wantsOperand) {
      if (token === "-" && this.startsNegativeNumber()) return this.takeNumber(this.at - 1);
      if (token === "-") this.pending.push(NEGATE);
      else if (token !== "+") return unparsable("has something else where a number should be");
    } else if (CLOSERS.includes(token)) {
      this.reduce(1);
      if (this.pending.pop() !== OPENERS[CLOSERS.indexOf(token)])
        return unparsable("closes a bracket that is not open");
    } else if (PRECEDENCE[token]) {
      this.addOperator(token);
    } else {
      return unparsable("has something else where +, -, * or / should be");
    }
    return undefined;
  }

  private endOfDigits(): number {
    let end = this.at;
    while (isDigit(this.text, end)) end++;
    return end;
  }

  private startsNegativeNumber(): boolean {
    const end = this.endOfDigits();
    if (end === this.at || !this.negatives) return end > this.at;
    const written = this.text.slice(this.at - 1, end);
    const place = this.negatives.findIndex((number) => `${number}` === written);
    if (place >= 0) this.negatives.splice(place, 1);
    return place >= 0;
  }

  private takeNumber(start: number): Misread | undefined {
    if (!this.wantsOperand) {
      if (/\d/.test(this.text.slice(0, start).trimEnd().at(-1) ?? ""))
        return unparsable("has two numbers side by side");
      this.addOperator("*");
    }
    this.at = this.endOfDigits();
    if (this.text[this.at] === ".")
      return { fault: "wrong_numbers", cause: "has a number that is not whole" };
    if (++this.numbers > LIMITS.handNumbers || this.at - start > LIMITS.numberDigits + 1) {
      return { fault: "wrong_numbers", cause: "has more numbers or digits than a hand may" };
    }
    this.operands.push({ term: numberTerm(BigInt(this.text.slice(start, this.at))), negated: false });
    this.wantsOperand = false;
    return undefined;
  }

  private addOperator(operator: string): void {
    this.reduce(PRECEDENCE[operator] as number);
    this.pending.push(operator);
    this.wantsOperand = true;
  }

  private reduce(precedence: number): void {
    const { operands, pending } = this;
    while (pending.length > 0 && (PRECEDENCE[pending[pending.length - 1]] ?? 0) >= precedence) {
      const operator = pending.pop();
      const right = operands.pop() as Signed;
      if (operator === NEGATE) operands.push({ term: right.term, negated: !right.negated });
      else operands.push(join(operands.pop() as Signed, operator as Operator, right));
    }
  }
}

/**
 * Reads whole numbers, `+ - * /`, brackets and implied multiplication, with the usual precedence. Given the
 * `hand`, a minus before a number is a sign only where the hand has that negative number.
 */
export function parseTerm(text: string, hand?: readonly bigint[]): Term | Misread {
  return new Parser(
    text,
    hand?.filter((number) => number < 0n),
  ).parse();
}
