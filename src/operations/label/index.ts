import { LABEL } from "../../options/table.js";
import type { Operation } from "../operation.js";

export const label: Operation = {
  name: "label",
  takes: "kinds",
  options: LABEL,
  command: {
    summary: "write states with exact labels, half solvable and half dead ends",
    examples: [
      "label sudoku coloring --count 100000 -o labels.jsonl",
      "label --from puzzles.txt --per-problem 4",
    ],
  },
  worker: () => import("./worker.js"),
  main: () => import("./main.js"),
};
