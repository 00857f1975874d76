import { Char } from "./input";

const LETTER_N = 0x6e;

/** Copies whole vectors, and gives where the copy ends. */
export function copyText(start: usize, end: usize, target: usize): usize {
  for (let done: usize = 0; done < end - start; done += 32) {
    const second = v128.load(start + done, 16);
    v128.store(target + done, v128.load(start + done));
    v128.store(target + done, second, 16);
  }
  return target + end - start;
}

/**
 * Copies text as the inside of a JSON string, and gives where the copy ends. It needs room for twice the text and a
 * vector more. It knows quotes, backslashes and newlines, and gives 0 at any other control character.
 */
export function escapeText(start: usize, end: usize, target: usize): usize {
  let to = target;
  for (let from = start; from < end; from += 16) {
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
      if (code < Char.Space && code !== Char.Newline) return 0;
      store<u16>(to + place, Char.Backslash | ((code === Char.Newline ? LETTER_N : code) << 8));
      to++;
      v128.store(to + place + 1, v128.load(from + place + 1));
    }
    to += count;
  }
  return to;
}
