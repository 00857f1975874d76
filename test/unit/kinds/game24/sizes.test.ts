import { describe, expect, it } from "vitest";
import type { GenerateOptions } from "../../../../dist/index.js";
import { game24 } from "../../../reference/game24.js";
import { collect, groupBy, QUIET, usePool } from "../../../support/pool.js";

async function generate(options: GenerateOptions) {
  const rows = await collect(usePool().generate({ kind: "game24", seed: "sizes", ...options, ...QUIET }));
  return rows.map(({ problem, answer }) => {
    const [numbers, target = "24"] = problem.split(" = ");
    return {
      problem,
      answer: answer as string,
      numbers: numbers.split(" ").map(Number),
      target: Number(target),
    };
  });
}

describe("Countdown", () => {
  it("gives solved hands of the asked numbers, spread evenly over the targets", async () => {
    const hands = await generate({ numbers: 4, maxNumber: 100, target: "100..999", count: 900 });
    for (const { problem, answer } of hands) {
      const puzzle = game24.load(problem);
      const state = puzzle.parse(answer);
      expect(!puzzle.breaksRule(state) && puzzle.solved(state), problem).toBe(true);
    }
    const numbers = hands.flatMap((hand) => hand.numbers);
    expect([Math.min(...numbers), Math.max(...numbers)]).toEqual([1, 100]);
    const thirds = groupBy(hands, ({ target }) => Math.floor((target - 100) / 300));
    expect([...thirds.keys()].sort()).toEqual([0, 1, 2]);
    for (const { length } of thirds.values()) expect(Math.abs(length - 300)).toBeLessThan(50);
  });

  it("goes through a small space whole, negative targets included", async () => {
    const all = ["1 1", "1 2", "2 2"].flatMap((hand) =>
      [-2, -1, 0, 1, 2].map((target) => `${hand} = ${target}`),
    );
    const fit = all.filter(game24.wellPosed);
    const hands = await generate({
      numbers: 2,
      maxNumber: 2,
      target: "-2..2",
      split: "all",
      count: fit.length,
    });
    expect(hands.map(({ problem }) => problem).sort()).toEqual(fit.sort());
  });

  it.each<GenerateOptions>([
    ...["9..3", "5..", "..5", "1..2..3", "1...5", "ten", "", 1.5].map((target) => ({ target })),
    { maxNumber: 0 },
  ])("refuses %j", async (options) => {
    await expect(generate(options)).rejects.toMatchObject({ code: "bad_option" });
  });

  it("names the largest number that can be searched exactly", async () => {
    // 234^8 is below 2^63, and 235^8 is not. Three numbers meet the bound exactly at (2^21)^3.
    await expect(generate({ numbers: 8, maxNumber: 234 })).rejects.toThrow(/up to 233$/);
    await expect(generate({ numbers: 3, maxNumber: 2 ** 21 - 1 })).rejects.toThrow(/up to 2097150$/);
  });
});
