import { SEARCH } from "../../options/table.js";
import type { Operation } from "../operation.js";

export const moves: Operation = {
  name: "moves",
  takes: "problems",
  options: SEARCH,
  worker: () => import("./worker.js"),
};
