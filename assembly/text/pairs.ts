import { Char, In } from "./input";

const WINDOW: usize = 64;
/** For each place in the window, the number of up to two digits that ends just before it. */
const VALUES: usize = memory.data(<i32>WINDOW, 16);

/**
 * Reads pairs of numbers below 100 a window at a time, so that no number waits for the length of
 * the one before.
 *
 *     text     0-12 3-4 10-11 1
 *     dashes   .1....1....1....
 *     ends     ....1...1.....1.
 */
@unmanaged
export class Pairs {
  static dashes: u64 = 0;
  static ends: u64 = 0;

  /** The number before the lowest of some `dashes` or `ends`. */
  @inline static before(marks: u64): i32 {
    return load<u8>(VALUES + <usize>ctz(marks));
  }

  /** Takes the whole pairs of one window, each after a space. Takes nothing if it holds anything else. */
  static take(end: usize): bool {
    if (In.at >= end || In.peek() !== Char.Space) return false;
    const start = In.at + 1;
    const zeros = i8x16.splat(<i8>Char.Zero);
    const tens = i8x16(0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 0, 0, 0, 0, 0, 0);
    let digits: u64 = 0;
    let dashes: u64 = 0;
    let ends: u64 = 0;
    for (let offset: usize = 0; offset < WINDOW; offset += 16) {
      const at = start + offset;
      const bytes = v128.load(at);
      digits |= u64(i8x16.bitmask(i8x16.le_u(i8x16.sub(bytes, zeros), i8x16.splat(9)))) << u64(offset);
      dashes |= u64(i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>Char.Minus)))) << u64(offset);
      ends |= u64(i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>Char.Space)))) << u64(offset);
      // A separator falls outside the table, which gives 0.
      const high = i8x16.swizzle(tens, i8x16.sub(v128.load(at - 2), zeros));
      v128.store(VALUES + offset, i8x16.add(high, i8x16.sub(v128.load(at - 1), zeros)));
    }
    if (end - start < WINDOW) {
      const last = u64(1) << u64(end - start);
      ends = (ends & (last - 1)) | last;
    }
    if (ends === 0) return false;
    const whole = u64.MAX_VALUE >> clz(ends);
    dashes &= whole;
    digits &= whole;
    const marks = dashes | ends;
    const emptyNumbers = marks & ((marks << 1) | 1);
    const longNumbers = digits & (digits >> 1) & (digits >> 2);
    // The borrow of each dash runs up to the next end, so this holds only if the two take turns.
    const alternate = ((ends - dashes) & marks) === dashes;
    if ((digits | marks) !== whole || (emptyNumbers | longNumbers) !== 0 || !alternate) return false;
    Pairs.dashes = dashes;
    Pairs.ends = ends;
    In.at = start + WINDOW - 1 - <usize>clz(ends);
    return true;
  }
}
