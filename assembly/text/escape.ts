import { Char } from "./input";
import { Out } from "./output";

const LETTER_N = 0x6e;

/**
 * Escapes the output from `start` on, as the inside of a JSON string. It knows quotes, backslashes and newlines.
 * At any other control character it drops the text, and gives false.
 */
export function escapeOutput(start: usize): bool {
  const length = Out.at - start;
  Out.reserve(2 * length);
  // The text moves out of the way of its escaped form, which is at most twice as long and is written in whole vectors.
  let from = start + length + 32;
  const end = from + length;
  memory.copy(from, start, length);
  let to = start;
  while (from < end) {
    const bytes = v128.load(from);
    const marks = v128.or(
      i8x16.eq(bytes, i8x16.splat(<i8>Char.Quote)),
      i8x16.eq(bytes, i8x16.splat(<i8>Char.Backslash)),
    );
    const count = <u32>min<usize>(16, end - from);
    let special =
      i8x16.bitmask(v128.or(marks, i8x16.lt_u(bytes, i8x16.splat(<i8>Char.Space)))) & ((1 << count) - 1);
    v128.store(to, bytes);
    for (; special !== 0; special &= special - 1) {
      const place = <usize>ctz(special);
      const code = <i32>load<u8>(from + place);
      if (code < Char.Space && code !== Char.Newline) {
        Out.at = start;
        return false;
      }
      store<u16>(to + place, Char.Backslash | ((code === Char.Newline ? LETTER_N : code) << 8));
      to++;
      v128.store(to + place + 1, v128.load(from + place + 1));
    }
    from += count;
    to += count;
  }
  Out.at = to;
  return true;
}
