import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { type SolveOptions, solve } from "../../../dist/index.js";
import { LIMITS } from "../../../dist/limits.js";
import { useScratch } from "../../support/cli.js";
import { collect, usePool } from "../../support/pool.js";

type Content = string | Uint8Array;

const pool = usePool();
const scratch = useScratch();

const SOLVED = "123456789456789123789123456234567891567891234891234567345678912678912345912345678";
/** Every fourth cell is empty, which leaves one solution. */
const CELLS = [...SOLVED].map((digit, cell) => (cell % 4 === 0 ? "." : digit)).join("");
const ZEROS = CELLS.replaceAll(".", "0");

const cut = (text: string, width: number): string[] => text.match(new RegExp(`.{${width}}`, "g")) ?? [];
const drawn = (cells: string, gap = ""): string =>
  cut(cells, Math.sqrt(cells.length))
    .map((row) => [...row].join(gap))
    .join("\n");
const boxed = (cells: string): string =>
  cut(cells, 27)
    .map((band) =>
      cut(band, 9)
        .map((row) =>
          cut(row, 3)
            .map((box) => [...box].join(" "))
            .join(" | "),
        )
        .join("\n"),
    )
    .join("\n------+-------+------\n");
const LISTS = cut(ZEROS, 9).map((row) => [...row].map(Number));

function answers(content: Content, options: SolveOptions & { keep?: string[] | "all" } = {}) {
  return collect(pool.solve(scratch.write("input", content), options));
}

/** What each record was read as: the problem in its own form, which the root of its tree gives, or the error. */
async function read(content: Content, options: SolveOptions = {}): Promise<string[]> {
  const path = scratch.write("input", content);
  const nodes = await collect(pool.tree(path, { ...options, nodes: true, budget: 1, onWarning() {} }));
  return nodes.map((node) => `${node.line}: ${node.error ?? node.problem}`);
}

describe.each([
  ["bare lines", "3 8\n4 6\n", ["1: 3 8", "2: 4 6"]],
  ["JSON Lines", '{"problem":"3 8"}\n{"kind":"game24","problem":"4 6"}\n', ["1: 3 8", "2: 4 6"]],
  ["a JSON array", '[\n  {"problem": "3 8"},\n  "4 6"\n]\n', ["1: 3 8", "2: 4 6"]],
  ["a table", 'id,nums\né,"3, 8"\nb,4 6\n', ["2: 3 8", "3: 4 6"]],
  ["a grid", `${boxed(CELLS)}\n`, [`1: ${CELLS}`]],
  ["DIMACS", "c a path\np edge 3 2\ne 1 2\ne 2 3\n", ["1: n=3 k=2 0-1 1-2"]],
])("%s, as people save it", (_form, text, expected) => {
  it.each<[string, Content]>([
    ["plain", text],
    ["with a byte-order mark", `\ufeff${text}`],
    ["in UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["in big-endian UTF-16", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["with CRLF", text.replaceAll("\n", "\r\n")],
    ["with CR", text.replaceAll("\n", "\r")],
    ["with spaces at the ends of lines", text.replaceAll("\n", " \n")],
    ["without a final newline", text.trimEnd()],
    ["with blank lines and a comment after it", `${text}\n\n# end\n`],
    ["in two gzip members", Buffer.concat([gzipSync(text.slice(0, 5)), gzipSync(text.slice(5))])],
  ])("is read %s", async (_how, content) => {
    expect(await read(content, { colors: 2 })).toEqual(expected);
  });

  it.each<[string, Content]>([
    ["in UTF-16 without a mark", Buffer.from(text, "utf16le")],
    ["in big-endian UTF-16 without a mark", Buffer.from(text, "utf16le").swap16()],
    ["with a Latin-1 byte", Buffer.from(text.replace(/[ \n]/, "é$&"), "latin1")],
    ["with half a surrogate pair", Buffer.from(`\ufeff${text}\ud83d\n`, "utf16le")],
  ])("is refused %s, with the way out", async (_how, content) => {
    await expect(read(content, { colors: 2 })).rejects.toThrow(/is not UTF-8.*iconv/);
  });
});

describe("a Sudoku", () => {
  it.each([
    ...[..."0._*-"].flatMap((empty) => {
      const cells = CELLS.replaceAll(".", empty);
      return [cells, drawn(cells), drawn(cells, " "), boxed(cells)];
    }),
    `${CELLS} 7.2`,
    `${ZEROS}:1:${SOLVED}`,
    drawn(ZEROS, ","),
    drawn(ZEROS, "\t"),
    JSON.stringify(LISTS),
    JSON.stringify(LISTS, null, 4),
    JSON.stringify(LISTS.flat(), null, 2),
    JSON.stringify([LISTS], null, 2),
    JSON.stringify({ puzzle: LISTS, target: LISTS }, null, 2),
    `quizzes,target\n${ZEROS},${SOLVED}`,
    `id,puzzle\n1,"${drawn(CELLS)}"`,
  ])("is read in form %#", async (text) => {
    expect(await answers(text), text).toMatchObject([{ solution: SOLVED }]);
  });

  it("keeps the line of each grid, past titles and a spoiled grid", async () => {
    const short = drawn(ZEROS).slice(10);
    expect(await read(`Grid 01\n${drawn(ZEROS)}\nGrid 02\n${short}\nGrid 03\n${drawn(ZEROS)}`)).toEqual([
      `2: ${CELLS}`,
      "12: grid: has 8 of 9 rows",
      `21: ${CELLS}`,
    ]);
  });

  it("casts doubt on the grids above a row that is left over", async () => {
    expect((await read(`123456789\n${drawn(ZEROS)}`))[1]).toMatch(/^10: .*grids from line 1 on/);
  });

  it.each([
    ["4.3E+80", /spreadsheet/],
    [ZEROS.slice(1), /80 cells.*leading zeros/],
    [`${CELLS.slice(0, 80)}x`, /'x' is not a digit/],
  ])("is refused by name as %j", async (text, cause) => {
    expect(await read(text)).toEqual([expect.stringMatching(cause)]);
  });

  it.each([",", "\t", ""])(
    "with nothing in its empty cells, parted by %j, is not read as hands",
    async (gap) => {
      const text = drawn(`.${CELLS.slice(0, 80)}`, gap).replaceAll(".", gap === "" ? " " : "");
      await expect(read(text)).rejects.toThrow(/line 1.*write 0 or \./);
    },
  );

  it.each([
    "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1",
    "12 34\n34 12\n21 43\n43 21",
    "[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]",
  ])("that could be hands needs a kind: %j", async (text) => {
    await expect(read(text)).rejects.toThrow(/--kind/);
    expect(await read(text, { kind: "sudoku" })).toEqual(["1: 1234341221434321"]);
    expect(await read(text, { kind: "game24" })).toHaveLength(4);
  });
});

describe("a hand", () => {
  it.each([
    "1 11 12 13",
    " 1  11 12  13",
    "1,11,12,13,,",
    "1; 11; 12; 13",
    "1\t11\t12\t13",
    "[1, 11, 12, 13] = 24",
    "('1', '11', '12', '13')",
    "A J q k",
    '[\n  "1",\n  "11",\n  "12",\n  "13"\n]',
  ])("is read from %j", async (text) => {
    expect(await read(text)).toEqual(["1: 1 11 12 13"]);
  });

  it("of large numbers is not a row of a grid", async () => {
    expect(await read("100 200 300\n10 20\n1 2 3")).toEqual(["1: 100 200 300", "2: 10 20", "3: 1 2 3"]);
  });

  it.each([
    ["7,3 3 8 8", /mixes separators/],
    ["3 3 8 8\t24", /mixes separators/],
    ["[3, 3, 8, 8] 24", /mixes separators/],
    ["1,500, 2, 3", /mixes separators/],
    ["3,,8,8", /empty place/],
    ["1) 3 3 8 8", /'1\)' is not a whole number/],
    ["1'500 2 3", /not a whole number/],
    ["1.5 2 3", /'1.5' is not a whole number/],
    ["3 8 =", /target is empty/],
    ["1 2 3 4 5 6 7 8 9", /at most 8/],
    ["4294967296 4294967296", /too large/],
  ])("is refused as %j", (problem, cause) => {
    expect(() => solve({ kind: "game24", problem })).toThrow(cause);
  });

  it.each([
    '{"nums":[3,7],"target":21}',
    '{"Numbers":"3 7","Target":"21"}',
    '{"problem":"3 7","target":21}',
    '{"problem":"3 7 = 21","target":21}',
    'nums,target\n"[3, 7]",21',
    "kind;PROBLEM;Goal\ngame24;3 7;21.0",
    "Export of 1 May\n\nquestion\tnumbers\ttarget\nMake it\t3 7\t21",
  ])("takes its target from %j", async (text) => {
    expect(await read(text)).toEqual([expect.stringMatching(/^\d: 3 7 = 21$/)]);
  });

  it.each([
    '{"nums":[3,8],"target":"n/a"}',
    '{"nums":[3,8],"target":null}',
    '{"nums":[3,8],"target":2.5}',
    '{"problem":"3 8 = 11","target":24}',
    "nums,target\n3 8,",
  ])("does not fall back on 24 in %j", async (text) => {
    expect(await answers(text)).toMatchObject([{ error: expect.stringMatching(/target|n\/a/) }]);
  });

  it("takes its state and id from columns in any case", async () => {
    const row = '{"ID":"a","Problem":"4 5 6 10","State":"(4 + 5), 6, 10"}';
    expect(await answers(row)).toMatchObject([{ id: "a", solvable: false }]);
  });
});

describe("DIMACS", () => {
  it.each([
    "p col 4 4\ne 1 2\ne 2 1\ne 1 2\ne 3 2",
    "p edge 4 9\ne 1 2\ne 2 3",
    "My graph\nc-----\np edge 4 2\ne 1 2\ne 2 3",
    `${"c a long preamble\n".repeat(5000)}p edge 4 2\ne 1 2\ne 2 3`,
  ])("is read in form %#", async (text) => {
    expect(await read(text, { colors: 2 })).toEqual(["1: n=4 k=2 0-1 1-2"]);
  });

  it.each([
    ["p edge 3 1\ne 2 2", /line 2 is a self-loop at vertex 2/],
    ["p edge 3 1\ne 0 2", /line 2 names vertex 0/],
    ["p edge 3 1\ne 1", /line 2 is not an edge/],
    ["p edge 1025 0", /limit of 1024/],
  ])("is refused as %j", async (text, cause) => {
    expect(await read(text, { colors: 2 })).toEqual([expect.stringMatching(cause)]);
  });
});

describe("a bad row", () => {
  it.each([
    ['3 8\n{"problem":"3\n4 6', /^2: row: .*cut short/],
    ['3 8\n{"problem": "3 8", "score": nan}\n4 6', /^2: row: is not valid JSON/],
    ['3 8\n{"kind":"chess","problem":"3 8"}\n4 6', /^2: kind: .*'chess'/],
    ['3 8\n{"kind":"game24"}\n4 6', /^2: problem: is missing/],
    ["3 8\nn=3 k=2 0-3\n4 6", /^2: problem: the edge '0-3'/],
    ["3 8\n\x1b[2J\n4 6", /^2: problem: '\\u\{1b\}\[2J'/],
    ['[{"problem":"3 8"},{"problem":},"4 6"]', /^2: row: is not valid JSON/],
    ["id,nums\na,3 8\nb,3,8\nc,4 6", /^3: row: 3 cells under a header of 2/],
  ])("is named, and the others go on, in %j", async (text, error) => {
    expect(await read(text)).toEqual([/3 8$/, error, /4 6$/].map((row) => expect.stringMatching(row)));
  });

  const deep = LIMITS.rowValues;
  it.each([
    ["length", () => `3 8\n${"1".repeat(LIMITS.rowBytes + 1)}`, /32 MiB/],
    ["nesting", () => `3 8\n{"problem":"3 8","x":${"[".repeat(deep)}${"]".repeat(deep)}}`, /million values/],
    ["cells", () => `nums,a\n3 8,\n3 8${",".repeat(deep)}`, /million values/],
  ])("past the limit of %s is refused", async (_limit, text, cause) => {
    expect(await read(`${text()}\n4 6`)).toEqual(
      [/3 8$/, cause, /4 6$/].map((row) => expect.stringMatching(row)),
    );
  });

  it("is not one whose long text holds many commas", async () => {
    expect(await read(JSON.stringify({ problem: "3 8", text: '",'.repeat(deep + 1) }))).toEqual(["1: 3 8"]);
  });
});

it.each<[string, Content, RegExp]>([
  ["cut-off gzip", gzipSync("3 8\n".repeat(100)).subarray(0, -6), /cut-off gzip/],
  ["a workbook", "PK\x03\x04rest", /save the sheet as CSV/],
  ["binary data", Uint8Array.from({ length: 512 }, (_, index) => index), /is not UTF-8/],
  ["a table without problems", "id,a,b,c\n1,2,3,4\n", /no column of problems/],
  ["a table with an unnamed index", ",a,b,c,d\n0,3,3,8,8\n", /no column of problems/],
  ["a doubled column", "puzzle,Puzzle\n3 8,4 6\n", /two columns/],
  ["an endless preamble", `${"# note\n".repeat(LIMITS.preambleBytes / 4)}3 8`, /no record in its first/],
])("refuses %s as a whole", async (_name, content, cause) => {
  await expect(read(content)).rejects.toMatchObject({
    code: "bad_input",
    message: expect.stringMatching(cause),
  });
});

it.each([
  ["a table", "id,nums\n", (id: string) => `${id},"3,8"\n`, ""],
  ["a JSON array", "[", (id: string) => `{"id":"${id}","nums":[3,8]},`, "]"],
])("reads %s of many chunks in order", async (_form, head, row, tail) => {
  const ids = Array.from({ length: 6000 }, (_, index) => `${"é".repeat(50)}${index}`);
  const rows = await answers(head + ids.map(row).join("") + tail);
  expect(rows.map(({ id, error }) => error ?? id)).toEqual(ids);
});
