import { KIND_NAMES } from "../../kinds/catalog.js";
import { searchSettings } from "../../options/settings.js";
import { VERIFY } from "../../options/table.js";
import type { Verdict } from "../../types.js";
import type { Operation } from "../operation.js";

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

export const verify: Operation = {
  name: "verify",
  takes: "files",
  options: VERIFY,
  command: {
    summary: "judge what a model wrote, and give each reply its reward",
    examples: [
      "verify rollouts.jsonl --keep all -o verdicts.jsonl",
      "verify rollouts.jsonl --task trace --thinking",
    ],
  },
  columns: VERDICT,
  work: { task: "verifyChunk", settings: searchSettings },
};
