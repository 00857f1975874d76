// Terms are fractions of 64-bit numbers that are never reduced. Give p/q the size |p| + |q|: no
// operation makes a result larger than the product of its operands' sizes. So nothing overflows while
// the product of |x| + 1 over the hand's numbers is below 2^63, and a larger hand is refused.
import { MAX_NUMBERS } from "../../abi";
import { Table } from "../../table";

/** In the order of the defined tree, for the terms a and b at positions i < j. */
export const enum Operation {
  Add,
  Multiply,
  Subtract,
  SubtractFrom,
  Divide,
  DivideInto,
}

export const OPERATIONS: i32 = 6;

export const numbers = changetype<Table<i64>>(memory.data(MAX_NUMBERS * 8, 16));

@unmanaged
export class Hand {
  static count: i32 = 0;
  static target: i64 = 0;
  /** The number of terms at the root. */
  static terms: i32 = 0;
}

/** The value of a term is the fraction `top / bottom`. */
@unmanaged
export class Term {
  top: i64 = 0;
  bottom: i64 = 0;
}

const FRAMES: usize = memory.data((MAX_NUMBERS + 1) * MAX_NUMBERS * 16, 16);

/** A move is `i << 6 | j << 3 | operation`. */
@unmanaged
export class Terms {
  @inline static at(depth: i32, position: i32): Term {
    return changetype<Term>(FRAMES + <usize>((depth * MAX_NUMBERS + position) << 4));
  }

  @inline static move(first: i32, second: i32, operation: i32): i32 {
    return (first << 6) | (second << 3) | operation;
  }

  @inline static first(move: i32): i32 {
    return (move >> 6) & 7;
  }

  @inline static second(move: i32): i32 {
    return (move >> 3) & 7;
  }

  @inline static operation(move: i32): i32 {
    return move & 7;
  }

  @inline static dividesByZero(a: Term, b: Term, operation: i32): bool {
    return operation >= Operation.Divide && (operation === Operation.Divide ? b : a).top === 0;
  }

  /** `result` may be one of the operands. */
  @inline static apply(a: Term, b: Term, operation: i32, result: Term): void {
    const left = a.top * b.bottom;
    const right = b.top * a.bottom;
    let top = left + right;
    let bottom = a.bottom * b.bottom;
    if (operation === Operation.Multiply) top = a.top * b.top;
    else if (operation === Operation.Subtract) top = left - right;
    else if (operation === Operation.SubtractFrom) top = right - left;
    else if (operation !== Operation.Add) {
      top = operation === Operation.Divide ? left : right;
      bottom = operation === Operation.Divide ? right : left;
    }
    result.top = top;
    result.bottom = bottom;
  }

  /** Copies all terms but two to the next depth, and leaves the first place there for their result. */
  @inline static passOn(depth: i32, first: i32, second: i32): void {
    const from = changetype<usize>(Terms.at(depth, 0));
    const to = changetype<usize>(Terms.at(depth + 1, 1));
    const kept = Hand.terms - depth - 2;
    for (let place = 0; place < kept; place++) {
      const source = place + i32(place >= first) + i32(place + 1 >= second);
      v128.store(to + (place << 4), v128.load(from + (source << 4)));
    }
  }

  /** Compares by dividing, since the target times a denominator may overflow. */
  @inline static isTarget(top: i64, bottom: i64): bool {
    return top === Hand.target * bottom && bottom !== 0 && top / bottom === Hand.target && top % bottom === 0;
  }

  /** For the last two terms: bit `operation` is set for each that makes the target. */
  @inline static finishes(a: Term, b: Term): i32 {
    const left = a.top * b.bottom;
    const right = b.top * a.bottom;
    const bottom = a.bottom * b.bottom;
    return (
      (i32(Terms.isTarget(left + right, bottom)) << Operation.Add) |
      (i32(Terms.isTarget(a.top * b.top, bottom)) << Operation.Multiply) |
      (i32(Terms.isTarget(left - right, bottom)) << Operation.Subtract) |
      (i32(Terms.isTarget(right - left, bottom)) << Operation.SubtractFrom) |
      (i32(Terms.isTarget(left, right)) << Operation.Divide) |
      (i32(Terms.isTarget(right, left)) << Operation.DivideInto)
    );
  }
}
