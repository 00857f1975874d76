import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { moves } from "../../dist/index.js";
import { LIMITS } from "../../dist/limits.js";
import { runCapped } from "../support/capped.js";
import { rowsOf } from "../support/cli.js";
import { fixture } from "../support/fixtures.js";

const MAX_MEGABYTES = 400;

function expectRefusals(words: string[], input: string | Uint8Array, causes: RegExp[]): void {
  const { stdout, status, megabytes } = runCapped(words, input);
  const errors = rowsOf(stdout).map(({ error }) => error);
  expect(errors).toEqual([...causes.map((cause) => expect.stringMatching(cause)), undefined]);
  expect(Math.max(...errors.map((error) => String(error).length))).toBeLessThan(200);
  expect(status).toBe(1);
  expect(megabytes).toBeLessThan(MAX_MEGABYTES);
}

describe("a row past a limit is refused in bounded time and memory, and the next is answered", () => {
  it("for each size of a problem", () => {
    const count = (length: number): number[] => Array.from({ length }, (_, index) => index + 1);
    const grid = (side: number, categories: number, clues: number): object => ({
      inputs: {
        initial: [count(categories).map((c) => `c${c}`), ...count(side).map((row) => [`v1x${row}`])],
        categories: count(categories)
          .map((c) => `c${c}: ${count(side).map((row) => `v${c}x${row}`)}`)
          .join("\n"),
        clues: Object.fromEntries(count(clues).map((clue) => [clue, { conditions: CONDITION }])),
      },
    });
    const CONDITION = "T[r('v2x1')][c('c1')] == 'v1x1'";
    const cases: [row: object, cause: RegExp][] = [
      [{ kind: "sudoku", problem: ".".repeat(256) }, /cells/],
      [{ problem: "n=1025 k=3" }, /1 to 1024/],
      [{ problem: "n=99999999999999999999 k=3" }, /1 to 1024/],
      [{ problem: "n=3 k=65" }, /1 to 64/],
      [{ problem: count(9).join(" ") }, /at most 8/],
      [{ kind: "game24", problem: count(100_000).join(" ") }, /32/],
      [{ problem: "4294967296 4294967296" }, /too large/],
      [{ kind: "game24", problem: `3, 8 = ${"9".repeat(101)}` }, /100 digits/],
      [{ problem: "3 8", state: `${"(".repeat(2 ** 20)}3, 8` }, /^state: /],
      [grid(9, 2, 1), /9 rows.*2 to 8/],
      [grid(2, 9, 1), /9 categories.*2 to 8/],
      [grid(2, 2, 65), /64/],
      [{ kind: "chain", problem: `chain ${"1 ".repeat(1e6)}` }, /^problem: /],
    ];
    const rows = cases.map(([row]) => `${JSON.stringify(row)}\n`).join("");
    expectRefusals(
      ["solve"],
      `${rows}3 8`,
      cases.map(([, cause]) => cause),
    );
  });

  it("for its nesting and its values", () => {
    const deep = `{"x":${"[".repeat(LIMITS.rowBytes - 10)}}`;
    const wide = `{"x":[${"{},".repeat(LIMITS.rowValues)}0]}`;
    expectRefusals(["check"], `{"problem":}\n${deep}\n${wide}\n3 8`, [
      /JSON/,
      /million values/,
      /million values/,
    ]);
  });

  it.each([
    ["a line", '{"x":"', '"}\n3 8'],
    ["a table", "nums,note\n3 8,", "\n3 8,"],
  ])("for half a gigabyte of %s inside gzip", (_layout, start, end) => {
    const member = gzipSync("a".repeat(2 ** 22));
    expectRefusals(["check"], Buffer.concat([gzipSync(start), ...Array(128).fill(member), gzipSync(end)]), [
      /32 MiB/,
    ]);
  });

  it("for one text that Parquet repeats", () => {
    expectRefusals(["check", fixture("repeated-text.parquet")], "", [/32 MiB/]);
  });
});

it.each([
  ["long-page", /128 MiB.*column 'problem'/],
  ["many-nulls", /2 million values/],
  ["many-items", /2 million values/],
])("refuses the Parquet file %s before it fills the memory", (name, cause) => {
  const { status, stderr, megabytes } = runCapped(["check", fixture(`${name}.parquet`)]);
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(cause) });
  expect(megabytes).toBeLessThan(MAX_MEGABYTES);
});

it("reads a row group that is far larger than its footer says, in bounded memory", () => {
  const { stdout, megabytes } = runCapped(["check", fixture("one-prompt.parquet")]);
  expect(rowsOf(stdout)).toMatchObject(
    Array.from({ length: 3000 }, (_, i) => ({ line: i + 1, solvable: i % 3 !== 1 })),
  );
  expect(megabytes).toBeLessThan(MAX_MEGABYTES);
});

it("reaches the first of a million nested rows in one group without building the others", () => {
  const { stderr, megabytes } = runCapped(["generate", "game24", "--exclude", fixture("huge-group.parquet")]);
  expect(stderr).toMatch(/line 1 of .*'x' is not a whole number/);
  expect(megabytes).toBeLessThan(MAX_MEGABYTES);
});

describe("on the largest graph", () => {
  /** Vertices are joined unless they leave the same remainder. */
  const edges: string[] = [];
  for (let a = 0; a < LIMITS.vertices; a++)
    for (let b = a + 1; b < LIMITS.vertices; b++) if (a % 2 !== b % 2) edges.push(`${a}-${b}`);
  const problem = `n=${LIMITS.vertices} k=64 ${edges.join(" ")}`;

  it("a long trace does not read every edge at every step", () => {
    const right = Array.from(
      { length: LIMITS.vertices },
      (_, vertex) => `v${vertex} = ${1 + (vertex % 2)}\n`,
    );
    const completion = `${right.join("")}${`undo\n${right.at(-1)}`.repeat(9000)}undo\nv1023 = 1`;
    const { stdout, megabytes } = runCapped(
      ["verify", "--task", "trace"],
      JSON.stringify({ problem, completion }),
    );
    expect(rowsOf(stdout)).toMatchObject([
      { reason: "rule_broken", first_illegal: 19_026, first_dead_end: null },
    ]);
    expect(megabytes).toBeLessThan(MAX_MEGABYTES);
  });

  it("a list of moves that is longer than a row is refused", () => {
    expect(() => moves({ problem })).toThrow(/32 MiB/);
  });
});

it("proves a grid whose clue has millions of ways, and refuses to list them for prm", () => {
  const values = (name: string): string =>
    Array.from({ length: 8 }, (_, index) => `${name}${index}`).join(", ");
  const categories = [..."abcdefgh"].map((name) => `${name}: ${values(name)}`).join(" | ");
  const problem = `Wide. || ${categories} || 1. One holds. {B1=C1 or D1=E1 or F1=G1 or H1=B2}`;
  const input = `${JSON.stringify({ problem })}\n3 8`;
  expectRefusals(["convert", "--format", "prm"], input, [/too many ways/]);
  const { status, megabytes } = runCapped(["convert", "--format", "sft"], input);
  expect([status, megabytes < MAX_MEGABYTES]).toEqual([0, true]);
});

it("gives the moves of a row one budget between them", () => {
  const labels = moves("2 3 5 7 11 13 = 99991", { budget: 100_000 }).map(({ solvable }) => solvable);
  expect(labels[0]).toBe(false);
  expect(labels.at(-1)).toBeNull();
});
