/** Rows with any text in their cells, as other people's programs write them, come back whole and in order. */
import { spawnSync } from "node:child_process";
import fc from "fast-check";
import { parquetWriteFile } from "hyparquet-writer";
import { describe, expect, it } from "vitest";
import { useScratch } from "../support/cli.js";
import { describeWith, NEEDS, PYTHON } from "../support/needs.js";
import { collect, usePool } from "../support/pool.js";

const pool = usePool();
const scratch = useScratch();

const PIECES = [
  ...[
    '"',
    '""',
    "'",
    ",",
    ";",
    "\t",
    "|",
    "\n",
    "\r\n",
    "\r",
    "\n\n",
    " ",
    "\\",
    "#",
    "## Heading",
    "\n# note\n",
  ],
  ...["{", "[1, 2]", '{"a": 1}', "NaN", "null", "None", "007", "1.0", "true", "=1+1", "c ", "p edge 1 0"],
  ...["\ufeff", "\u2028", "\u0085", "\x1a", "é", "😀", "3 8", "4,6"],
];
const text = fc
  .array(fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ unit: "grapheme" })), {
    maxLength: 6,
  })
  .map((pieces) => pieces.join(""));
/** Two numbers make 24 as a product or not at all, in this range. */
const row = fc
  .record({ note: text, a: fc.integer({ min: 2, max: 9 }), b: fc.constantFrom(3, 4, 8), remark: text })
  .map(({ note, a, b, remark }) => ({ note, problem: `${a} ${b}`, remark }));
const order = fc.shuffledSubarray(["note", "problem", "remark"], { minLength: 3 });
const TABLES = fc
  .sample(fc.tuple(order, fc.array(row, { minLength: 1, maxLength: 12 })), { seed: 13, numRuns: 120 })
  .map(([names, rows]) => rows.map((cells) => Object.fromEntries(names.map((name) => [name, cells[name]]))));

async function expectWhole(name: (index: number) => string): Promise<void> {
  for (const [index, rows] of TABLES.entries()) {
    const answers = await collect(pool.check(scratch.path(name(index)), { keep: ["note", "remark"] }));
    expect(
      answers.map(({ error, solvable, note, remark }) => error ?? { solvable, note, remark }),
      name(index),
    ).toEqual(
      rows.map(({ problem, note, remark }) => ({ solvable: problem[0] * problem[2] === 24, note, remark })),
    );
  }
}

const WRITE = `
import csv, json, sys
ending, how = sys.argv[1], json.loads(sys.argv[2])
encoding = how.pop("encoding", "utf-8")
for index, rows in enumerate(json.loads(sys.stdin.buffer.read())):
    with open(f"{index}.{ending}", "w", newline="", encoding=encoding) as file:
        if ending == "jsonl":
            file.writelines(json.dumps(row, **how) + "\\n" for row in rows)
        elif ending == "json":
            json.dump(rows, file, **how)
        else:
            writer = csv.DictWriter(file, list(rows[0]), **how)
            writer.writeheader()
            writer.writerows(rows)
`;

describeWith(NEEDS.python, "rows from Python's own writers", () => {
  it.each([
    ["csv", {}],
    ["csv", { quoting: 1, lineterminator: "\n", encoding: "utf-8-sig" }],
    ["csv", { delimiter: ";" }],
    ["tsv", { delimiter: "\t" }],
    ["tsv", { delimiter: "\t", encoding: "utf-16" }],
    ["jsonl", {}],
    ["jsonl", { ensure_ascii: false }],
    ["json", { ensure_ascii: false, indent: 2 }],
  ])("come back whole as %s with %j", async (ending, how) => {
    const { status, stderr } = spawnSync(PYTHON, ["-c", WRITE, ending, JSON.stringify(how)], {
      cwd: scratch.path(""),
      input: JSON.stringify(TABLES),
    });
    expect(status, `${stderr}`).toBe(0);
    await expectWhole((index) => `${index}.${ending}`);
  });
});

describe("rows from hyparquet-writer", () => {
  it("come back whole", async () => {
    for (const [index, rows] of TABLES.entries()) {
      const columnData = Object.keys(rows[0]).map((name) => ({ name, data: rows.map((row) => row[name]) }));
      parquetWriteFile({ filename: scratch.path(`${index}.parquet`), columnData, rowGroupSize: 5 });
    }
    await expectWhole((index) => `${index}.parquet`);
  });
});
