/** Chains have no search, so a plain solver that reads only the question is their reference. */
import { describe, expect, it } from "vitest";
import { solveChain } from "../reference/chain/solver.js";
import { gymChains, MODES } from "../support/chains.js";
import { usePool } from "../support/pool.js";
import { sized } from "../support/size.js";

const pool = usePool();
const LEVELS = [1, 2, 3, 4, 5];

describe("a chain's question", () => {
  it.each(LEVELS)("gives a plain solver every step's answer at difficulty %i", async (difficulty) => {
    const chains = await gymChains(pool, { count: sized(200, 2000), minSteps: 5, maxSteps: 30, difficulty });
    const families = new Map(MODES.map((mode) => [mode, new Set<number>()]));
    const types = new Set<string>();
    const wrong = chains.filter(({ question, answer, metadata }) => {
      const solved = solveChain(question);
      for (const { mode, family, type } of solved.slice(0, -1)) {
        families.get(mode)?.add(family);
        types.add(`${mode} ${type}`);
      }
      const steps = solved.map(({ mode, answer }) => ({ mode, answer }));
      return (
        JSON.stringify(steps) !== JSON.stringify(metadata.steps) ||
        answer !== steps.at(-1)?.answer ||
        Number(answer) > 999 ||
        solved.some(({ printed }) => printed > 0)
      );
    });
    expect(wrong).toEqual([]);
    expect([...families.values()].map(({ size }) => size)).toEqual([6, 7, 7, 7]);
    expect(types.size).toBe(12);
    expect(new Set(chains.map(({ metadata }) => metadata.steps.length)).size).toBe(26);
  });
});
