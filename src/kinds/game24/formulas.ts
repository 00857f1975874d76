/** Finds arithmetic in a model's text: one expression for a solution, or a list of them for a state. */
import { LIMITS } from "../../limits.js";
import type { Candidate } from "../kind.js";
import { isDigit, type Misread, parseTerm } from "./expression.js";
import { compare } from "./fraction.js";
import type { Game24, Terms } from "./puzzle.js";
import { commutes, type Term } from "./term.js";

const BEFORE = String.raw`(?<=[\d)\]}] ?)`;
const AFTER = String.raw`(?= ?-?[\d([{])`;
/** Each keeps the text's length, so that places in it stay true. What is no operator here becomes `^`. */
const SPELLINGS: readonly [RegExp, string][] = [
  [new RegExp(`${BEFORE}(?:x|times|multiplied by)${AFTER}`, "gi"), "*"],
  [new RegExp(`${BEFORE}plus${AFTER}`, "gi"), "+"],
  [new RegExp(`${BEFORE}minus${AFTER}`, "gi"), "-"],
  [new RegExp(`${BEFORE}(?:divided by|over)${AFTER}`, "gi"), "/"],
  [
    new RegExp(`${BEFORE}(?:\\\\?[bp]?mod|[&@]|<<|>>)${AFTER}|${BEFORE}(?:squared|cubed|factorial)`, "gi"),
    "^",
  ],
  [/\\?\b(?:sqrt|log|ln)(?= ?\d)|(?<![a-z])[a-z]+\d?(?=[({])|\\[lr](?:floor|ceil)|[⌊⌋⌈⌉√∛]/gi, "^"],
  [new RegExp(`${BEFORE}(?:equals|is equal to)${AFTER}`, "gi"), "="],
  [/!=|->|=>|[≠≈]/g, "="],
];
/** One quick test, which every text that `SPELLINGS` would change must pass. */
const NEEDS_SPELLING =
  /[\d)\]}] ?(?:[x\\&@<>]|tim|mul|plu|min|div|ove|[bp]?mod|squ|cub|fac|equ|is e)|[a-z]\d?[({]|sqrt|log|ln|\\[lr]|!=|[-=]>|[^\0-~]/i;
/** A line that breaks off inside a formula or a list. */
const LINE_BREAK = /(?<=[\d)] ?[+/]|[\d)] [*-]|[([,] ?)\n(?= *[\d('"[])|\n(?= *[)\]=])/g;

/** A line of arithmetic that starts with an operator, below one that ends in an operand. */
const CONTINUATION = /(?<=[\d)] ?)\n[ &]*[-+*/] ?[\d(][\d +*/()=-]*(?=\.? ?$)/gm;
const BULLET = /^ *[-*] /;
/** The arrow between two lists, as in `[4, 6] -> [24]`. */
const ARROW = /(?<=[\])] ?)[-=]>(?= ?\[)/g;
/** The value that an equation gives its expression. */
const STATED = /= ?(-?\d+(?:\.\d+)?)(?= ?$| ?=| \()/;

/** A whole run of digits and `signs` that has a digit. Only the first sign may start one, which keeps it linear. */
function runOf(signs: string): RegExp {
  return new RegExp(String.raw`(?<![${signs}])[${signs}]*\d(?:[\d${signs}]|(?<=\d)\.(?=\d))*`, "g");
}

const FORMULA = runOf(String.raw` +*/^!%()[\]{}=-`);
const LIST = runOf(String.raw` +*/^!%()[\]{}=,;'"-`);
const MORE_THAN_A_NUMBER = /\d\D+\d|[\^![]/;
const ILLEGAL = /[\^!%]|\*\*|\/\//;
/** A bullet, a number in a list, emphasis, or the end of what came before. */
const LEAD_IN = /^(?:[ *)\]},;]|- |\d+\) )+/;
/** Most answers are just this: one expression, perhaps with its value. */
const LONE_FORMULA = /^(\s*)([\d(][\d +*/()-]*[\d)])(?: ?= ?(\d+))?\s*$/;
/** A letter that touches a number or is an operand, as in `4e1` or `x * 4`, or a word that denies the formula. */
const SPOILED_START = /(?:[a-z]\|\d|[a-z]\| \* |\bnot\| )/i;
const SPOILED_END = /\d\|(?:[a-z]|_\d)|(?:\d\*| \* )\|[a-z]| - \|[b-hj-z]\b/i;

/** Joins a line that starts with an operator to the one above, unless it is a bullet or starts a check. */
function joinLines(text: string, numbers: number): string {
  let above = { start: 0, end: -1 };
  return text.replace(CONTINUATION, (line: string, at: number) => {
    const start = at === above.end ? above.start : text.lastIndexOf("\n", at - 1) + 1;
    const head = text.slice(Math.max(start, at - 16 * LIMITS.numberDigits), at);
    const isCheck = line.includes("=") && countNumbers(head + line.split("=", 1)[0]) > numbers;
    if (head.includes("=") || isCheck || BULLET.test(head)) return line;
    above = { start, end: at + line.length };
    return line.replace(/[\n&]/g, " ");
  });
}

function spelled(text: string, numbers: number): string {
  let plain = text.includes("\n") ? joinLines(text.replace(LINE_BREAK, " "), numbers) : text;
  if (!NEEDS_SPELLING.test(plain)) return plain;
  for (const [words, sign] of SPELLINGS) plain = plain.replace(words, (found) => sign.padStart(found.length));
  return plain;
}

/** Takes off what belongs to the words around a formula: a bullet, a dash, or a bracket that opens a remark. */
function trimmed(run: string, beforeWords: boolean): string {
  let end = run.length;
  const remark = beforeWords ? run.lastIndexOf(" (") : -1;
  if (remark >= 0 && !run.includes(")", remark)) end = remark;
  while (end > 0 && " *,;".includes(run[end - 1])) end--;
  const text = run.slice(0, end).replace(LEAD_IN, "");
  return beforeWords ? text.replace(/ (?:-{1,2}|\/\/)$/, "") : text.replace(/ \((= ?-?\d+)\)$/, " $1");
}

function countNumbers(text: string): number {
  let count = 0;
  let inNumber = false;
  for (let at = 0; at < text.length; at++) {
    const isNumeral = isDigit(text.charCodeAt(at));
    if (isNumeral && !inNumber) count++;
    inNumber = isNumeral;
  }
  return count;
}

function readSide(side: string, hand: Terms): Term | Misread {
  return ILLEGAL.test(side) ? { fault: "illegal_operator", cause: "" } : parseTerm(side, hand);
}

/** Reads the side of an equation that has most numbers. Another side with as many must agree with it. */
function readEquation(text: string, { start }: Game24): { read: Term | Misread; numbers: number } {
  if (!text.includes("=")) return { read: readSide(text, start), numbers: countNumbers(text) };
  const sides = text.split("=", 64);
  const counts = sides.map(countNumbers);
  const numbers = Math.max(...counts);
  const [read, ...others] = sides
    .filter((_, index) => counts[index] === numbers)
    .map((side) => readSide(side, start));
  const disagrees = (other: Term | Misread): boolean =>
    "value" in read &&
    "value" in other &&
    !!read.value &&
    !!other.value &&
    compare(read.value, other.value) !== 0;
  return { read: numbers > 1 && others.some(disagrees) ? { fault: "unparsable", cause: "" } : read, numbers };
}

interface Run {
  start: number;
  end: number;
  text: string;
  /** Whether the words around it change what it says. */
  spoiled: boolean;
  /** Whether its `=` stands for "is not". */
  denies: boolean;
}

/** The stretches that hold an operator or a comma, or are a number alone on a line. */
function runsIn(source: string, pattern: RegExp, puzzle: Game24): Run[] {
  const text = spelled(source, puzzle.start.length);
  const runs: Run[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [found] = match;
    const [start, end] = [match.index, pattern.lastIndex];
    const [before, after] = [text[start - 1] ?? "\n", text[end] ?? "\n"];
    const alone = before === "\n" && (after === "\n" || after === ".");
    if (!alone && !MORE_THAN_A_NUMBER.test(found)) continue;
    const body = trimmed(found, /\p{L}/u.test(after));
    if (!/\d/.test(body) || !(alone || MORE_THAN_A_NUMBER.test(body))) continue;
    const spoiled =
      SPOILED_START.test(`${text.slice(Math.max(0, start - 4), start)}|${found.slice(0, 3)}`) ||
      SPOILED_END.test(`${found.slice(-3)}|${text.slice(end, end + 2)}`);
    const place = found.lastIndexOf(body);
    runs.push({
      start,
      end: place < 0 ? end : start + place + body.length,
      text: body,
      spoiled: spoiled && !body.includes("="),
      denies: text !== source && /!=|≠/.test(source.slice(start, end)),
    });
  }
  return runs;
}

/** Whether an expression makes the target, while its writer says that it makes something else. */
function isMiscalculated(term: Term, stated: string | undefined, puzzle: Game24): boolean {
  return (
    stated !== undefined &&
    puzzle.isSolved([term]) &&
    Math.abs(Number(stated) - Number(puzzle.hand.target)) >= 1
  );
}

/** Read only when asked for: of a long working, the finder looks at the first few formulas or the last. */
class Formula {
  readonly start: number;
  readonly end: number;
  private read: ReturnType<typeof readEquation> | undefined;

  constructor(
    private readonly run: Run,
    private readonly puzzle: Game24,
  ) {
    this.start = run.start;
    this.end = run.end;
  }

  private get equation(): ReturnType<typeof readEquation> {
    this.read ??= readEquation(this.run.text, this.puzzle);
    return this.read;
  }

  get whole(): boolean {
    return this.equation.numbers >= this.puzzle.start.length;
  }

  get isTarget(): boolean {
    return this.equation.numbers === 1 && this.run.text.trim() === `${this.puzzle.hand.target}`;
  }

  get fault(): Misread["fault"] | "wrong_value" | undefined {
    const { read } = this.equation;
    const { run, puzzle } = this;
    if ("fault" in read) return read.fault;
    if (run.spoiled) return "unparsable";
    if (!puzzle.isSolved([read])) return undefined;
    return run.denies || isMiscalculated(read, STATED.exec(run.text)?.[1], puzzle)
      ? "wrong_value"
      : undefined;
  }

  get value(): Terms | undefined {
    return this.fault ? undefined : [this.equation.read as Term];
  }
}

export function findFormulas(text: string, puzzle: Game24): Candidate<Terms>[] {
  const lone = LONE_FORMULA.exec(text);
  const term = lone && parseTerm(lone[2], puzzle.start);
  if (lone && term && "parts" in term && term.parts && !isMiscalculated(term, lone[3], puzzle)) {
    const whole = countNumbers(lone[2]) >= puzzle.start.length;
    return [{ start: lone[1].length, end: text.length, whole, value: [term] }];
  }
  if (!/\d/.test(text)) return [];
  return runsIn(text, FORMULA, puzzle).map((run) => new Formula(run, puzzle) as Candidate<Terms>);
}

/** Whether `written` is `actual`, perhaps with some of its parts given by their values. */
function standsFor(written: Term, actual: Term): boolean {
  const sameValue = !!written.value && !!actual.value && compare(written.value, actual.value) === 0;
  if (!written.parts || !actual.parts || !sameValue) return sameValue && !written.parts;
  const [left, operator, right] = written.parts;
  const [first, sign, second] = actual.parts;
  if (operator === "/" && !left.parts && !right.parts && written.value?.bottom !== 1n) return true;
  if (operator !== sign) return false;
  return (
    (standsFor(left, first) && standsFor(right, second)) ||
    (commutes(sign) && standsFor(left, second) && standsFor(right, first))
  );
}

function isShortFor(written: Terms, actual: Terms): boolean {
  const unused = [...actual];
  // Expressions choose first, since a bare value fits any term that has it.
  const ordered = written.toSorted((a, b) => b.text.length - a.text.length);
  return (
    written.length === actual.length &&
    ordered.every((term) => {
      const place = unused.findIndex((other) => standsFor(term, other));
      return place >= 0 && unused.splice(place, 1);
    })
  );
}

/** A state written with values, such as `14, 10`, is the known state, or the move from one, that has them. */
function resolve(written: Terms, puzzle: Game24, known: readonly Terms[]): Terms | undefined {
  if (puzzle.fault(written) !== "wrong_numbers") return written;
  const sound = known.filter((state) => !puzzle.fault(state));
  const onward = sound
    .filter(({ length }) => length === written.length + 1)
    .flatMap((state) => puzzle.children(state));
  return [...sound, ...onward.map(({ state }) => state)].find((state) => isShortFor(written, state));
}

function itemsOf(list: string): string[] {
  const bare = list.replace(/['"]/g, "").trim();
  // Brackets are the list's own when they enclose it whole, and its first item does not close them.
  const [first] = bare.split(/[,;]/, 1);
  const inBrackets = /^[[({]/.test(bare) && /[\])}]$/.test(bare) && !isBalanced(first);
  const items = (inBrackets ? bare.slice(1, -1) : bare)
    .split(/[,;]/, 64)
    .filter((item) => item.trim() !== "");
  return items.length === 1 && /^[\d ]+$/.test(items[0]) ? items[0].trim().split(/ +/, 64) : items;
}

function isBalanced(text: string): boolean {
  return text.replace(/[^[({]+/g, "").length === text.replace(/[^\])}]+/g, "").length;
}

export function findTermLists(text: string, puzzle: Game24, known: readonly Terms[]): Candidate<Terms>[] {
  return runsIn(text.replace(ARROW, "to"), LIST, puzzle).map(({ start, end, text: list }) => {
    const read = itemsOf(list).map((item) => readEquation(item, puzzle).read);
    const misread = read.find((term) => "fault" in term);
    if (misread)
      return { start, end, whole: countNumbers(list) >= puzzle.start.length, fault: misread.fault };
    const state = resolve(read as Term[], puzzle, known);
    return { start, end, whole: state !== undefined || /[,[]/.test(list), value: state ?? (read as Term[]) };
  });
}
