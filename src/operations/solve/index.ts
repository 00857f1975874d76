import { SOLVE } from "../../options/table.js";
import type { Operation } from "../operation.js";

export const solve: Operation = {
  name: "solve",
  takes: "problems",
  options: SOLVE,
  command: {
    summary: "find a solution of each problem, or count them",
    examples: [
      "solve game24 3 3 8 8",
      'solve coloring "n=4 k=3 0-1 0-2 1-2 2-3"',
      "solve puzzles.txt --max-solutions 2",
      "solve graph.col --colors 5",
    ],
  },
  worker: () => import("./worker.js"),
};
