import { convertSettings } from "../../formats/settings.js";
import { CONVERT } from "../../options/table.js";
import type { ConvertOptions } from "../../types.js";
import type { Operation } from "../operation.js";

export const convert: Operation = {
  name: "convert",
  takes: "problems",
  options: CONVERT,
  command: {
    summary: "rewrite rows in another format, or as prompts",
    examples: ["convert labels.jsonl --format chat --task check", "convert game24 3 3 8 8 --format sft"],
  },
  carriesColumns: true,
  // A task or a template asks for prompts.
  settings: (options: ConvertOptions) =>
    convertSettings(options, (options.task ?? options.template) === undefined ? "rows" : "chat"),
  worker: () => import("./worker.js"),
};
