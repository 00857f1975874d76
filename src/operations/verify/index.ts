import { VERIFY } from "../../options/table.js";
import type { Operation } from "../operation.js";
import { VERDICT } from "./columns.js";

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
  worker: () => import("./worker.js"),
};
