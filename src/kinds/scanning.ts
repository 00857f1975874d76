/** Quick ways to look at text, for the loops that see all of a reply. */

/** So many zeros follow the text, so that a loop may look ahead without a check. */
const MARGIN = 4;

let codes = new Uint16Array(4096);
let bytes = Buffer.from(codes.buffer);

/**
 * The UTF-16 units of a text, which last until the next call. To read them is several times as fast as `charCodeAt`
 * on strings that are stored in different ways.
 */
export function codesOf(text: string): Uint16Array {
  const { length } = text;
  if (length + MARGIN > codes.length) {
    codes = new Uint16Array(2 * length);
    bytes = Buffer.from(codes.buffer);
  }
  bytes.write(text, 0, 2 * length, "utf16le");
  for (let at = length; at < length + MARGIN; at++) codes[at] = 0;
  return codes;
}

/** The same in an array of their own. */
export function copyOfCodes(text: string): Uint16Array {
  return codesOf(text).slice(0, text.length + MARGIN);
}

/** Tests a pattern that ends in `$` from the end of a text backwards, and not from each offset on. */
export class Ending {
  private readonly pattern: RegExp;

  constructor({ source, flags }: RegExp) {
    this.pattern = new RegExp(`(?<=${source})`, `${flags}y`);
  }

  test(text: string): boolean {
    this.pattern.lastIndex = text.length;
    return this.pattern.test(text);
  }
}
