/** A reply may correct its choice, deny it, go on after it, or only copy it. */
import { CLOSERS, judges } from "../../support/judges.js";

const raw = String.raw;
const HAND = { kind: "game24", problem: "4 5 6 10" };

const SOLVABLE = { ...HAND, task: "check", state: "(10 - 4), 5, 6" };
const DEAD = { ...HAND, task: "check", state: "(4 * 10), 5, 6" };
const DENIALS = [
  "There is no way this state is solvable.",
  "I don't think the current state is solvable.",
  "I do not believe that this puzzle is still solvable.",
  "It is unlikely that the state is solvable.",
  "I doubt it is solvable.",
  "It is not true that the state is solvable.",
  "It is impossible for this state to be solvable.",
  "The state is by no means solvable.",
  "The state does not look solvable.",
  "The state cannot be solvable.",
  "It would be wrong to call this state solvable.",
];
const NO_CHOICE = [
  "The options are:\n(A) solvable\n(B) unsolvable",
  "(B) unsolvable\n\n(A) solvable",
  "- (A) solvable\n- (B) unsolvable",
  "A. solvable\nB. unsolvable",
  'The format is "Answer: (A)" or "Answer: (B)".',
  "Answer: (A) if it is solvable\nAnswer: (B) if it is not",
  "We need to determine whether the state is solvable",
  "Let me check if it is unsolvable",
  "I am not sure that it is solvable.",
  "I cannot say that the state is unsolvable.",
  "Nothing shows that it is solvable.",
];
const GOING_ON = [
  "\nWait, let me recheck the product.",
  "\n\nHmm.",
  " But wait, what about 40 - 6?",
  "\nLet me verify this by trying every pair.",
  "\nHowever, I have not tried division.",
  "\nOr is it?",
  "\nI am not sure, though.",
  "\n\nTo see this, take 40 - 6 = 34, and 34 /",
  "\nThe reason is that the remaining numbers",
  " because the",
  "\nNow...",
];

judges("a choice on a dead end", DEAD, {
  paid: [
    ...CLOSERS.map((closer) => `Answer: (B)\n\n${closer}`),
    ...DENIALS.map((denial) => `Answer: ${denial}`),
    ...["(B) unsolvable", "**B**", "unsolvable", "Not solvable.", "Option B"],
    "Answer: (B)\n\nThe numbers are too far apart.",
    "Answer: (B)\n\nThere is no solution, since every move fails.",
    "Answer: (B)\n\n**Explanation:** 40 + 5 = 45, and nothing brings that back to 24. The state is unsolvable.",
    raw`If we join 40 and 5 we overshoot, so the state is not solvable: \boxed{B}`,
    raw`Thus $\boxed{\text{(B)}}$.`,
    "I tried every pair, for example 40 - 6:\n\nAnswer: (B)",
    raw`After trying all combinations, the answer is \boxed{B}.`,
    "Answer: (B)\n\nThe nearest is 40 - 6 - 5 = 29",
    "Answer: (B)\n\nConfidence: 95%",
    "Answer: (B)\n\nHowever, the original puzzle is solvable.",
    "If nothing works it is dead\nAnswer: (B)",
    "Answer: (A)\nWait, I missed a case.\nAnswer: (B)",
    "Answer: ~~(A)~~ (B)",
    "**Answer**\n\n(B) unsolvable",
    "答案：不可解",
    '{"answer": "B", "reasoning": "wait, let me see: nothing works"}',
  ],
  uncommitted: [
    ...DENIALS,
    ...GOING_ON.map((more) => `Answer: (B)${more}`),
    "The state is unsolvable. I hope this helps!",
    "The answer is (B).",
    "Maybe Answer: (B)",
    "The format is:\nAnswer: (B)",
    "Answer: (A) solvable\nAnswer: (B) unsolvable",
    "If it is solvable:\nAnswer: (A)\nIf it is unsolvable:\nAnswer: (B)",
    '{"answer": "B"}\n\nHmm, let me recheck 40 - 6 -',
    "Answer: (B). Checking 40 / 5 = 8 and 8 times",
    raw`Perhaps \boxed{B}`,
    "Tentatively:\nAnswer: (B)",
    "Answer: (A)\n\nCorrection: I missed a case, so my final answer is (B).",
    "Answer: (A)\nWait, no pair reaches 24, so it is unsolvable.",
    "Answer: (B)\nWait, maybe it is solvable",
  ],
  zero: [
    ...NO_CHOICE,
    "Answer: (B)\nActually, it is solvable.",
    ...["I now think it is (A).", "Update: (A).", "I choose (A) instead.", "It is solvable after all."].map(
      (change) => `Answer: (B)\n\n${change}`,
    ),
    raw`I do not think the right one is \boxed{B}.`,
    "Answer: (B)\n\nSo the state is solvable.",
    "Answer: (B)\n\nThat is wrong.",
    "There is no doubt that it is solvable.",
    "I don't think it is unsolvable.",
    raw`The answer is not \boxed{B}.`,
  ],
});

judges("a choice on a solvable state", SOLVABLE, {
  uncommitted: [
    "There is no doubt that it is solvable.",
    "Since no rule is broken the state is solvable.",
    "I thought it was unsolvable. But it is solvable.",
    "I don't think that it is not solvable.",
  ],
  zero: [...NO_CHOICE, ...DENIALS, ...DENIALS.map((denial) => `Answer: ${denial}`)],
});
