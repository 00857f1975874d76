import { SEARCH } from "../../options/table.js";
import type { Operation } from "../operation.js";

export const step: Operation = {
  name: "step",
  takes: "problems",
  options: SEARCH,
  worker: () => import("./worker.js"),
};
