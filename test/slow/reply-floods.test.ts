/** Replies of 10 MB that repeat one piece. */
import { describe, expect, it } from "vitest";
import { step, verify } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { CAFE, CAFE_LIST } from "../support/grids.js";
import { collect, QUIET, usePool } from "../support/pool.js";

const pool = usePool();

describe.each(KINDS)("$kind", ({ kind, sizes }) => {
  it("gives a flood no reward, and finds no move in it", async () => {
    const [{ problem }] = await collect(
      pool.generate({ kind, count: 8, seed: "verify", ...sizes[0], ...QUIET }),
    );
    const row = { kind, problem };
    for (const piece of ["(", "[1,", "<answer>", "\\boxed{", "Answer:", "9", "\\", "\n", "undo\n"]) {
      const completion = `Answer: ${piece.repeat(10_000_000 / piece.length)}`;
      for (const task of ["solve", "check", "transition", "trace"])
        expect(verify({ ...row, task, completion }).reward, `${task} on ${piece}`).toBe(0);
      expect(step(row, completion).legal, piece).toBe(false);
    }
  });
});

describe("a grid's solution", () => {
  it.each([
    "Ada ",
    "5, Ada, tea\n",
    "4.5, 5, 5.5\nAda, Dev\n",
    "a",
    "\n",
    '"a":',
    "1,000",
    "clue 1 ",
    "applied: [1] ",
    "; | 1",
    CAFE_LIST.replace("Dev", "Ada"),
    "Ada = 5, ",
    "\na",
  ])("is looked for in 10 MB of %j", (piece) => {
    const flood = piece.repeat(1e7 / piece.length);
    const longest = piece.repeat(120_000 / piece.length);
    for (const completion of [`Answer: 5\n${flood}5`, `<answer>5\n${longest}5 Dev or Ada</answer>`])
      for (const task of ["solve", "transition", "trace"])
        expect(verify({ kind: "grid", problem: CAFE, task, completion }).reward).toBe(0);
  });
});
