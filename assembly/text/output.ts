import { TEXT_BYTES } from "../abi";
import { Char } from "./input";

const PAGE_BITS = 16;
/** No single row is longer than this. */
const ROW_ROOM: usize = TEXT_BYTES + (1 << 20);

/** The text that leaves the kernel. It lies last in memory, so it alone can grow. */
@unmanaged
export class Out {
  static at: usize = 0;

  @inline static get start(): usize {
    return (__heap_base + 15) & ~15;
  }

  /** Makes room for `bytes` and one row more. The writers below check nothing. */
  @inline static reserve(bytes: usize = 0): void {
    const pages = <i32>((Out.at + bytes + ROW_ROOM) >> PAGE_BITS) + 1 - memory.size();
    if (pages > 0 && memory.grow(pages + (memory.size() >> 2)) < 0) unreachable();
  }

  @inline static byte(code: i32): void {
    store<u8>(Out.at++, code);
  }

  /** Writes an ASCII literal, narrowing its UTF-16 sixteen characters at a time. */
  @inline static text(literal: string): void {
    const length = <usize>literal.length;
    const at = Out.at;
    let done: usize = 0;
    do {
      const from = changetype<usize>(literal) + (done << 1);
      v128.store(at + done, i8x16.narrow_i16x8_u(v128.load(from), v128.load(from, 16)));
      done += 16;
    } while (done < length);
    Out.at = at + length;
  }

  /** Copies whole vectors, which beats a call to `memory.copy` on short text. */
  @inline static bytes(from: usize, length: usize): void {
    const at = Out.at;
    for (let done: usize = 0; done < length; done += 32) {
      v128.store(at + done, v128.load(from + done));
      v128.store(at + done, v128.load(from + done, 16), 16);
    }
    Out.at = at + length;
  }

  /** Writes a number below 100 without a branch on its length. */
  @inline static small(value: u32): void {
    const tens = (value * 205) >> 11;
    const digits = (tens | ((value - tens * 10) << 8)) + (Char.Zero | (Char.Zero << 8));
    const short = u32(tens === 0);
    store<u16>(Out.at, digits >> (short << 3));
    Out.at += 2 - short;
  }

  @inline static number(value: i64): void {
    if (<u64>value < 100) Out.small(<u32>value);
    else Out.long(value);
  }

  private static long(value: i64): void {
    if (value < 0) Out.text("-");
    let rest = <u64>abs(value);
    let end = Out.at + 1;
    for (let bound: u64 = 10; bound <= rest; bound *= 10) end++;
    Out.at = end;
    do {
      const higher = rest / 10;
      store<u8>(--end, Char.Zero + <i32>(rest - higher * 10));
      rest = higher;
    } while (rest !== 0);
  }

  static boolean(value: bool): void {
    Out.text(value ? "true" : "false");
  }
}
