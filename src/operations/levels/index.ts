import { SIZES } from "../../kinds/catalog.js";
import { GENERATE, READ } from "../../options/table.js";
import type { Operation } from "../operation.js";

const { kind, task, difficulty } = GENERATE;

export const levels: Operation = {
  name: "levels",
  takes: "kinds",
  options: { kind, task, difficulty, colors: READ.colors, ...SIZES },
  worker: async () => ({}),
  main: () => import("./main.js"),
};
