import { readFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";

const { path, run, write } = useScratch();

write("hands.txt", "3 3 8 8\n1 1 1 1\n");
write("graph.col", "p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n");

describe("reading", () => {
  it("answers several files and standard input in order, by name", () => {
    const { stdout, status } = run("check hands.txt - graph.col --colors 2", gzipSync("\n4 6\n"));
    expect(rowsOf(stdout)).toEqual([
      { line: 1, file: "hands.txt", solvable: true, reason: null },
      { line: 2, file: "hands.txt", solvable: false, reason: "dead_end" },
      { line: 2, file: "-", solvable: true, reason: null },
      { line: 1, file: "graph.col", solvable: false, reason: "dead_end" },
    ]);
    expect(status).toBe(0);
  });

  it("keeps columns as they were written, and renames one that clashes", () => {
    const { stdout } = run(
      "check --keep all",
      '{"id":7,"problem":"3 8","solvable":"?","n":12345678901234567890}',
    );
    expect(stdout).toBe(
      '{"line":1,"id":"7","solvable":true,"reason":null,"problem":"3 8","input_solvable":"?","n":12345678901234567890}\n',
    );
  });

  it.each(["game24 -3 -8", 'game24 --witness "-3 -8"', "sudoku --witness --1------------2"])(
    "takes a problem that starts with a dash: %s",
    (problem) => expect(rowsOf(run(`check ${problem}`).stdout)).toMatchObject([{ solvable: true }]),
  );

  it("exits with 1 after a bad row, having answered the others", () => {
    const { stdout, stderr, status } = run("check", "3 x\n3 8\n");
    expect(rowsOf(stdout)).toMatchObject([
      { line: 1, error: expect.stringMatching(/^problem: 'x'/) },
      { solvable: true },
    ]);
    expect(stderr).toContain("1 row had errors");
    expect(status).toBe(1);
  });

  it("warns of a graph with fewer edges than it promises", () => {
    expect(run("check --colors 2", "p edge 3 3\ne 1 2\ne 2 3\n").stderr).toContain("lists 2 of its 3 edges");
  });

  it("labels the problems of standard input, less those excluded", () => {
    const { stdout } = run("label --from - --exclude hands.txt", "8 3 8 3\n4 5 6 10\n");
    expect(new Set(rowsOf(stdout).map((row) => row.problem))).toEqual(new Set(["4 5 6 10"]));
  });
});

it("writes the same rows to a file, to gzip and to standard output", () => {
  const { stdout } = run("solve hands.txt");
  expect(rowsOf(stdout)).toHaveLength(2);
  expect(run("solve hands.txt -o a.jsonl").stdout + run("solve hands.txt -o a.jsonl.gz").stdout).toBe("");
  expect(readFileSync(path("a.jsonl"), "utf8")).toBe(stdout);
  expect(gunzipSync(readFileSync(path("a.jsonl.gz"))).toString()).toBe(stdout);
});

it("draws each move of a small tree", () => {
  const { stdout } = run("tree game24 3 8 --svg");
  const labels = stdout.slice(stdout.indexOf('<g id="tree">')).match(/[^>]+(?=<\/text>)/g);
  expect(labels).toEqual(["start", "3+8", "3*8", "3-8", "8-3", "3/8", "8/3"]);
  expect(stdout).toContain("<title>Search tree of game24: 7 nodes</title>");
});

it.each([
  ["check --nope", "unknown option"],
  ["check hands.txt missing.txt", "missing.txt: no such file"],
  ["check .", "is a directory"],
  ["check graph.col", "give --colors"],
  ["solve 3 3 8 8", "starts with its kind"],
  ["solve hands.txt --max-solutions many", "--max-solutions: expected a number"],
  ["generate", "name at least one kind"],
  ["label --from - --exclude -", "only once"],
  ["check hands.txt -o a.csv", ".csv cannot be written"],
  ["check hands.txt -o missing/a.jsonl", "cannot write missing/a.jsonl"],
  ["tree game24 3 8 -o a.svg", "add --svg"],
  ["tree hands.txt --svg", "holds several"],
])("refuses `%s` in one line, with status 2", (command, cause) => {
  const { stdout, stderr, status } = run(command);
  expect(stderr).toMatch(/^finestep: .*\n$/);
  expect(stderr).toContain(cause);
  expect({ stdout, status }).toEqual({ stdout: "", status: 2 });
});
