/** Reading grids: their own text, and FineReason's Python conditions. */
import { describe, expect, it } from "vitest";
import { check, FinestepError, solve } from "../../../../dist/index.js";
import { permutations, Random, range } from "../../../reference/random.js";
import { CAFE } from "../../../support/grids.js";
import { collect, usePool } from "../../../support/pool.js";

const pool = usePool();

const COLUMNS: Record<string, (string | number)[]> = {
  price: [1.5, 2.25, 4],
  name: ["Ada", "Dev", "O'Hara"],
  lane: [10, 11, 13],
};
type Table = Record<string, string | number>[];
const TABLES: Table[] = permutations(COLUMNS.name).flatMap((names) =>
  permutations(COLUMNS.lane).map((lanes) =>
    COLUMNS.price.map((price, row) => ({ price, name: names[row], lane: lanes[row] })),
  ),
);

const rowWith = (conditions: string) => ({
  inputs: {
    question: "Who?",
    categories: Object.entries(COLUMNS)
      .map(([name, values]) => `${name} : ${values.join(", ")}.`)
      .join("\n"),
    clues: { 1: { text: "A clue.", conditions } },
    initial: [Object.keys(COLUMNS), ...COLUMNS.price.map((price) => [price, "", ""])],
  },
});

/** Python text, and what it gives on a table. */
type Code<T> = [text: string, value: (table: Table) => T];

const SIGNS: Record<string, (a: unknown, b: unknown) => boolean> = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => Number(a) < Number(b),
  "<=": (a, b) => Number(a) <= Number(b),
  ">": (a, b) => Number(a) > Number(b),
  ">=": (a, b) => Number(a) >= Number(b),
};

function drawCondition(random: Random, depth = 2): Code<boolean> {
  type Operand = Code<string | number>;
  const literal = (value: string | number): Operand => [JSON.stringify(value), () => value];
  const cell = (category: string): Operand => {
    const key = random.pick(Object.values(COLUMNS).flat());
    const rowIn = (table: Table) => table.find((row) => Object.values(row).includes(key)) ?? {};
    return [`T[r(${literal(key)[0]})][c('${category}')]`, (table) => rowIn(table)[category]];
  };
  const sum = ([a, x]: Operand, sign: number, [b, y]: Operand): Operand => [
    `${a} ${sign > 0 ? "+" : "-"} ${b}`,
    (table) => Number(x(table)) + sign * Number(y(table)),
  ];
  const compared = ([a, x]: Operand, signs: string[], [b, y]: Operand): Code<boolean> => {
    const sign = random.pick(signs);
    return [`${a}${random.pick(["", " "])}${sign} ${b}`, (table) => SIGNS[sign](x(table), y(table))];
  };
  if (depth > 0 && random.chance(0.5)) {
    const [[a, x], [b, y]] = range(2).map(() => drawCondition(random, depth - 1));
    return random.pick<Code<boolean>>([
      [`(${a} and ${b})`, (table) => x(table) && y(table)],
      [`(${a} or ${b})`, (table) => x(table) || y(table)],
      [`(not ${a} or ${b} and ${a})`, (table) => !x(table) || y(table)],
    ]);
  }
  const number = () => cell(random.pick(["price", "price", "lane"]));
  const amount = literal(random.pick([0, 0.75, 1, 1.75, 2, 2.5, 11]));
  const signs = Object.keys(SIGNS);
  const [gap, gapOf] = sum(number(), -1, number());
  return random.pick([
    compared(cell("name"), ["==", "!="], literal(random.pick([...COLUMNS.name, "Nobody"]))),
    compared(literal(random.pick(COLUMNS.lane)), signs, cell("lane")),
    compared(cell("name"), ["==", "!="], cell("name")),
    compared(number(), signs, sum(number(), random.pick([1, -1]), amount)),
    compared([gap, gapOf], signs, amount),
    compared([`abs(${gap})`, (table) => Math.abs(Number(gapOf(table)))], signs, amount),
  ]);
}

describe("Python conditions", () => {
  it("hold of as many tables as their plain evaluation does, also once written back", async () => {
    const drawn = range(400).map((seed) => drawCondition(new Random(seed)));
    // Sums that are spelled out as cases can pass the limit on comparisons. No other error is let through.
    const answers = await collect(pool.check(drawn.map(([text]) => rowWith(text))));
    const conditions = drawn.filter((_, index) => !/too many cases/.test(answers[index].error ?? ""));
    expect(conditions.length).toBeGreaterThan(390);
    const rows = conditions.map(([text]) => rowWith(text));
    const rebuilt = await collect(pool.convert(rows, { format: "finereason" }));
    for (const [index, [text, holds]] of conditions.entries()) {
      const counts = [rows[index], rebuilt[index]].map((row) => solve(row, { maxSolutions: 100 }).solutions);
      expect(counts, text).toEqual(Array(2).fill(TABLES.filter(holds).length));
    }
  });

  it("give a label or a row error, however they are mangled", () => {
    const pieces = [
      ..."()[]'\"\\-+<>=.,\0\n\ud800",
      "not ",
      " and ",
      "abs",
      "T[r(",
      "1e999",
      "__proto__",
      "9".repeat(40),
    ];
    const outcomes = range(3000).map((seed) => {
      const random = new Random(seed);
      const [text] = drawCondition(random, 1);
      const at = random.int(0, text.length);
      const mangled = text.slice(0, at) + random.pick([...pieces, ""]) + text.slice(at + random.int(0, 3));
      try {
        return typeof check(rowWith(mangled)).solvable;
      } catch (error) {
        expect(error, mangled).toBeInstanceOf(FinestepError);
        return (error as FinestepError).code;
      }
    });
    expect(new Set(outcomes)).toEqual(new Set(["boolean", "bad_row"]));
  });

  const ada = "T[r('Ada')][c('price')]";
  const either = `(${ada} == 4 or ${ada} == 1.5)`;

  it.each([
    ["T[r('Bob')][c('price')] == 4", /looks up 'Bob', which is no value/],
    ["T[r('Ada')][c('age')] == 4", /looks up 'age', which is no category/],
    ["T[r('Ada')][c('constructor')] == 4", /looks up 'constructor'/],
    [`${ada} * 2 == 3`, /cannot be read from '\* 2 == 3'/],
    [`${ada} == process.exit(1)`, /cannot be read from 'process.exit\(1\)'/],
    ["__import__('os').getcwd()", /cannot be read from '__import__/],
    [`${ada} < 'Dev'`, /calculates with text/],
    [`${ada} ==`, /ends too soon/],
    [ada, /compares nothing/],
    ["(".repeat(50_000), /nests deeper/],
    ["not ".repeat(10_000), /nests deeper/],
    [`'${"a".repeat(60_000)}`, /cannot be read from/],
    [`${" ".repeat(60_000)}?`, /cannot be read from/],
    [`${ada} == 4 or ${Array(40).fill(either).join(" and ")}`, /too many cases/],
    [
      `${ada} == 4 or ${Array(10).fill(either).join(" and ")}${` and ${ada} == 4`.repeat(1500)}`,
      /too many cases/,
    ],
    ["1".repeat(100_000), /longer than the limit/],
  ])("name the part at fault, case %#", (conditions, message) => {
    expect(() => check(rowWith(conditions))).toThrow(message);
    expect(() => check(rowWith(conditions))).toThrow(/^inputs\.clues\.1\.conditions: .{1,160}$/);
  });
});

describe("a grid's own text", () => {
  it("is read without its kind, and with loose spaces, case and zeros", () => {
    const loose = {
      problem: CAFE.replaceAll(", ", ",").replace("B2=C2", " B2 = C2 "),
      state: "4.50,dev,;5,,;5.5,,|",
    };
    expect(solve(loose).solution).toBe("4.5, Dev, milk; 5, Ada, tea; 5.5, Mary Ann, iced tea | 1 2 3 4");
  });

  it.each([
    ["B2=C2", "B2~C2", /not 'B2~C2'/],
    ["B2=C2", "B4=C2", /'B4=C2' names B4, which is no value/],
    ["B2=C2", "B2=D1", /names D1/],
    ["=0.5", "=half", /not 'B1-B2=half'/],
    ["4.5, 5, 5.5", "low, mid, high", /'B1-B2=0.5' needs numbers/],
    ["Ada, Dev, ", "Ada, ", /'name' has 2 values, and there are 3 rows/],
    ["Ada, Dev", "Ada, ADA", /'name' has a value twice/],
    ["4.5, 5, 5.5", "4.5, 5, 4.50", /'bill in dollars' has a value twice/],
    ["Ada, Dev", "Ada, _Dev", /as '_Dev' does/],
    ["Ada, Dev", "Ada, D=v", /as 'D=v' does/],
    ["Ada, Dev", "Ada, D;v", /as 'D;v' does/],
    ["2. Dev", "7. Dev", /expected '2\. TEXT \{CONDITION\}', not '7\. Dev/],
    ["drink: ", "", /not 'iced tea, milk, tea'/],
  ])("with %j as %j quotes the part at fault, in this thread and as bytes", async (right, wrong, message) => {
    const row = { kind: "grid", problem: CAFE.replace(right, wrong) };
    expect(() => check(row)).toThrow(message);
    expect(await collect(pool.check([row]))).toEqual([{ line: 1, error: expect.stringMatching(message) }]);
  });

  it.each([
    ["4.5, Bob, _; 5, _, _; 5.5, _, _ |", /^state: 'Bob' is not among the values of 'name'/],
    ["4.5, _, _; 5, _, _; 5.5, _, _ | 5", /^state: there is no clue '5'/],
    ["4.5, _, _; 5, _, _ |", /^state: expected 3 rows of 3 cells/],
  ])("refuses the state %j", (state, message) => {
    expect(() => check({ kind: "grid", problem: CAFE, state })).toThrow(message);
  });
});
