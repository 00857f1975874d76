/** States as prompts show them. Each row has several, so they go from canonical text to that form as bytes. */
import { MAX_GROWTH, type Rewrite } from "../kernel/output.js";
import { codeAt, SPACE } from "./values.js";

/** Writes a few ASCII characters, and gives where they end. */
export function put(bytes: Uint8Array, at: number, text: string): number {
  for (let place = 0; place < text.length; place++) bytes[at + place] = codeAt(text, place);
  return at + text.length;
}

/** Rewrites a list whose items are parted by `separator`, which is a space or a mark before one. */
export function listRewrite(separator: string, open: string, between: string, close: string): Rewrite {
  const mark = separator.charCodeAt(0);
  const skipped = mark === SPACE ? 0 : 1;
  // It has two to four bytes, which are stored at once, since a loop over so few is mostly overhead.
  const [first, second, third = 0, fourth = 0] = Buffer.from(between);
  const { length } = between;
  return (bytes, start, end, target) => {
    let at = put(bytes, target, open);
    for (let from = start; from < end; from++) {
      const byte = bytes[from];
      if (byte !== mark) bytes[at++] = byte;
      else {
        bytes[at] = first;
        bytes[at + 1] = second;
        bytes[at + 2] = third;
        bytes[at + 3] = fourth;
        at += length;
        from += skipped;
      }
    }
    return put(bytes, at, close);
  };
}

export function rewritten(rewrite: Rewrite, text: string): string {
  const bytes = Buffer.allocUnsafe((1 + MAX_GROWTH) * Buffer.byteLength(text));
  const end = bytes.write(text);
  return bytes.toString("utf8", end, rewrite(bytes, 0, end, end));
}
