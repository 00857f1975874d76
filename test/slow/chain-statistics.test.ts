/** What only thousands of chains show. */
import { describe, expect, it } from "vitest";
import { solveChain } from "../reference/chain/solver.js";
import { Random, range } from "../reference/random.js";
import { gymChains, MODES, otherResult, shareOf } from "../support/chains.js";
import { groupBy, usePool } from "../support/pool.js";

const pool = usePool();
const commonest = (values: string[]) =>
  [...groupBy(values, String).values()].sort((a, b) => b.length - a.length)[0];

describe("a chain's question", () => {
  it.each([5, 30])("passes a changed result on to the answer, at %i steps", async (steps) => {
    const random = new Random(steps);
    const chains = await gymChains(pool, {
      count: 1000,
      minSteps: steps,
      maxSteps: steps,
      curriculum: "difficulty",
    });
    const trials = chains.map(({ question, answer }, index) => {
      const place = index % (steps - 1);
      const solved = solveChain(question, (step, result, people) =>
        step === place ? otherResult(result, people, random) : result,
      );
      const third = Math.floor((3 * place) / (steps - 1));
      return { ...solved[place], third, changed: solved[steps - 1].answer !== answer };
    });
    // An average over all trials could hide one sort of step that washes out.
    for (const column of ["third", "type", "mode"] as const)
      for (const [value, group] of groupBy(trials, (trial) => trial[column]))
        expect(
          shareOf(group, ({ changed }) => changed),
          `${column} ${value}`,
        ).toBeGreaterThanOrEqual(0.95);
  });

  it.each([1, 3])("cannot be guessed, even from its last step, at difficulty %i", async (difficulty) => {
    const chains = await gymChains(pool, { count: 10_000, difficulty });
    expect(commonest(chains.map(({ answer }) => answer)).length).toBeLessThanOrEqual(200);
    // Learns the commonest answer to each last step from one half, and tries it on the other.
    const lastStep = ({ question }: { question: string }) =>
      question
        .match(/^Step .*/gm)
        ?.at(-1)
        ?.replace(/step \d+/gi, "step");
    const learnt = groupBy(chains.slice(0, 5000), lastStep);
    const guesses = new Map(
      [...learnt].map(([text, rows]) => [text, commonest(rows.map(({ answer }) => answer))[0]]),
    );
    expect(
      shareOf(chains.slice(5000), (row) => guesses.get(lastStep(row)) === row.answer),
    ).toBeLessThanOrEqual(0.05);
  });
});

describe("generating chains", () => {
  it("spreads the modes evenly at each position but the last", async () => {
    const chains = await gymChains(pool, { count: 4000, minSteps: 6, maxSteps: 6 });
    for (const place of range(5))
      for (const mode of MODES)
        expect(
          Math.abs(shareOf(chains, ({ metadata }) => metadata.steps[place].mode === mode) - 0.25),
        ).toBeLessThan(0.03);
  });
});
