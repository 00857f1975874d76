import { Position } from "../rows/position.js";
import { type ChunkResult, type ChunkTask, type Line, Lines } from "./lines.js";
import { movesOf } from "./moves/worker.js";
import { promptFor } from "./prompt/worker.js";
import type { PromptSettings } from "./settings.js";
import { playStep } from "./verify/trace.js";

function chunkJob(
  answer: (line: Line, settings: PromptSettings) => object,
): (task: ChunkTask<PromptSettings>) => ChunkResult {
  return ({ chunk, settings }) => {
    const lines = new Lines(chunk, settings);
    while (lines.hasMore)
      lines.handleNext([], (line) => lines.output.addRow(line.answer(answer(line, settings))));
    return lines.finish();
  };
}

export const movesChunk = chunkJob((line, settings) => ({ moves: movesOf(line.record, settings) }));
export const stepChunk = chunkJob(({ record }, settings) =>
  playStep(new Position(record, settings), record.fields.move),
);
export const promptChunk = chunkJob((line, settings) => ({ prompt: promptFor(line.anyRecord, settings) }));
