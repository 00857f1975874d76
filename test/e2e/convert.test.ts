import { describe, expect, it } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";

const scratch = useScratch();

describe("convert", () => {
  it("passes on every column of a finestep row as it was written", () => {
    const own = '"source":{"a":[1.0]},"serial":12345678901234567890,"raw_output":"x"';
    const { stdout } = scratch.run("convert", `{"id":7,"problem":"1,2,3,4","answer":24,${own}}\n`);
    expect(stdout).toBe(`{"id":"7","kind":"game24","problem":"1 2 3 4","answer":"24",${own}}\n`);
  });

  it("keeps a column once, and the id where a format has none", () => {
    const row = '{"id":"a","problem":"1 2 3 4","completion":"x","note":1}\n';
    for (const keep of ["id,completion,note", "all"]) {
      const { stdout } = scratch.run(`convert --format finereason --keep ${keep}`, row);
      expect(rowsOf(stdout)).toMatchObject([{ id: "a", completion: "x", note: 1 }]);
      expect(stdout.match(/completion/g)).toHaveLength(1);
    }
  });
});
