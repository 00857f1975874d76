import { searchSettings } from "../../options/settings.js";
import { SEARCH } from "../../options/table.js";
import type { Operation } from "../operation.js";

export const moves: Operation = {
  name: "moves",
  takes: "problems",
  options: SEARCH,
  work: { task: "movesChunk", settings: searchSettings },
};
