import { CHECK } from "../../options/table.js";
import type { Operation } from "../operation.js";

export const check: Operation = {
  name: "check",
  takes: "problems",
  options: CHECK,
  command: {
    summary: "tell whether each state is solvable",
    examples: [
      "check labels.jsonl --keep kind,depth",
      'check game24 4 5 6 10 --state "(4 * 5), 6, 10" --witness',
    ],
  },
  worker: () => import("./worker.js"),
};
