/** Columns and encodings that only a command takes. */

import { describe, expect, it } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";

const scratch = useScratch();

describe("map", () => {
  const map = { problem: "board", target: "Sum", completion: "output", id: "key" };
  const row = { key: 7, id: "x", problem: "Make it", board: "3 7", Sum: 21, output: "Solution: 3*7" };

  it("is an option of the command line and of serve", () => {
    const audited = scratch.run(
      "audit --json --map problem=board,solvable=ok",
      "board,ok\n3 8,false\n4 6,true",
    );
    expect(JSON.parse(audited.stdout)).toMatchObject({ rows: 2, wrong_labels: 1 });
    expect(scratch.run("check --map board").stderr).toMatch(/--map: expected NAME=COLUMN/);
    const request = { id: 1, op: "verify", rows: [row], map };
    expect(scratch.run("serve --stdio", `${JSON.stringify(request)}\n`).stdout).toMatch(/"reward":1/);
  });
});

it.each([
  ["UTF-8 with a mark and CR", Buffer.from("\ufeffé\r{problem}\r")],
  ["UTF-16", Buffer.from("\ufeff\t\té\r\n{problem}", "utf16le")],
])("reads a template in %s", (_how, bytes) => {
  scratch.write("template", bytes);
  const [{ prompt }] = rowsOf(scratch.run("convert game24 3 8 --template template").stdout);
  expect(prompt).toMatchObject([{ content: expect.stringMatching(/^\t*é\n3 8$/) }]);
});

it.each(["latin1", "utf16le"])("refuses a template in unmarked %s", (encoding) => {
  scratch.write("template", Buffer.from("é\n{problem}", encoding));
  expect(scratch.run("convert game24 3 8 --template template")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/is not UTF-8.*iconv/),
  });
});

it("names a flag in a refusal only if it was typed", () => {
  expect(scratch.run("label chain").stderr).toMatch(/^finestep: kind: a chain has no states/);
});
