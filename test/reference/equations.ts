/** Picks the lines of a text that are plainly one equation of whole numbers, and works them out. */

type Ratio = [top: bigint, bottom: bigint];

export interface PlainEquation {
  /** The offsets of its line, in code points. */
  start: number;
  end: number;
  isTrue: boolean;
}

const OPERATIONS: Record<string, (a: Ratio, b: Ratio) => Ratio> = {
  "+": ([a, b], [c, d]) => [a * d + c * b, b * d],
  "-": ([a, b], [c, d]) => [a * d - c * b, b * d],
  "*": ([a, b], [c, d]) => [a * c, b * d],
  "/": ([a, b], [c, d]) => [a * d, d === 0n ? 0n : b * c],
};

/** Splits at the last operator outside brackets, trying sums before products. */
function evaluate(text: string): Ratio | undefined {
  if (/^-?\d+$/.test(text)) return [BigInt(text), 1n];
  for (const signs of ["+-", "*/"]) {
    let depth = 0;
    for (let at = text.length - 1; at > 0; at--) {
      depth += Number(text[at] === ")") - Number(text[at] === "(");
      if (depth !== 0 || !signs.includes(text[at]) || !/[\d)]/.test(text[at - 1])) continue;
      const [left, right] = [evaluate(text.slice(0, at)), evaluate(text.slice(at + 1))];
      return left && right && OPERATIONS[text[at]](left, right);
    }
  }
  return /^\(.*\)$/.test(text) ? evaluate(text.slice(1, -1)) : undefined;
}

function isTrue(line: string): boolean | undefined {
  const bare = line
    .replace(/\*\*|\$|\\[()[\]]/g, "")
    .replace(/^\s*(?:[-*]|\d+[.)])\s/, "")
    .replace(/×|\\times|\\cdot/g, "*")
    .replace(/÷|\\div/g, "/")
    .replaceAll("−", "-");
  const match = /^([-+*/()\d\s]+)=\s*(-?\d+)\.?\s*$/.exec(bare);
  if (!match || /\d\s+\d/.test(match[1]) || !/\d\D+\d/.test(match[1])) return undefined;
  const value = evaluate(match[1].replace(/\s/g, ""));
  return value && value[1] !== 0n ? value[0] === BigInt(match[2]) * value[1] : undefined;
}

export function plainEquations(text: string): PlainEquation[] {
  const found: PlainEquation[] = [];
  let start = 0;
  for (const line of text.split("\n")) {
    const end = start + [...line].length;
    const verdict = isTrue(line);
    if (verdict !== undefined) found.push({ start, end, isTrue: verdict });
    start = end + 1;
  }
  return found;
}
