/** A reply may correct a state, a number, a grid or a trace, deny it, go on after it, or only copy it. */
import { judges } from "../../support/judges.js";

const raw = String.raw;
const HAND = { kind: "game24", problem: "4 5 6 10" };

const PARENT = "[4, 5, 6, 10]";

judges(
  "a way back",
  { ...HAND, task: "transition", state: "(4 * 10), 5, 6", parent: "4, 5, 6, 10" },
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
