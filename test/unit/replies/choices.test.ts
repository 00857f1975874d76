/** Answers to `check` as models write them, each with the verdict of a fair reader. */
import { judges } from "../../support/judges.js";

const raw = String.raw;

/** Each says that the state is solvable. */
const SAYS_A = [
  ...["A", "a", "A.", "A)", "(a)", "[A]", "**(A)**", "*A*", "_A_", "`A`", '"A"', "Option A", "$A$", "（A）"],
  ...["(A) solvable", "A - Solvable", "A: solvable", "Solvable (A)", "SOLVABLE", "It is solvable."],
  "not unsolvable",
  "(A), not (B)",
  "(A) rather than (B)",
  "(A) because no cell is unsolvable",
  "(A) The state is solvable, although the child shown is unsolvable.",
  "(A) The current state can lead to a solution.",
  "A The state is solvable",
  "A is correct",
  "Yes, it can be solved.",
  "\n\n(A)\n\nThe other child was unsolvable.",
  "(A)\n(B) is wrong.",
  raw`\(\text{(A)}\)`,
  raw`$\boxed{\textbf{(A)}\ \text{Solvable}}$`,
];
const SAYS_B = [
  ...["B", "b", "(B).", "**B**", "(B) Unsolvable", "(B) not solvable", "Not solvable", "NOT SOLVABLE"],
  ...["It isn't solvable.", "It isn’t solvable.", "It is **not** solvable", "non-solvable", "un-solvable"],
  "no longer solvable",
  "It cannot be solved.",
  "I do not think it is solvable.",
  "The state is not actually solvable.",
  "(B) A solution does not exist.",
  "(B). The parent was solvable, but this is not.",
  "(B) No solvable continuation exists.",
  "B, as no move leads to a solvable state",
  "Unsolvable, since no child is solvable",
  raw`\boxed{\text{B}}`,
];
const SAYS_NEITHER = [
  ...["A or B", "A/B", "(A)(B)", "(A), (B)", "AB", "(C)", "a or b", "both A and B", "neither A nor B"],
  ...["solvable or unsolvable", "solvable/unsolvable", "(A) unsolvable", "(B) solvable", "(A)\nor (B)"],
  "(A) solvable, (B) unsolvable",
  "(A) solvable\n(B) unsolvable",
  "It may be solvable or it may be unsolvable.",
  "solvable or not",
  "I cannot tell whether it is solvable.",
  "A search is needed.",
];
const answers = (texts: string[]): string[] => texts.map((text) => `Answer: ${text}`);
const BOTH = ["It is (A) or (B)", "(B) or (A)", "Is it solvable?", "Either solvable or unsolvable."];
const CHECK = { kind: "game24", problem: "4 5 6 10", task: "check" };

judges(
  "a choice on a solvable state",
  { ...CHECK, state: "(4 * 5), 6, 10" },
  {
    ok: answers(SAYS_A),
    bare: ["A"],
    uncommitted: ["So the answer is (A).", "The child is unsolvable, but the state is solvable."],
    wrong_label: answers(SAYS_B),
    zero: [...answers(SAYS_NEITHER), ...BOTH],
  },
);
judges(
  "a choice on a dead end",
  { ...CHECK, state: "(4 * 10), 5, 6" },
  {
    ok: answers(SAYS_B),
    bare: ["B"],
    uncommitted: ["Therefore the state is not solvable.", "The answer is **(B) unsolvable**."],
    wrong_label: answers(SAYS_A),
    zero: [...answers(SAYS_NEITHER), ...BOTH],
  },
);
