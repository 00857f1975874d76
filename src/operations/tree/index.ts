import { searchSettings } from "../../options/settings.js";
import { TREE } from "../../options/table.js";
import type { TreeOptions } from "../../types.js";
import type { Operation } from "../operation.js";

export const tree: Operation = {
  name: "tree",
  takes: "problems",
  options: TREE,
  command: {
    summary: "walk each whole search tree, to count, list or draw its nodes",
    examples: ["tree game24 4 5 6 10 --svg -o tree.svg", "tree puzzles.txt --budget 1000000"],
  },
  // A tree is counted to its end, unless a budget is given.
  settings: (options: TreeOptions) => searchSettings(options, Infinity),
  worker: () => import("./worker.js"),
  main: () => import("./main.js"),
};
