/** No rule that skips looking ahead may learn a label from the dead child. */
import { describe, expect, it } from "vitest";
import { KINDS } from "../reference/index.js";
import { blindScores } from "../support/blind.js";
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
