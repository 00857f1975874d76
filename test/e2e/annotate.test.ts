import { readFileSync } from "node:fs";
import { parquetMetadata } from "hyparquet";
import { expect, it } from "vitest";
import { annotate } from "../../dist/index.js";
import { jsonLines, rowsOf, useScratch } from "../support/cli.js";

const scratch = useScratch();
const ROW = {
  id: "a",
  kind: "game24",
  problem: "4 5 6 10",
  completion: "4 * 10 = 40\n4 * 5 = 21\n4 * 5 = 20",
};

it("gives the library's answer on the command line and over standard input", () => {
  const expected = { line: 1, id: "a", ...annotate(ROW) };
  expect(expected.first_error).toBe(2);
  expect(rowsOf(scratch.run("annotate --keep text", jsonLines([{ ...ROW, text: "mine" }])).stdout)).toEqual([
    { ...expected, input_text: "mine" },
  ]);
  const served = scratch.run("serve --stdio", jsonLines([{ id: 1, op: "annotate", rows: [ROW] }]));
  expect(rowsOf(served.stdout).flatMap(({ rows }) => rows)).toEqual([expected]);
});

it("shows the claims of a reply, and its control characters as text", () => {
  scratch.write("in.jsonl", jsonLines([{ ...ROW, completion: `${ROW.completion}\n\x1b[2Jline 2\r\u202e` }]));
  expect(scratch.shell("FORCE_COLOR=0 finestep annotate in.jsonl --show").stdout).toBe(
    [
      "line 1 · a · game24 · no_answer · 3 claims · 1 backtrack",
      "│ ⟦4 * 10 = 40⟧~",
      "│ ⟦4 * 5 = 21⟧✗ (first error)",
      "│ ⟦4 * 5 = 20⟧✓",
      "│ \\u{1b}[2Jline 2\\u{d}\\u{202e}\n\n",
    ].join("\n"),
  );
  const { stdout } = scratch.shell("FORCE_COLOR=1 finestep annotate in.jsonl --show");
  expect(stdout).toContain("\x1b[31m⟦4 * 5 = 21⟧✗ (first error)\x1b[0m");
  expect(stdout).not.toContain("\x1b[2J");
  expect(scratch.run("annotate in.jsonl --show -o out.jsonl").stderr).toMatch(/--show writes text/);
});

it("gives the claims one type in Parquet, even where no reply makes any", () => {
  const fieldsOf = (completion: string, flags = ""): string => {
    scratch.run(`annotate -o out.parquet ${flags}`.trim(), jsonLines([{ ...ROW, completion }]));
    const { schema } = parquetMetadata(new Uint8Array(readFileSync(scratch.path("out.parquet"))).buffer);
    return schema.map(({ name, type }) => `${name} ${type}`).join();
  };
  expect(fieldsOf("Hmm.")).toBe(fieldsOf(ROW.completion));
  expect(fieldsOf("Hmm.")).not.toContain("credit");
  expect(fieldsOf("4 * 10 = 40", "--credit")).toContain("credit DOUBLE");
});

it("audits a prm row of a model's own words by its claims", () => {
  const [row] = rowsOf(scratch.run("convert --format prm", jsonLines([ROW])).stdout);
  // As a move of a trace, the first step would be false, since it leads to a dead end.
  expect(row.labels).toEqual([true, false, true]);
  const audited = scratch.run("audit --json", jsonLines([row, { ...row, labels: [true, true, true] }]));
  expect(JSON.parse(audited.stdout)).toMatchObject({ rows: 2, wrong_labels: 1 });
});
