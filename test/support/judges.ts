/** Tables of replies, each under the verdict of a fair reader. */
import { describe, expect, it } from "vitest";
import { verify } from "../../dist/index.js";

/** Closing remarks, which take nothing back. */
export const CLOSERS = [
  "Let me know if you would like another one!",
  "I hope this helps",
  "Would you like me to explain the steps?",
  "Feel free to ask if anything is unclear.",
  "Done",
  "That settles it. 🎉",
];

const OUTCOMES: Record<string, object> = {
  /** Right and marked. */
  ok: { reward: 1, well_formed: true },
  /** Right and unmarked. */
  bare: { reward: 1, well_formed: false },
  paid: { reward: 1, withheld: null },
  uncommitted: { correct: true, reward: 0, withheld: "uncommitted" },
  dead_end: { correct: true, reward: 0, withheld: "dead_end" },
  /** Wrong for any reason. */
  zero: { correct: false, reward: 0, withheld: null },
};

/** Any other outcome is a reason. */
export function judges(name: string, row: object, replies: Record<string, string[]>): void {
  describe(name, () => {
    for (const [outcome, texts] of Object.entries(replies)) {
      it.each(texts)(`${outcome}: %j`, (completion) => {
        expect(verify({ ...row, completion })).toMatchObject(
          OUTCOMES[outcome] ?? { reward: 0, reason: outcome },
        );
      });
    }
  });
}
