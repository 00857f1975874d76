/** Checks a hand's proof, every list in its sentences included. Values are their texts, in lowest terms. */
import type { PlainStep } from "./types.js";

/** Gives the value of `a operator b`, or nothing for a division by zero. */
export type Arithmetic = (a: string, operator: string, b: string) => string | undefined;

const VALUE = String.raw`-?\d+(?:/\d+)?`;
const LIST = `${VALUE}(?:(?:, | or )${VALUE})*`;
const GIVES = new RegExp(`(${VALUE}) and (${VALUE}) give (${LIST})`, "g");
const NEEDS = new RegExp(`(${VALUE}) needs (${LIST}|any value)`, "g");
const MOVE = new RegExp(String.raw`^(${VALUE}) ([-+*/]) (${VALUE}) = (${VALUE}) \(left: (.*)\)$`);

const key = (values: string[]) => values.toSorted().join(" ");
const isNegative = (value: string) => value.startsWith("-");

function insist(holds: unknown, what: string): asserts holds {
  if (!holds) throw new Error(what);
}

function without(values: string[], ...taken: string[]): string[] {
  return taken.reduce((rest, value) => {
    insist(rest.includes(value), `${value} is not among ${values}`);
    return rest.toSpliced(rest.indexOf(value), 1);
  }, values);
}

export function replayProof(
  root: string[],
  target: string,
  proof: readonly PlainStep[],
  apply: Arithmetic,
): boolean {
  // With no negative value to start from, the absolute values of any solution's steps are a solution too.
  const unsigned = proof[0].text.includes("Negative values never help");
  insist(!unsigned || ![target, ...root].some(isNegative), "negative values may be needed");
  const results = (a: string, b: string) =>
    [...new Set([..."+*-/"].flatMap((sign) => [apply(a, sign, b), apply(b, sign, a)]))].filter(
      (value): value is string => value !== undefined && !(unsigned && isNegative(value)),
    );
  const isBelow = (a: string, b: string) => isNegative(apply(a, "-", b) as string);
  const rank = (value: string) =>
    value.includes("/") ? 2 : Number(BigInt(value) <= 1n || BigInt(target) % BigInt(value) !== 0n);

  const given = new Map<string, string[]>();
  const needed = new Map<string, string[] | "any">();
  const readLists = (text: string) => {
    for (const [, a, b, list] of text.matchAll(GIVES)) {
      insist(key(list.split(", ")) === key(results(a, b)), `${a} and ${b} do not give ${list}`);
      given.set(key([a, b]), list.split(", "));
    }
    for (const [, value, list] of text.matchAll(NEEDS)) {
      const any = value === "0" && target === "0";
      const right = results(target, value).filter((other) => results(value, other).includes(target));
      insist(
        any ? list === "any value" : key(list.split(/, | or /)) === key(right),
        `${value} does not need ${list}`,
      );
      needed.set(value, any ? "any" : right);
    }
  };
  const stated = <Value>(lists: Map<string, Value>, name: string): Value => {
    const list = lists.get(name);
    insist(list, `no step has given the list of ${name}`);
    return list;
  };
  const fits = (kept: string, made: string) =>
    stated(needed, kept) === "any" || stated(needed, kept).includes(made);

  const refuted = new Set<string>();
  const isRefuted = (values: string[]) => {
    if (refuted.has(key(values))) return true;
    if (values.length === 1) return values[0] !== target;
    if (values.length === 2) return !stated(given, key(values)).includes(target);
    return (
      values.length === 3 &&
      values.every((kept) => !stated(given, key(without(values, kept))).some((made) => fits(kept, made)))
    );
  };
  /** Each option is a pair and its result, as `a b = c`. */
  const optionsAt = (values: string[]) => {
    const pairs = new Set(values.flatMap((a, at) => values.slice(at + 1).map((b) => key([a, b]))));
    return [...pairs].flatMap((pair) => stated(given, pair).map((made) => ({ pair, made })));
  };

  const trials: { values: string[]; untried: ReturnType<typeof optionsAt>; count: number }[] = [];
  let values = root;
  let resumes = false;
  for (const [index, { type, move, text }] of proof.entries()) {
    const isLast = index === proof.length - 1;
    readLists(text);
    insist((move !== null) === (type === "guess" || type === "join"), `a ${type} with the move ${move}`);
    insist(!resumes || type === "guess", "the next option must follow a clash");
    if (type === "solved") {
      insist(isLast && key(values) === target, "not solved");
      return true;
    }
    if (type === "clash") {
      insist(isRefuted(values), `no clash in ${values}`);
      refuted.add(key(values));
      while (trials.at(-1)?.untried.length === 0) refuted.add(key(trials.pop()?.values ?? []));
      insist(isLast === (trials.length === 0), "the proof must end with its last option");
      if (isLast) return false;
      values = trials[trials.length - 1].values;
      resumes = true;
    } else if (move === null) {
      insist(type === "note", `unknown type ${type}`);
    } else {
      const [, a, sign, b, made, left] = MOVE.exec(move) ?? [];
      const rest = without(values, a, b);
      insist(
        apply(a, sign, b) === made && key(left.split(" ")) === key([made, ...rest]),
        `wrong move ${move}`,
      );
      if (type === "join") {
        insist(
          rest.length === 0 ? made === target : rest.length === 1 && fits(rest[0], made),
          `no reason for ${move}`,
        );
      } else {
        if (!resumes) trials.push({ values, untried: optionsAt(values), count: optionsAt(values).length });
        const { untried, count } = trials[trials.length - 1];
        const at = untried.findIndex((option) => option.pair === key([a, b]) && option.made === made);
        const isEarlier = (other: string) =>
          rank(other) < rank(made) || (rank(other) === rank(made) && isBelow(other, made));
        insist(
          at >= 0 && !untried.some((option) => isEarlier(option.made)),
          `${move} is not the next option`,
        );
        untried.splice(at, 1);
        insist(text.includes(`option ${count - untried.length} of ${count}`), `wrong count in ${text}`);
      }
      values = [made, ...rest];
      resumes = false;
    }
  }
  throw new Error("the proof breaks off");
}
