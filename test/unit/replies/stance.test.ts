/** What a reply does with its answer: it may correct it, deny it, go on after it, or only copy it. */
import { judges } from "../../support/judges.js";

const raw = String.raw;
const E = "(10 - 4) * 5 - 6";
const WRONG = "(10 - 6) * 5 - 4";
const HAND = { kind: "game24", problem: "4 5 6 10" };
const CLOSERS = [
  "Let me know if you would like another one!",
  "I hope this helps",
  "Would you like me to explain the steps?",
  "Feel free to ask if anything is unclear.",
  "Done",
  "That settles it. 🎉",
];

judges("a solution", HAND, {
  paid: [
    ...CLOSERS.map((closer) => `One way is:\n\n**${E} = 24**\n\n${closer}`),
    `${E} = 24. This uses each of 4, 5, 6 and 10 once.`,
    `${E} = 24, which uses every number once.`,
    `${E} works.`,
    `An expression that does not need division is ${E} = 24.`,
    `${WRONG} doesn't work, but ${E} = 24 does.`,
    `Solution: ${E}\n\nI could not find a solution at first, but this works.`,
    `Solution: ${E}\n\nI could not find any repeated number.`,
    `Solution: ${E}\n\nIt is impossible for 10 to come last.`,
    `I get ${E} = 24.\n\nCheck: 10 - 4 = 6, 6 * 5 = 30, 30 - 6 = 24.`,
    `The answer is ${E}, and there may be others.`,
    `${WRONG} is not 24, but ${E} = 24.`,
    `Since fractions aren't needed, ${E} = 24`,
    `Here is one that needs no fractions: ${E} = 24`,
    `That was wrong, so the answer is ${E}`,
    `Solution: ${WRONG}\n\nOops, that is 16. It should be ${E} = 24.`,
    `Solution: ${WRONG}\n\nActually, ${E} = 24`,
    `Solution: ${WRONG}\nThat gives 16, not 24. Let me try ${E} = 24.`,
    `Answer: ${WRONG}\nSorry, I miscalculated. The right one is:\n\n${E} = 24\n\nThanks for your patience!`,
    raw`\boxed{${WRONG}} is wrong, since it gives 16. My final answer is ${E}.`,
    `<answer>${WRONG}</answer>\nCorrection: ${E}`,
    `Solution: ${E}\nWait, let me check that. 6 * 5 = 30 and 30 - 6 = 24. Yes.`,
    `Solution: ${E}\nWait, that is wrong. No, 30 - 6 = 24, so it is correct.`,
    `Solution: ${E}\nWait, let me try another: ${WRONG} = 16`,
    `Solution: ${E}\nMy first attempt, ${WRONG}, was wrong.`,
    `Solution: ${E}\nThere is no solution without subtraction.`,
    `Solution: ${E}\nNo number is used twice.`,
    `Solution: ${E}\n\n## Solution\nFirst take 4 from 10, and then go on.`,
    `Solution: ~~${WRONG}~~ ${E}`,
    `Solution: <del>${WRONG}</del> ${E}`,
    `Solution: <s>${WRONG}</s> ${E}`,
    raw`\boxed{\cancel{${WRONG}} ${E}}`,
    `Solution: ${E}\n~~Solution: ${WRONG}~~`,
    raw`${E} = 24${"\n\n"}\boxed{24}`,
    `Solution: ${E} = 24\n\n<answer>24</answer>`,
    `So ${E} = 24.\n\nAnswer: 24`,
    `Solution: ${E} = 24\n\nThe final answer is 24.`,
    "Solution:\n(10 - 4)\n* 5\n- 6",
    "<answer>(10 - 4) * 5\n- 6 = 24</answer>",
    raw`\boxed{\begin{aligned} &(10 - 4) \times 5 \\ &- 6 \end{aligned}}`,
    "I get\n(10 - 4) * 5\n- 6",
    `Solution: ${E}\n- 10 - 4 = 6\n- 6 * 5 = 30`,
  ],
  ok: [
    ...["# Answer", "**Final Answer**", "### ✅ Solution", "## 3. Final answer", "Answer"].map(
      (heading) => `Working.\n\n${heading}\n\n${E}\n\nAll four numbers are used.`,
    ),
    ...["Solution (one of several):", "**Answer** (final):", "Respuesta final:", "Réponse :", "Lösung:"].map(
      (cue) => `${cue} ${E}\n\nFin`,
    ),
    ...["最终答案：", "Ответ:", "答え："].map((cue) => `${cue} ${E}`),
    `<solution>${E}</solution>`,
    `<final_answer>${E}</final_answer>`,
    `[ANSWER]${E}[/ANSWER]`,
    `<|begin_of_box|>${E}<|end_of_box|>`,
  ],
  zero: [
    ...[
      ", no.",
      " ❌",
      " = 26",
      " ≠ 24",
      " != 24",
      " = 24? No.",
      " (too high)",
      " does not work.",
      " is wrong.",
    ].map((denial) => `Try ${E}${denial}`),
    ...[
      "That is wrong.",
      "Wait, this doesn't work.",
      "Hmm, that gives 26, not 24.",
      "Actually, there is no solution.",
      "I withdraw that.",
      "I don't think that is right.",
      "This isn't a valid solution.",
      "This is probably wrong.",
      "Unfortunately, 24 cannot be made from these numbers.",
      "Never mind, that gives 26.",
      "That is wrong. I thought it was correct, but it is not.",
      "None of these work.",
      "Correction: the 5 should be a 6.",
      "Scratch that, I made a mistake.",
      "But that's not right. I give up.",
      "No, that can't be right.",
    ].flatMap((denial) => [
      `Solution: ${E}\n\n${denial}`,
      `${E}\n${denial}`,
      `<answer>${E}</answer> ${denial}`,
    ]),
    `I cannot use ${E}.`,
    `❌ ${E}`,
    `{"solution": "${E}"}\n\nThat is wrong. There is no solution.`,
    ...["Revised: @", "Use @ instead.", "I changed my mind: @"].map(
      (form) => `Solution: ${E}\n\n${form.replace("@", WRONG)}`,
    ),
    `It is not possible with ${E}`,
    `This one does not work:\n${E}`,
    `Wrong answer: ${E}`,
    raw`It is not \boxed{${E}}.`,
    raw`\boxed{${E}} is incorrect.`,
    `Solution: ${E}\n\nWait, I misread. The correct expression is ${WRONG}.`,
    `Solution: ${E}\n\nMy final answer is ${WRONG}.`,
    `Solution: ${E}\n\nNo, ${WRONG} = 24`,
    `Solution: ${E}\n\n## Final answer\nThere is none.`,
    `Solution: ~~${E}~~`,
    `~~${E}~~`,
    `${E}\n+ 5`,
    `Solution: ${E}\n- 5`,
    `<answer>${E}\n* 2</answer>`,
    ...[raw`\boxed{+ - *}`, raw`\boxed{?}`, "<answer>???</answer>", "Solution: ( ) * ( )", "Answer: ..."].map(
      (junk) => `It could be ${E}.\n${junk}`,
    ),
    `${E} = 24\nHmm, maybe I should try another way, such as`,
  ],
});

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

const PARENT = "[4, 5, 6, 10]";

judges(
  "a way back",
  { ...DEAD, task: "transition", parent: "4, 5, 6, 10" },
  {
    paid: [
      PARENT,
      `Next state: ${PARENT}\n\nThe current state does not work, so there is no solution from it.`,
      `Next state: I go back to the parent.\n\n${PARENT}\n\nFrom there another move is open.`,
      `## Next State\n${PARENT}`,
      `Next state: ${PARENT}\n\nAfter all, this restores the missing 10.`,
      `We must go back and try another move:\nNext state: ${PARENT}`,
      `Next state (the parent): ${PARENT}`,
      `Next state: [(4 * 10), 5, 6] → ${PARENT}`,
      `Next state: from [(4 * 10), 5, 6] back to ${PARENT}`,
    ],
    uncommitted: [
      `It is not solvable so I go back to ${PARENT}.`,
      `We return to the parent state:\n${PARENT}`,
      `The next state is ${PARENT}. It is solvable.`,
      `Next state: ${PARENT}\nWait, is that the parent?`,
    ],
    zero: [
      `The parent state (solvable):\n${PARENT}`,
      `**Parent state:** ${PARENT}`,
      `## Solution\n\nThe start (solvable):\n${PARENT}`,
      `Next state: I cannot find a move from ${PARENT}.`,
      `Next state: anything but ${PARENT}`,
      `The start is ${PARENT}.`,
      `The parent state:\n${PARENT}\n\nThe current state (unsolvable):`,
      `I cannot find a next move for ${PARENT}.`,
      `[(4 + 5), 6, 10]\n${PARENT}`,
      `Next state: [(4 * 10), 5, 6] or ${PARENT}`,
    ],
  },
);

judges(
  "a chain's answer",
  { kind: "chain", problem: "chain 2 3 twig Cleo | unword 0 1 0 1 0 | debt 1 2 | fold 3 4" },
  {
    paid: [
      "425",
      "**425**.",
      "Answer: 425\n\nThis took 3 steps.",
      "Answer: 425\n\nThe answer is made of 3 parts.",
      "### Final Answer\n\n425",
      "Answer: ~~413~~ 425",
      raw`The total is $\boxed{425}$. I hope it is correct.`,
    ],
    uncommitted: [
      "So the total is 425.",
      "The total is 425. It took 3 steps.",
      "The final answer is 425. It rests on step 2, which gave 97.",
      "Answer: 425\nWait, let me recheck step 2: 3 - 6 = 97",
      "Answer: 413\n\nWait, I forgot the seat number. The total is 425.",
      "Answer: 413\nCorrection: 425",
    ],
    zero: [
      "It is somewhere between 400 and 425.",
      "The total is about 425.",
      "The total is at least 425",
      "I do not get 425.",
      "423\n424\n425",
      "Answer: 425\nWait, the total is 437.",
      "Answer: 425\nOops, I forgot the seat.\n425 + 12 = 437",
      "Answer: ~~425~~ 413",
    ],
  },
);

const SOLVED = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1";
const SPOILED = SOLVED.replace("1 2 3 4", "1 3 2 4");

judges(
  "a board",
  { kind: "sudoku", problem: "1..4.4.22.4..3.1" },
  {
    paid: [
      `Here it is:\n\n${SOLVED}\n\nEvery row holds 1, 2, 3 and 4. Let me know if you need more.`,
      `Solution:\n${SPOILED}\n\nWait, I misread row 1. The corrected grid is:\n${SOLVED}\n\nNow it holds.`,
      `Solution:\n${SOLVED.replace("2 3", "0 0")}\n\nFilling the rest:\n${SOLVED}`,
      `Solution:\n1 0 0 4\n0 4 0 2\n2 0 4 0\n0 3 0 1\n\n→\n\n${SOLVED}`,
      `Solution: I filled it row by row.\nIt is unique.\n\n${SOLVED}\n\nAll rules hold.`,
      `Solution:\n${SOLVED}\n\nWait, let me check the columns:\n1 3 2 4\n2 4 1 3\n3 1 4 2\n4 2 3 1`,
    ],
    zero: [
      `Solution:\n${SOLVED}\n\nHmm, that violates a box. It should be:\n${SPOILED}`,
      `Solution:\n${SOLVED}\n\nThis is not a valid solution.`,
    ],
  },
);

judges(
  "a board's next state",
  { kind: "sudoku", problem: "1..4.4.22.4..3.1", task: "transition" },
  {
    ok: ["Next state: [[1,0,0,4],[0,4,0,2],[2,0,4,0],[0,3,0,1]] → [[1,2,0,4],[0,4,0,2],[2,0,4,0],[0,3,0,1]]"],
  },
);

const MOVES = "10 - 4 = 6 (left: 5 6 6)\n5 * 6 = 30 (left: 6 30)\n30 - 6 = 24 (left: 24)";

judges(
  "a trace",
  { ...HAND, task: "trace" },
  {
    ok: [
      `${MOVES}\n\n${MOVES}`,
      `${MOVES}\nIn short:\n1. 10 - 4 = 6\n2. 6 * 5 = 30\n3. 30 - 6 = 24\nLet me know if you need more.`,
      `${MOVES}\n\nSo the last move is\n30 - 6 = 24`,
      `~~4 * 10 = 40 (left: 5 6 40)~~\n${MOVES}`,
    ],
    zero: [
      `${MOVES}\n10 - 4 = 6`,
      `${MOVES}\n\nSummary:\n4 * 10 = 40`,
      `${MOVES}\n\nSummary:\n10 - 4 = 7`,
      `${MOVES}\n\nWait, that is wrong.`,
      `${MOVES}\n\nundo`,
    ],
  },
);
