import { promptSettings } from "../../formats/settings.js";
import { PROMPT } from "../../options/table.js";
import type { Operation } from "../operation.js";

export const prompt: Operation = {
  name: "prompt",
  takes: "problems",
  options: PROMPT,
  settings: promptSettings,
  worker: () => import("./worker.js"),
};
