/** Between FineReason's Python conditions and a grid's own. */

import { badRow, quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import {
  type Atom,
  type Comparison,
  type Condition,
  categoryOf,
  formatDecimal,
  holds,
  NEGATIONS,
  parseDecimal,
  valueAt,
} from "./condition.js";
import type { Category } from "./problem.js";
import { type Cell, difference, type Formula, parsePython, type Sum } from "./python.js";
import { nameOf } from "./table.js";

/** At least one of these terms must hold. */
type Terms = Atom[][];
type Compared = Extract<Formula, { source: string }>;

function isSpelled(value: string, text: string): boolean {
  return value === text || (parseDecimal(value) ?? NaN) === parseDecimal(text);
}

function sameness(first: number, second: number, same: boolean): Atom {
  return { first, second, comparison: same ? "=" : "!=" };
}

function checkSize(atoms: number, field: string): void {
  if (atoms > LIMITS.gridComparisons) throw badRow(field, "has too many cases to spell out");
}

class Translator {
  constructor(
    private readonly categories: readonly Category[],
    private readonly field: string,
  ) {}

  groups(formula: Formula, negate = false): Condition {
    if ("not" in formula) return this.groups(formula.not, !negate);
    if ("join" in formula && (formula.join === "and") !== negate)
      return formula.parts.flatMap((part) => this.groups(part, negate));
    return [this.terms(formula, negate)];
  }

  private terms(formula: Formula, negate: boolean): Terms {
    if ("not" in formula) return this.terms(formula.not, !negate);
    if ("source" in formula)
      return this.compared(formula, negate ? NEGATIONS[formula.comparison] : formula.comparison);
    const parts = formula.parts.map((part) => this.terms(part, negate));
    if ((formula.join === "or") !== negate) return parts.flat();
    return parts.reduce((terms, part) => {
      checkSize(terms.length * part.flat().length + part.length * terms.flat().length, this.field);
      return terms.flatMap((term) => part.map((other) => [...term, ...other]));
    });
  }

  private lookUp({ row, category }: Cell): { value: number; category: number } {
    const values = this.categories.flatMap(({ values }, index) =>
      values.flatMap((value, position) => (isSpelled(value, row) ? [valueAt(index, position)] : [])),
    );
    if (values.length !== 1)
      throw badRow(
        this.field,
        `looks up ${quote(row)}, which is ${values.length > 1 ? "in two categories" : "no value"}`,
      );
    const column = this.categories.findIndex(({ name }) => name === category);
    if (column < 0) throw badRow(this.field, `looks up ${quote(category)}, which is no category`);
    return { value: values[0], category: column };
  }

  private compared({ left, right, source }: Compared, comparison: Comparison): Terms {
    const isCell = ({ cells, number }: Sum): boolean =>
      cells.length === 1 && cells[0].sign === 1 && number === 0n;
    const [cell, other] = isCell(left) ? [left, right] : [right, left];
    if (isCell(cell) && (comparison === "=" || comparison === "!=")) {
      const { value, category } = this.lookUp(cell.cells[0]);
      const same = comparison === "=";
      if (other.cells.length === 0) {
        const text = other.text ?? formatDecimal(other.number);
        const position = this.categories[category].values.findIndex((known) => isSpelled(known, text));
        // A cell is simply unequal to a literal that is not among its values.
        return [
          [position < 0 ? sameness(value, value, !same) : sameness(value, valueAt(category, position), same)],
        ];
      }
      const second = isCell(other) ? this.lookUp(other.cells[0]) : undefined;
      if (second?.category === category) return [[sameness(value, second.value, same)]];
    }
    if ((left.text ?? right.text) !== undefined)
      throw badRow(this.field, `${quote(source)} calculates with text`);
    return this.arithmetic(difference(left, right), comparison, source);
  }

  /** Translates the comparison of a sum with zero. */
  private arithmetic({ cells, number }: Sum, comparison: Comparison, source: string): Terms {
    if (cells.length < 1 || cells.length > 2)
      throw badRow(this.field, `${quote(source)} must compare one cell or two`);
    const parts = cells.map((cell) => {
      const { value, category } = this.lookUp(cell);
      const numbers = this.categories[category].values.map(parseDecimal);
      if (numbers.includes(undefined)) throw badRow(this.field, `${quote(source)} calculates with text`);
      return {
        value,
        category,
        sign: cell.sign,
        amounts: numbers.map((amount) => (amount as bigint) * BigInt(cell.sign)),
      };
    });
    const [plus, minus] = parts.toSorted((a, b) => b.sign - a.sign);
    if (minus && plus.sign !== minus.sign && plus.category === 0 && minus.category === 0) {
      return [[{ first: plus.value, second: minus.value, comparison, offset: -number }]];
    }
    // Any other sum is spelled out as the values that satisfy it.
    let cases = [{ total: number, atoms: [] as Atom[] }];
    for (const { value, category, amounts } of parts) {
      cases = cases.flatMap(({ total, atoms }) =>
        amounts.map((amount, position) => ({
          total: total + amount,
          atoms: [...atoms, sameness(value, valueAt(category, position), true)],
        })),
      );
    }
    const terms = cases.filter(({ total }) => holds(comparison, total)).map(({ atoms }) => atoms);
    return terms.length > 0 ? terms : [[sameness(plus.value, plus.value, false)]];
  }
}

export function fromPython(source: string, categories: readonly Category[], field: string): Condition {
  if (source.length > LIMITS.gridBytes)
    throw badRow(field, `is longer than the limit of ${LIMITS.gridBytes} bytes`);
  const condition = new Translator(categories, field).groups(parsePython(source, field));
  checkSize(condition.flat(2).length, field);
  return condition;
}

export function toPython(condition: Condition, categories: readonly Category[]): string {
  const quoted = (text: string): string => (text.includes("'") ? `"${text}"` : `'${text}'`);
  const literal = (value: number): string => {
    const name = nameOf({ categories }, value);
    return parseDecimal(name) === undefined ? quoted(name) : name;
  };
  const cell = (value: number, category: number): string =>
    `T[r(${literal(value)})][c(${quoted(categories[category].name)})]`;
  const atomText = ({ first, second, comparison, offset }: Atom): string => {
    const sign = comparison === "=" ? "==" : comparison;
    if (offset === undefined) return `${cell(first, categoryOf(second))} ${sign} ${literal(second)}`;
    if (offset === 0n && /[<>]/.test(sign)) return `${cell(first, 0)} ${sign} ${cell(second, 0)}`;
    return `${cell(first, 0)} - ${cell(second, 0)} ${sign} ${formatDecimal(offset)}`;
  };
  const termText = (atoms: Atom[]): string =>
    atoms.length > 1 ? `(${atoms.map(atomText).join(" and ")})` : atomText(atoms[0]);
  return condition.map((terms) => `(${terms.map(termText).join(" or ")})`).join(" and ");
}
