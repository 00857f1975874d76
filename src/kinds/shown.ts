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
  return (bytes, start, end, target) => {
    let at = put(bytes, target, open);
    for (let from = start; from < end; from++) {
      if (bytes[from] !== mark) bytes[at++] = bytes[from];
      else {
        at = put(bytes, at, between);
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
