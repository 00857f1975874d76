/** No rule that skips looking ahead may learn a label from the dead child. */
import { describe, expect, it } from "vitest";
import { KINDS } from "../reference/index.js";
import { blindScores } from "../support/blind.js";
import { changes, countsOf, expectNoCue } from "../support/cues.js";
import { collect, usePool } from "../support/pool.js";

const pool = usePool();

describe.each(KINDS)("$kind", ({ kind, load }) => {
  it("has dead children that tell no label at a glance", async () => {
    const examine = async (seed: string) =>
      (await collect(pool.label({ kind, task: "check", count: 3000, seed }))).map((row) => {
        const puzzle = load(row.problem);
        return { label: row.solvable, cues: puzzle.cues(puzzle.parse(row.dead_child as string)) };
      });
    const [train, heldOut] = [await examine("train"), await examine("held out")];
    for (const name of Object.keys(train[0].cues)) {
      const examples = (set: typeof train) => set.map(({ label, cues }) => ({ cue: cues[name], label }));
      const { lookupTable, threshold } = blindScores(examples(train), examples(heldOut));
      expect.soft(threshold, `threshold on ${name}`).toBeLessThanOrEqual(0.55);
      // A table of the values of a hand's child is a known cue, which docs/labels.md lists.
      if (name !== "largestTerm") expect.soft(lookupTable, `table of ${name}`).toBeLessThanOrEqual(0.55);
    }
  });
});

describe.each(KINDS.filter(({ kind }) => kind !== "game24"))("$kind", ({ kind, load }) => {
  it.each([3, 5])(
    "has dead children whose counts and lookahead tell no label at difficulty %i",
    async (difficulty) => {
      const examine = async (seed: string) =>
        (await collect(pool.label({ kind, difficulty, task: "check", count: 3000, seed }))).map((row) => {
          const puzzle = load(row.problem);
          const text = row.dead_child as string;
          const child = countsOf(puzzle, text);
          const { rounds = 0, needsGuess = false } = puzzle.lookahead?.(puzzle.parse(text)) ?? {};
          const moved = changes(countsOf(puzzle, row.state), child);
          return {
            label: row.solvable,
            cues: { ...child, ...moved, rounds, needsGuess: Number(needsGuess) },
          };
        });
      expectNoCue(await examine("train"), await examine("held out"));
    },
    120_000,
  );
});
