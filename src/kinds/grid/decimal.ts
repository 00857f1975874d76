/** The numbers of a grid, exact to a millionth. */

const MILLION = 1_000_000n;
const DECIMAL = /^(-?)(\d{1,12})(?:\.(\d{1,6}))?$/;

/** In millionths. Nothing for text that is no such number. */
export function parseDecimal(text: string): bigint | undefined {
  const match = DECIMAL.exec(text);
  return match ? BigInt(`${match[1]}${match[2]}${(match[3] ?? "").padEnd(6, "0")}`) : undefined;
}

export function formatDecimal(millionths: bigint): string {
  const size = millionths < 0n ? -millionths : millionths;
  const decimals = `${size % MILLION}`.padStart(6, "0").replace(/0+$/, "");
  return `${millionths < 0n ? "-" : ""}${size / MILLION}${decimals && "."}${decimals}`;
}

/** Equal for the ways to write one value: `4.50` and `4.5`, or `Guy` and `guy`. */
export function spellingKey(text: string): string {
  const number = parseDecimal(text);
  return number === undefined ? text.toLowerCase() : formatDecimal(number);
}
