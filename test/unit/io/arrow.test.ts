/** The kernel's way from JSON Lines to Arrow's columns, and the way back, against plain ones through objects. */
import { inspect } from "node:util";
import { columnFromArray, tableFromColumns, tableFromIPC, tableToIPC } from "@uwdata/flechette";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parseExact } from "../../../dist/io/exact-json.js";
import { type Plans, Rows } from "../../../dist/io/parquet/arrow.js";
import { shapesIn } from "../../../dist/io/parquet/columns.js";
import { LineWriter } from "../../../dist/io/parquet/lines.js";
import { convertMember, planShape } from "../../../dist/io/parquet/schema.js";
import { addFields, addTrials, type Row, type Shapes, type Trials } from "../../../dist/io/parquet/shapes.js";

type Json = fc.Arbitrary<string>;

const text = fc.string({
  unit: fc.constantFrom(...'ab !#"\\/[]{},:\n\t\r\b\fé😀'),
  maxLength: 40,
  size: "max",
});
const space = fc.constantFrom("", "", "", " ", "\t ");
const padded = (json: Json): Json => fc.tuple(space, json, space).map((parts) => parts.join(""));
const listOf = (item: Json): Json => fc.array(padded(item), { maxLength: 3 }).map((items) => `[${items}]`);
const recordOf = (members: [name: string, value: Json][]): Json =>
  fc
    .shuffledSubarray(members)
    .chain((some) =>
      fc.tuple(...some.map(([name, value]) => padded(value).map((json) => `"${name}" :${json}`))),
    )
    .map((written) => `{${written}}`);

const LONG_NAME = "a name of more than sixteen bytes";
const usualName = fc.constantFrom("a", "b", "ab", "é", "", "depth", "progress", LONG_NAME, `${LONG_NAME}!`);
const oddName = fc.constantFrom("7", "2", "\\u0061", '\\"');
const ODD_VALUES = String.raw`-0 1.0 1e3 NaN -Infinity 9007199254740993 18446744073709551615 "\u00e9\ud83d" "\/" {}`;

/** Each gives the values of one column. */
const { column } = fc.letrec<{ column: Json; members: [string, Json][] }>((tie) => ({
  column: fc
    .oneof(
      { maxDepth: 4 },
      fc.constantFrom<Json>(
        text.map((value) => JSON.stringify(value)),
        fc.boolean().map(String),
        fc.nat(100).map(String),
        fc.bigInt(-(10n ** 15n), 10n ** 15n).map(String),
        fc.double({ noNaN: true }).map(String),
        fc.constantFrom(...ODD_VALUES.split(" "), `${"[".repeat(14)}${"]".repeat(14)}`),
      ),
      tie("column").map(listOf),
      tie("members").map(recordOf),
    )
    .map((value) => fc.option(value, { nil: "null" })),
  // A name may come twice, which also gives its column several types.
  members: fc.array(fc.tuple(fc.oneof({ arbitrary: usualName, weight: 12 }, oddName), tie("column")), {
    maxLength: 4,
  }),
}));

const rows = fc
  .array(fc.tuple(fc.oneof({ arbitrary: usualName, weight: 30 }, oddName), column), { maxLength: 5 })
  .chain((members) => fc.array(recordOf(members), { minLength: 1, maxLength: 20, size: "max" }));

const bytesOf = (lines: string[]): Buffer => Buffer.from(lines.map((line) => `${line}\n`).join(""));
/** `toEqual` would not see the order of a map, and would tell a list from a typed array. */
const shown = (whole: unknown): string =>
  JSON.stringify(whole, (_, value) => {
    if (typeof value === "number" || typeof value === "bigint") return inspect(value);
    return value instanceof Map || ArrayBuffer.isView(value) ? [...(value as Iterable<unknown>)] : value;
  });

function expectPlainColumns(lines: string[], cut: number): void {
  const parsed = lines.map((line) => parseExact(line) as Row);
  const shapes: Shapes = new Map();
  for (const row of parsed) addFields(shapes, row);
  const pieces = [lines.slice(0, cut), lines.slice(cut)];
  expect(shown(shapesIn(pieces.map(bytesOf)))).toBe(shown(shapes));

  const plans: Plans = [...shapes].map(([name, shape]) => [name, planShape(name, shape)]);
  const read = (stream: Uint8Array | null) => tableFromIPC(stream as Uint8Array, { useBigInt: true });
  const tables = pieces.map((piece) => read(new Rows(bytesOf(piece)).toArrow(plans)));
  for (const [name, plan] of plans) {
    const values = parsed.map((row) => convertMember(plan, row, name));
    const plain = read(tableToIPC(tableFromColumns({ plain: columnFromArray(values, plan.type) }), {}));
    expect(shown(tables.flatMap((table) => [...table.getChild(name)]))).toBe(shown([...plain.getChildAt(0)]));
  }
}

it("finds the shapes and the values that parsing each row does, wherever the rows are cut", () => {
  fc.assert(fc.property(rows, fc.nat(10), expectPlainColumns), { seed: 1, numRuns: 150 });
});

it("does so for more columns than the kernel keeps apart", () => {
  const wide = (first: number): object =>
    Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`c${first + index}`, index]));
  for (const rows of [
    [wide(0), wide(100)],
    [{ a: wide(0) }, { a: wide(100), b: wide(0) }],
  ])
    for (const cut of [0, 1])
      expectPlainColumns(
        rows.map((row) => JSON.stringify(row)),
        cut,
      );
});

it("writes Arrow's text, flags and whole numbers as `JSON.stringify` does", () => {
  const row = fc.record(
    {
      'é"': fc.option(fc.oneof(text, fc.string({ unit: "binary-ascii", size: "medium" }))),
      flag: fc.option(fc.boolean()),
      number: fc.option(fc.oneof(fc.nat(1000), fc.integer(), fc.maxSafeInteger())),
    },
    { noNullPrototype: true },
  );
  fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), (given) => {
      const lines = bytesOf(given.map((one) => JSON.stringify(one)));
      const plans: Plans = [...shapesIn([lines])].map(([name, shape]) => [name, planShape(name, shape)]);
      const writer = new LineWriter([], "");
      expect([...writer.add(new Rows(lines).toArrow(plans))]).toEqual([]);
      expect(String(writer.take().bytes)).toBe(String(lines));
    }),
    { seed: 1, numRuns: 200 },
  );
});

it("keeps an input's type only if it holds the values of every row group, and all their categories", () => {
  const seen = (...values: string[]) => [{ seen: new Set(values), limit: 4 }];
  const trials: Trials = new Map();
  addTrials(trials, new Map([["a", [seen("x", "y"), seen("x", "y"), undefined, []]]]));
  addTrials(trials, new Map([["a", [seen("y", "z"), seen("z", "w"), [], undefined]]]));
  expect(trials.get("a")).toEqual([seen("x", "y", "z"), undefined, undefined, undefined]);
});
