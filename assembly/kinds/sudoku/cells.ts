// A 9x9 grid as nine vectors, one for each place in a box. A vector holds the candidates of that place
// in all nine boxes: three 32-bit lanes are the three bands, and the fourth stays zero.
//
//    bits of a lane    29  28 ... 20    19  18 ... 10     9   8 ... 0
//                   guard  digits 9-1  guard digits 9-1  guard digits 9-1
//                          right box         middle box        left box
//
// The three cells that a box shares with a row or a column are a triad.
//
// Whatever concerns a box is plain logic between vectors, for all boxes and digits at once. The guard
// bits are zero, and catch the carry of a sum on a field.

export const FIELD_BITS: i32 = 10;
export const FIELD: i32 = 0b1_1111_1111;

export const enum Mask {
  /** The first bit of each field. */
  Ones = 1 | (1 << 10) | (1 << 20),
  Guards = Mask.Ones << 9,
  Digits = Mask.Guards - Mask.Ones,
}

/** V8 builds a vector constant anew at each use, in several instructions. A load takes one. */
const GUARDS: usize = memory.data<i32>([Mask.Guards, Mask.Guards, Mask.Guards, 0], 16);
const DIGITS: usize = memory.data<i32>([Mask.Digits, Mask.Digits, Mask.Digits, 0], 16);

@unmanaged
export class Cells {
  @inline static get guards(): v128 {
    return v128.load(GUARDS);
  }

  @inline static get digits(): v128 {
    return v128.load(DIGITS);
  }

  /** The guard bit of each field that is not empty: adding 511 carries into it. */
  @inline static flag(fields: v128): v128 {
    return v128.and(i32x4.add(fields, Cells.digits), Cells.guards);
  }

  /** The first bit of each field that is not empty. */
  @inline static one(fields: v128): v128 {
    return i32x4.shr_u(Cells.flag(fields), 9);
  }

  /** Adds up fields that hold small numbers. */
  @inline static sum(counts: v128): i32 {
    const lane =
      i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 1) + i32x4.extract_lane(counts, 2);
    return (lane + (lane >> FIELD_BITS) + (lane >> (2 * FIELD_BITS))) & FIELD;
  }

  /** All nine digits in each field that is not empty. */
  @inline static fill(fields: v128): v128 {
    const flags = Cells.flag(fields);
    return i32x4.sub(flags, i32x4.shr_u(flags, 9));
  }

  /** Each field without its lowest digit. Adding 511 takes one from a field, with no borrow from the next. */
  @inline static rest(fields: v128): v128 {
    return v128.and(fields, i32x4.add(fields, Cells.digits));
  }

  /** The digits of cells that have only one. */
  @inline static settled(cells: v128): v128 {
    return v128.andnot(cells, Cells.fill(Cells.rest(cells)));
  }

  /** Each box takes the field of the next one in its band. Stray bits are left above the fields. */
  @inline static nextStack(fields: v128): v128 {
    return v128.or(i32x4.shr_u(fields, FIELD_BITS), i32x4.shl(fields, 2 * FIELD_BITS));
  }

  @inline static previousStack(fields: v128): v128 {
    return v128.or(i32x4.shr_u(fields, 2 * FIELD_BITS), i32x4.shl(fields, FIELD_BITS));
  }

  /** Each box takes the field of the next one in its stack. */
  @inline static nextBand(fields: v128): v128 {
    return i32x4.shuffle(fields, fields, 1, 2, 0, 3);
  }

  @inline static previousBand(fields: v128): v128 {
    return i32x4.shuffle(fields, fields, 2, 0, 1, 3);
  }

  @inline static all(first: v128, second: v128, third: v128): v128 {
    return v128.and(v128.and(first, second), third);
  }

  @inline static any(first: v128, second: v128, third: v128): v128 {
    return v128.or(v128.or(first, second), third);
  }

  /** The bits that at least two of the three have. */
  @inline static most(first: v128, second: v128, third: v128): v128 {
    return v128.or(v128.and(first, second), v128.and(v128.or(first, second), third));
  }
}
