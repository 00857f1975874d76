import { searchSettings } from "../../options/settings.js";
import { SEARCH } from "../../options/table.js";
import type { Operation } from "../operation.js";

export const step: Operation = {
  name: "step",
  takes: "problems",
  options: SEARCH,
  work: { task: "stepChunk", settings: searchSettings },
};
