/** Verdicts on the shared cases and on real outputs of models. */
import { expect, it } from "vitest";
import { verify } from "../../dist/index.js";
import { FINEREASON, fineReason, type PublishedKind, ROLLOUTS, rowsIn } from "../support/public-data.js";
import { describeShared } from "../support/shared.js";

describeShared("verify on public data", () => {
  it("gives each case its verdict", () => {
    const cases = ["cases/rollouts.jsonl", "cases/rewards.jsonl"].flatMap(rowsIn);
    expect(cases.length).toBeGreaterThan(110);
    for (const row of cases) expect.soft(verify(row), row.id).toMatchObject(row.expect);
  });

  it("gives 9,502 real outputs their expected verdicts, and pays the right ones that were not cut off", () => {
    const reasoning = ["countdown", "gridpuzzle", "reasoning_gym"].map(
      (name) => `data/reasoning/${name}.jsonl`,
    );
    const all = [...ROLLOUTS, ...reasoning].flatMap(rowsIn);
    const known = all.filter(({ expected }) => expected !== null);
    const cut = all.filter(({ finish_reason }) => finish_reason === "length");
    expect([known.length, cut.length]).toEqual([9502, 526]);
    const missed = known.filter((row) => {
      const { correct, reward } = verify(row);
      return correct !== row.expected || reward !== Number(row.expected);
    });
    expect([...missed, ...cut.filter((row) => verify(row).reward !== 0)].map(({ id }) => id)).toEqual([]);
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
