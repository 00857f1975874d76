import { Reply } from "../../kernel/abi.js";
import type { AnswerSettings } from "../../options/settings.js";
import type { ChunkResult, ChunkTask } from "../lines.js";
import { searchChunk } from "../search.js";

export function answerChunk(task: ChunkTask<AnswerSettings>): ChunkResult {
  return searchChunk(task, task.settings.witness ? Reply.CheckWithWitness : Reply.Check);
}
