/** Small files that readers get wrong, each with its command and its right result. */
import { describe, expect, it } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";
import { describeShared, readShared, sharedPath } from "../support/shared.js";

const { run } = useScratch();

/** The files that are refused, with what the refusal must name. */
const REFUSED = {
  "nested-target.jsonl": /'extra_info.target' seems to give the target/,
  "windows-1252.csv": /line 2 is not UTF-8/,
  "latin-1.jsonl": /line 1 is not UTF-8/,
};

describeShared("the shared files", () => {
  const cases = rowsOf(readShared("cases/files/expected.jsonl"));

  describe.each(cases)("$file", ({ file, args, rows, or_refused }) => {
    it("gives its result", () => {
      const { status, stdout, stderr } = run(`${args.join(" ")} "${sharedPath("cases/files", file)}"`);
      if (or_refused && file in REFUSED) {
        expect(status).not.toBe(0);
        expect(stdout + stderr).toMatch(REFUSED[file]);
        expect(rowsOf(stdout).filter((row) => !row.error)).toEqual([]);
        return;
      }
      expect(rowsOf(stdout)).toMatchObject(
        rows.map((row) => (row.error ? { error: expect.any(String) } : row)),
      );
      expect(status).toBe(rows.some((row) => row.error) ? 1 : 0);
    });
  });
});
