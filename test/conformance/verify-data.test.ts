/** Verdicts on the shared cases and on real outputs of models. */
import { expect, it } from "vitest";
import { verify } from "../../dist/index.js";
import { judgeTrace } from "../reference/traces.js";
import { collect, usePool } from "../support/pool.js";
import { FINEREASON, fineReason, lines, type PublishedKind } from "../support/public-data.js";
import { describeShared, sharedPath } from "../support/shared.js";

const pool = usePool();
const rowsIn = (path: string) => lines(path).map((line) => JSON.parse(line));
const ROLLOUTS = ["reasoning_gym", "tree_of_thoughts"].map((name) => `data/rollouts/${name}.jsonl`);

describeShared("verify on public data", () => {
  it("gives each case its verdict", () => {
    const cases = rowsIn("cases/rollouts.jsonl");
    expect(cases.length).toBeGreaterThan(60);
    for (const row of cases) expect.soft(verify(row), row.id).toMatchObject(row.expect);
  });

  it("gives 8,117 real outputs their expected verdicts", () => {
    const rows = ROLLOUTS.flatMap(rowsIn).filter(({ expected }) => expected !== null);
    expect(rows).toHaveLength(8117);
    expect(rows.filter((row) => verify(row).correct !== row.expected).map(({ id }) => id)).toEqual([]);
  });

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

  it.each(Object.keys(FINEREASON) as PublishedKind[])(
    "judges FineReason's %s rows with a raw_output",
    (kind) => {
      for (const { row, solvable } of fineReason(kind, "states")) {
        const { parent, unsolvable_child } = row.inputs as unknown as Record<string, unknown>;
        const next = (state: unknown) =>
          verify({ ...row, raw_output: `Next state: ${JSON.stringify(state)}` }, { task: "transition" })
            .reason;
        expect(verify({ ...row, raw_output: "Answer: (A)" }, { task: "check" }).correct).toBe(solvable);
        expect(next(parent)).toBe(solvable ? "invalid_move" : "ok");
        expect(next(unsolvable_child)).toBe(solvable ? "unsolvable_child" : "backtracking_failure");
      }
    },
  );

  it.each(["countdown", "puzzle24", "sudoku", "mini_sudoku", "graph_color"])(
    "rewards the stored answers of Reasoning Gym's %s, and only for their own items",
    (name) => {
      const items = rowsIn(`data/reasoning-gym/${name}.jsonl`);
      const rewards = (shift: number) =>
        items.filter((item, index) => {
          const { answer, metadata } = items[(index + shift) % items.length];
          const response = `<answer>${answer ?? JSON.stringify(metadata.possible_answer)}</answer>`;
          return verify({ ...item, response }).reward === 1;
        }).length;
      expect(rewards(0)).toBe(100);
      // Sparse graphs share some colourings.
      expect(rewards(1)).toBeLessThan(name === "graph_color" ? 30 : 3);
    },
  );
});
