/** Rows of the formats that hold prompts, with their types. */
import type { Task } from "../../dist/index.js";
import { collect } from "./pool.js";
import type { Truth } from "./replay.js";

export const TASKS: Task[] = ["solve", "check", "transition", "trace"];

export interface Example {
  row: Record<string, unknown>;
  truth: Truth;
  prompt: string;
  reply: string;
}

function textOf(value: unknown): string {
  return Array.isArray(value) ? value[0].content : ((value ?? "") as string);
}

export async function examplesOf(rows: AsyncIterable<object>): Promise<Example[]> {
  return ((await collect(rows)) as Record<string, unknown>[]).map((row) => {
    if (row.error) throw new Error(JSON.stringify(row));
    const truth = JSON.parse(row.ground_truth as string);
    return { row, truth, prompt: textOf(row.prompt), reply: textOf(row.completion) };
  });
}
