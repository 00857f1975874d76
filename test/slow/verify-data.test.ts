/** Verdicts on every published rollout, in the pool and as traces. */
import { expect, it } from "vitest";
import { verify } from "../../dist/index.js";
import { judgeTrace } from "../reference/traces.js";
import { collect, usePool } from "../support/pool.js";
import { ROLLOUTS, rowsIn } from "../support/public-data.js";
import { describeShared, sharedPath } from "../support/shared.js";

const pool = usePool();

describeShared("verify on public data", () => {
  it.each(ROLLOUTS)("gives the same verdicts in the pool as in this thread: %s", async (path) => {
    const expected = rowsIn(path).map((row, index) => ({ line: index + 1, id: row.id, ...verify(row) }));
    expect(await collect(pool.verify(sharedPath(path)))).toEqual(expected);
  });

  it("finds the first illegal step and dead end of 10,000 chains of thought", () => {
    const rows = rowsIn(ROLLOUTS[1]);
    expect(rows).toHaveLength(10_000);
    for (const row of rows) {
      const { correct, first_illegal, first_dead_end } = verify(row, { task: "trace" });
      const expected = judgeTrace(row.problem, row.completion);
      expect.soft({ correct, first_illegal, first_dead_end }, row.completion).toEqual(expected);
    }
  });
});
