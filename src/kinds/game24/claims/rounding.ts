/** Compares two sides, where a decimal stands for any value that is rounded or cut off to it. */
import { calculate, compare, equal, type Fraction, formatFraction, fraction } from "../fraction.js";
import type { Side } from "./sides.js";

type Range = readonly [Fraction, Fraction];

/** A range is closed, so its upper end stops this many places short of the next decimal. */
const GAP_PLACES = 12n;
const MAX_REMEMBERED = 1000;

function hull(values: readonly (Fraction | undefined)[]): Range | undefined {
  if (values.includes(undefined)) return undefined;
  let [least, most] = [values[0] as Fraction, values[0] as Fraction];
  for (const value of (values as Fraction[]).slice(1)) {
    if (compare(value, least) < 0) least = value;
    else if (compare(value, most) > 0) most = value;
  }
  return [least, most];
}

/** From half a unit in the last place below the number, to just under a whole unit above it. */
function roundingTo(value: Fraction, places: number): Range | undefined {
  const [scale, fine] = [10n ** BigInt(places), 10n ** GAP_PLACES];
  const [inwards, outwards] = value.numerator < 0n ? (["+", "-"] as const) : (["-", "+"] as const);
  return hull([
    calculate(value, inwards, fraction(1n, 2n * scale)),
    calculate(value, outwards, fraction(fine - 1n, fine * scale)),
  ]);
}

function hasDecimal({ parts, places }: Side): boolean {
  return parts ? hasDecimal(parts[0]) || hasDecimal(parts[2]) : places !== undefined;
}

export class Rounding {
  /** The exact values that the text's decimals were given for. */
  private readonly meanings = new Map<string, Fraction>();

  /** With `isNear`, a whole number that is a side by itself may be rounded too. */
  agree(left: Side, right: Side, isNear: boolean): boolean {
    const isEqual = equal(left.value, right.value);
    if (!isEqual && !((isNear || hasDecimal(left) || hasDecimal(right)) && this.overlap(left, right, isNear)))
      return false;
    if (right.places !== undefined && right.value && left.value) {
      if (this.meanings.size >= MAX_REMEMBERED) this.meanings.clear();
      this.meanings.set(formatFraction(right.value), this.meant(left) ?? left.value);
    }
    return true;
  }

  private overlap(left: Side, right: Side, isNear: boolean): boolean {
    const [a, b] = [left, right].map((side) => {
      const places = side.places ?? (isNear ? 0 : undefined);
      return side.size === 1 && side.value && places !== undefined
        ? roundingTo(side.value, places)
        : this.range(side);
    });
    return !!a && !!b && compare(a[0], b[1]) <= 0 && compare(b[0], a[1]) <= 0;
  }

  /** A side's value with the exact values of its decimals, or undefined if that grows large. */
  private meant({ value, parts, places }: Side): Fraction | undefined {
    if (!parts) return (value && places !== undefined && this.meanings.get(formatFraction(value))) || value;
    const [left, right] = [this.meant(parts[0]), this.meant(parts[2])];
    const result = left && right && calculate(left, parts[1], right);
    return result && BigInt.asIntN(64, result.denominator) === result.denominator ? result : undefined;
  }

  private range(side: Side): Range | undefined {
    const { value, parts, places } = side;
    if (!value) return undefined;
    if (!hasDecimal(side)) return [value, value];
    if (parts) {
      const [left, right] = [this.range(parts[0]), this.range(parts[2])];
      if (!left || !right) return undefined;
      const corner = (one: 0 | 1, other: 0 | 1): Fraction | undefined =>
        calculate(left[one], parts[1], right[other]);
      return hull([corner(0, 0), corner(0, 1), corner(1, 0), corner(1, 1)]);
    }
    const meaning = this.meanings.get(formatFraction(value));
    return meaning ? hull([value, meaning]) : roundingTo(value, places as number);
  }
}
