import { ANNOTATE } from "../../options/table.js";
import type { Operation } from "../operation.js";
import { ANNOTATION } from "./columns.js";

export const annotate: Operation = {
  name: "annotate",
  takes: "files",
  options: ANNOTATE,
  command: {
    summary: "judge what a model wrote, and label each claim of its reasoning",
    examples: ["annotate rollouts.jsonl -o annotated.jsonl", "annotate rollouts.jsonl --show"],
  },
  columns: ANNOTATION,
  worker: () => import("./worker.js"),
};
