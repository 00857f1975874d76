/** FineReason writes a clue's condition as Python, such as `T[r('Guy')][c('times')] < 11`. It is parsed, never run. */
import { badRow, quote } from "../../errors.js";
import type { Comparison } from "./condition.js";
import { parseDecimal } from "./condition.js";

/** The cell of a category in the row that holds a value. */
export interface Cell {
  row: string;
  category: string;
}

/** Cells, each added or subtracted, and a number; or else one text. */
export interface Sum {
  cells: (Cell & { sign: 1 | -1 })[];
  number: bigint;
  text?: string;
}

export type Formula =
  | { join: "and" | "or"; parts: Formula[] }
  | { not: Formula }
  | { left: Sum; comparison: Comparison; right: Sum; source: string };

const LITERAL = String.raw`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?`;
const CELL = String.raw`T\s*\[\s*r\s*\(\s*(${LITERAL})\s*\)\s*\]\s*\[\s*c\s*\(\s*(${LITERAL})\s*\)\s*\]`;
const TOKEN = new RegExp(
  String.raw`\s*(?:${CELL}|([=!<>]=|[<>()+-]|(?:and|or|not|abs)\b)|(${LITERAL})|$)`,
  "y",
);
const COMPARISONS = new Set<string | undefined>(["==", "!=", "<", "<=", ">", ">="]);
const MAX_NESTING = 32;

interface Token {
  at: number;
  symbol?: string;
  cell?: Cell;
  literal?: string;
}

/** `abs` of a sum, which only a comparison can take. */
type Distance = { abs: Sum };
type Node = Formula | Sum | Distance;

function unquoted(literal: string): string {
  return /^['"]/.test(literal) ? literal.slice(1, -1).replace(/\\(.)/g, "$1") : literal;
}

function negated({ cells, number }: Sum): Sum {
  return { cells: cells.map((cell) => ({ ...cell, sign: cell.sign === 1 ? -1 : 1 })), number: -number };
}

export function difference(left: Sum, right: Sum): Sum {
  return { cells: [...left.cells, ...negated(right).cells], number: left.number - right.number };
}

class Parser {
  private token: Token = { at: 0 };
  private end = 0;
  private nesting = 0;

  constructor(
    private readonly source: string,
    private readonly field: string,
  ) {
    this.advance();
  }

  parse(): Formula {
    const formula = this.formula(this.either());
    if (this.source.slice(this.token.at).trim() !== "") throw this.unexpected();
    return formula;
  }

  private unexpected(at = this.token.at): Error {
    const rest = this.source.slice(at).trim();
    return badRow(
      this.field,
      rest === "" ? `${quote(this.source.slice(-30))} ends too soon` : `cannot be read from ${quote(rest)}`,
    );
  }

  private advance(): void {
    TOKEN.lastIndex = this.end;
    const match = TOKEN.exec(this.source);
    if (!match) throw this.unexpected(this.end);
    const cell =
      match[1] === undefined ? undefined : { row: unquoted(match[1]), category: unquoted(match[2]) };
    this.token = { at: this.end, cell, symbol: match[3], literal: match[4] };
    this.end = TOKEN.lastIndex;
  }

  private take(symbol: string): boolean {
    const found = this.token.symbol === symbol;
    if (found) this.advance();
    return found;
  }

  private nested(read: () => Node): Node {
    if (++this.nesting > MAX_NESTING) throw badRow(this.field, `nests deeper than ${MAX_NESTING}`);
    const node = read();
    this.nesting--;
    return node;
  }

  private formula(node: Node): Formula {
    if ("cells" in node || "abs" in node)
      throw badRow(this.field, `${quote(this.source.slice(0, this.token.at).slice(-40))} compares nothing`);
    return node;
  }

  private sum(node: Node, at: number): Sum {
    if (!("cells" in node) || node.text !== undefined) throw this.unexpected(at);
    return node;
  }

  private joined(join: "and" | "or", read: () => Node): Node {
    const parts = [read()];
    while (this.take(join)) parts.push(read());
    return parts.length === 1 ? parts[0] : { join, parts: parts.map((part) => this.formula(part)) };
  }

  private either(): Node {
    return this.joined("or", () => this.joined("and", () => this.negation()));
  }

  private negation(): Node {
    return this.take("not") ? { not: this.formula(this.nested(() => this.negation())) } : this.comparisons();
  }

  /** Python chains them: `a < b < c`. */
  private comparisons(): Node {
    const { at } = this.token;
    const parts: Formula[] = [];
    let left = this.terms();
    while (COMPARISONS.has(this.token.symbol)) {
      const comparison = (this.token.symbol === "==" ? "=" : this.token.symbol) as Comparison;
      this.advance();
      const right = this.terms();
      parts.push(this.compare(left, comparison, right, at));
      left = right;
    }
    return parts.length > 1 ? { join: "and", parts } : (parts[0] ?? left);
  }

  private compare(left: Node, comparison: Comparison, right: Node, at: number): Formula {
    const source = this.source.slice(at, this.token.at).trim();
    if ("cells" in left && "cells" in right) return { left, comparison, right, source };
    if (!("abs" in left) || !("cells" in right) || right.cells.length > 0 || right.number < 0n)
      throw this.unexpected(at);
    const parts = [left.abs, negated(left.abs)].map((side) => ({
      left: side,
      comparison,
      right: this.sum(right, at),
      source,
    }));
    return { join: comparison === "=" || comparison[0] === ">" ? "or" : "and", parts };
  }

  private terms(): Node {
    const { at } = this.token;
    let node = this.operand();
    while (this.token.symbol === "+" || this.token.symbol === "-") {
      const adds = this.token.symbol === "+";
      this.advance();
      const right = this.sum(this.operand(), at);
      node = difference(this.sum(node, at), adds ? negated(right) : right);
      if (node.cells.length > 2) throw this.unexpected(at);
    }
    return node;
  }

  private operand(): Node {
    const { at, cell, literal } = this.token;
    const argument = (): Sum =>
      this.sum(
        this.nested(() => this.operand()),
        at,
      );
    if (this.take("-")) return negated(argument());
    if (this.take("abs")) return { abs: argument() };
    if (this.take("(")) {
      const inner = this.nested(() => this.either());
      if (!this.take(")")) throw this.unexpected();
      return inner;
    }
    const number = literal === undefined ? undefined : parseDecimal(literal);
    if (!cell && number === undefined && !/^['"]/.test(literal ?? "")) throw this.unexpected();
    this.advance();
    if (cell) return { cells: [{ ...cell, sign: 1 }], number: 0n };
    return number === undefined
      ? { cells: [], number: 0n, text: unquoted(literal as string) }
      : { cells: [], number };
  }
}

export function parsePython(source: string, field: string): Formula {
  return new Parser(source, field).parse();
}
