/** Reads a clue as a solver would: by the listed values and by plain English, with no knowledge of any theme. */
import type { Atom, Grid, Value } from "./grid-text.js";

const DOWN = "less|fewer|shorter|sooner|earlier|younger|lower";
const UP = "more|longer|taller|later|older|higher";
const COMPARISON = new RegExp(
  String.raw`(?:exactly \$?([\d.]+) (?:\w+ )?)?\b(?:(${DOWN})|${UP}) (?:\w+ )?than`,
);

const same = (first: Value, second: Value): Atom => ({ first, sign: "=", second });
const apart = (first: Value, second: Value): Atom[][] => [[{ first, sign: "!=", second }]];

/** The values in a text, in order. */
function valuesIn(text: string, { categories }: Grid): Value[] {
  const numbers = Array.from(text.matchAll(/\d+(?:\.\d+)?/g), ({ 0: number, index }) => ({
    index,
    value: { category: 0, position: categories[0].values.map(Number).indexOf(Number(number)) },
  }));
  const words = categories.flatMap(({ values }, category) =>
    values.flatMap((name, position) =>
      Array.from(category > 0 ? text.matchAll(new RegExp(`\\b${name}\\b`, "g")) : [], ({ index }) => ({
        index,
        value: { category, position },
      })),
    ),
  );
  return [...numbers, ...words].sort((a, b) => a.index - b.index).map(({ value }) => value);
}

export function readClue(text: string, grid: Grid): { type: string; groups: Atom[][][] } {
  const comparison = COMPARISON.exec(text);
  const values = valuesIn(text.replace(COMPARISON, " "), grid);
  const [a, b, c, d] = values;
  const read = (type: string, count: number, ...groups: Atom[][][]) => {
    if (values.length !== count) throw new Error(`names ${values.length} values, not ${count}: ${text}`);
    return { type, groups };
  };
  if (comparison) {
    const [, amount, down] = comparison;
    if (!amount) return read("order", 2, [[{ first: a, sign: down ? "<" : ">", second: b, offset: 0 }]]);
    return read("offset", 2, [
      [{ first: a, sign: "=", second: b, offset: Number(amount) * (down ? -1 : 1) }],
    ]);
  }
  const listed = /^These are (three|four) different/.exec(text);
  if (listed) {
    const pairs = values.flatMap((value, index) =>
      values.slice(index + 1).map((other) => apart(value, other)),
    );
    return read("all different", listed[1] === "three" ? 3 : 4, ...pairs);
  }
  if (/^Of .* and .*, one .* and the other /.test(text))
    return read(
      "of two",
      4,
      [
        [same(a, c), same(b, d)],
        [same(a, d), same(b, c)],
      ],
      apart(a, b),
    );
  if (/^Neither .* nor /.test(text)) return read("neither", 3, apart(c, a), apart(c, b));
  if (/ neither .* nor /.test(text)) return read("neither", 3, apart(a, b), apart(a, c));
  if (/ either .* or /.test(text))
    return read(
      "either",
      3,
      [[same(a, b)], [same(a, c)]],
      ...(text.includes("but not both") ? [apart(b, c)] : []),
    );
  return /not\b/.test(text) ? read("different", 2, apart(a, b)) : read("same", 2, [[same(a, b)]]);
}
