/** A plain judge of Game of 24 traces, on values alone. */

type Value = [top: bigint, bottom: bigint];

const NUMBER = String.raw`\(?(-?\d+(?:\.\d+|/\d+)?)\)?`;
/** One move, and after it only a list of what is left, or remarks in brackets. */
const MOVE = new RegExp(
  String.raw`^${NUMBER} ([-+*/]) ${NUMBER} = ${NUMBER}(?:\.\.\.)?(?: \(left: ([^)]*)\)?)?(?: [([].*)? *$`,
);

function valueIn(text: string): Value | undefined {
  const [, whole, decimals = "", bottom = "1"] = /^(-?\d+)(?:\.(\d+)|\/(\d+))?$/.exec(text) ?? [];
  return whole ? [BigInt(whole + decimals), BigInt(bottom) * 10n ** BigInt(decimals.length)] : undefined;
}

const same = (a?: Value, b?: Value) => !!a && !!b && a[0] * b[1] === b[0] * a[1];

function apply([a, b]: Value, operator: string, [c, d]: Value): Value | undefined {
  if (operator === "/") return c === 0n ? undefined : [a * d, b * c];
  return [{ "+": a * d + c * b, "-": a * d - c * b }[operator] ?? a * c, b * d];
}

function without(values: Value[] | undefined, value: Value | undefined): Value[] | undefined {
  const place = values?.findIndex((other) => same(other, value)) ?? -1;
  return place < 0 ? undefined : values?.toSpliced(place, 1);
}

function makes24(values: Value[]): boolean {
  if (values.length === 1) return same(values[0], [24n, 1n]);
  return values.some((a, i) =>
    values.toSpliced(i, 1).some((b, j, others) =>
      [..."+-*/"].some((operator) => {
        const made = apply(a, operator, b);
        return made !== undefined && makes24([made, ...others.toSpliced(j, 1)]);
      }),
    ),
  );
}

function played(values: Value[], [, left, operator, right, result, listed]: string[]): Value[] | undefined {
  const [a, b] = [valueIn(left), valueIn(right)] as Value[];
  const rest = without(without(values, a), b);
  const made = apply(a, operator, b);
  if (!rest || !made || !same(made, valueIn(result))) return undefined;
  const next = [made, ...rest];
  const unlisted = listed?.trim().split(/,? +/).map(valueIn).reduce(without, next);
  return listed === undefined || unlisted?.length === 0 ? next : undefined;
}

/** Closes up `4 / 3` where it is a value: in the list, as a result with fractions, or as a fraction in the hand. */
function closedUp(line: string, values: Value[]): string {
  const isHeld = (top: string, bottom: string) =>
    values.some((value) => value[0] % value[1] !== 0n && same(value, [BigInt(top), BigInt(bottom)]));
  return line
    .replace(/\(left:.*/, (list) => list.replaceAll(" / ", "/"))
    .replace(/^(.*\/.* = \d+) \/ /, "$1/")
    .replace(/\((\d+) \/ (\d+)\)/g, (text, top, bottom) => (isHeld(top, bottom) ? `${top}/${bottom}` : text));
}

export function judgeTrace(hand: string, reply: string) {
  let values = hand.split(" ").map(valueIn) as Value[];
  let first_dead_end: number | null = null;
  let steps = 0;
  for (const line of reply.split("\n")) {
    const move = MOVE.exec(closedUp(line, values));
    if (!move) continue;
    steps++;
    const next = played(values, move);
    if (!next) return { correct: false, first_illegal: steps, first_dead_end };
    values = next;
    if (first_dead_end === null && !makes24(values)) first_dead_end = steps;
  }
  return { correct: values.length === 1 && first_dead_end === null, first_illegal: null, first_dead_end };
}
