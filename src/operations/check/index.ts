import { badOption } from "../../errors.js";
import { searchSettings } from "../../options/settings.js";
import { CHECK } from "../../options/table.js";
import type { CheckOptions } from "../../types.js";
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
      'check game24 4 5 6 10 --state "(4 + 5), 6, 10" --explain',
    ],
  },
  settings(options: CheckOptions) {
    if (options.maxChars !== undefined && !options.explain)
      throw badOption("maxChars", "bounds proofs, so it needs --explain");
    return searchSettings(options);
  },
  worker: () => import("./worker.js"),
};
