import type { SearchSettings } from "../../options/settings.js";
import { Position } from "../../rows/position.js";
import { eachRow } from "../lines.js";
import { playStep } from "../verify/trace.js";

export const answerChunk = eachRow<SearchSettings>(({ record }, settings) =>
  playStep(new Position(record, settings), record.fields.move),
);
