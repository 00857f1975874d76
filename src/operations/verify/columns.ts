import { KIND_NAMES } from "../../kinds/catalog.js";
import type { Verdict } from "../../types.js";

/** A verdict with every column of every task. */
export const VERDICT: Required<Verdict> = {
  sample: 0,
  kind: KIND_NAMES[0],
  task: "solve",
  correct: true,
  reward: 1,
  withheld: "unmarked",
  reason: "ok",
  answer: "",
  well_formed: true,
  solvable: true,
  keeps_solvable: true,
  progress: 0.5,
  steps: [{ text: "", legal: true, solvable: true, justified: true }],
  first_illegal: 1,
  first_dead_end: 1,
  first_wrong: 1,
  chain_steps: [{ mode: "deduction", correct: true, follows: true }],
};

/** The columns of all tasks are reserved, so that a kept column has one name in a file that mixes tasks. */
export const VERDICT_COLUMNS = Object.keys(VERDICT);
