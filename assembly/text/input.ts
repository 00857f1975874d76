import { MAX_DIGITS } from "../abi";
export const enum Char {
  Newline = 0x0a,
  Return = 0x0d,
  Space = 0x20,
  Quote = 0x22,
  Open = 0x28,
  Close = 0x29,
  Times = 0x2a,
  Plus = 0x2b,
  Comma = 0x2c,
  Minus = 0x2d,
  Dot = 0x2e,
  Slash = 0x2f,
  Zero = 0x30,
  Colon = 0x3a,
  Backslash = 0x5c,
  OpenBrace = 0x7b,
  CloseBrace = 0x7d,
  Delete = 0x7f,
}

export const NOT_A_NUMBER: i64 = i64.MIN_VALUE;

const FOUR_ZEROS: u32 = 0x30303030;
const FOUR_TOPS: u32 = 0x80808080;
/** Added to a byte, this sets its top bit exactly when the byte is above 9. */
const FOUR_ABOVE_NINE: u32 = 0x76767676;

/**
 * A cursor over text in its one canonical form. Anything else makes a reader give up, and the row
 * goes to the tolerant readers in TypeScript. A byte that no form allows always follows the text.
 */
@unmanaged
export class In {
  static at: usize = 0;

  @inline static peek(): i32 {
    return load<u8>(In.at);
  }

  @inline static take(code: i32): bool {
    if (In.peek() !== code) return false;
    In.at++;
    return true;
  }

  /** Whether an ASCII literal of at most 16 characters stands at an address. */
  @inline static isAt(at: usize, literal: string): bool {
    const from = changetype<usize>(literal);
    const wanted = i8x16.narrow_i16x8_u(v128.load(from), v128.load(from, 16));
    return ctz(~i8x16.bitmask(i8x16.eq(v128.load(at), wanted))) >= literal.length;
  }

  @inline static takeText(literal: string): bool {
    if (!In.isAt(In.at, literal)) return false;
    In.at += literal.length;
    return true;
  }

  @inline static atDigit(): bool {
    return <u32>(In.peek() - Char.Zero) <= 9;
  }

  /** Takes one to four digits without a branch on their number, or gives -1. */
  @inline static small(): i32 {
    const bytes = load<u32>(In.at) ^ FOUR_ZEROS;
    const length = ctz(((bytes + FOUR_ABOVE_NINE) | bytes) & FOUR_TOPS) >> 3;
    In.at += length;
    const digits = bytes << (32 - (length << 3));
    const pairs = (digits * 10 + (digits >> 8)) & 0x00ff00ff;
    return select<i32>((pairs & 0xff) * 100 + (pairs >> 16), -1, length);
  }

  /** Takes a whole number with its sign and no leading zero. One past 64 bits becomes the largest that fits. */
  static integer(): i64 {
    const negative = In.take(Char.Minus);
    if (!In.atDigit()) return NOT_A_NUMBER;
    const start = In.at;
    let value: u64 = 0;
    for (; In.atDigit(); In.at++) value = value * 10 + <u64>(In.peek() - Char.Zero);
    if (In.at - start > 1 && <i32>load<u8>(start) === Char.Zero) return NOT_A_NUMBER;
    if (In.at - start > MAX_DIGITS) return NOT_A_NUMBER;
    const overflows = In.at - start > 19 || <i64>value < 0;
    const size = overflows ? i64.MAX_VALUE : <i64>value;
    return negative ? -size : size;
  }
}
