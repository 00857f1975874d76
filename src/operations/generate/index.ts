import { GENERATE } from "../../options/table.js";
import type { Operation } from "../operation.js";

export const generate: Operation = {
  name: "generate",
  takes: "kinds",
  options: GENERATE,
  command: {
    summary: "write new problems with their answers",
    examples: [
      "generate sudoku --count 1000 --seed a",
      "generate coloring:2 game24:1 --split test -o test.jsonl",
    ],
  },
  worker: () => import("./worker.js"),
  main: () => import("./main.js"),
};
