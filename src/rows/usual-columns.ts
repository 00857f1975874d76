/** Other people's names for finestep's columns, in tables and in JSON alike. */
import { TARGET_COLUMN } from "../kinds/files.js";

/** The usual names of the column that holds the problem, the most telling first. */
export const PROBLEM_COLUMNS: readonly string[] = [
  ...["problem", "problems", "puzzle", "puzzles", "quizzes", "quiz"],
  ...["nums", "numbers", "question", "questions"],
];

/** These hold an object with the problem in it. `gts` is the ground truth in verl's rollout dumps. */
export const WRAPPING_COLUMNS: readonly string[] = [
  "ground_truth",
  "gts",
  "reward_model",
  "inputs",
  "metadata",
];

/** The members under which one JSON object holds all the rows. */
export const ROWS_MEMBER =
  /^(?:data|rows|items|records|examples|samples|results|rollouts|problems|puzzles|questions|train|validation|test)$/i;

/** Fields that mean the same in any case, and may be left out. */
export const OPTIONAL_FIELDS: readonly string[] = [
  ...["id", "kind", "state", "task", "parent", "grandparent", "dead_child", "path"],
  ...["prompt", "answer", "solvable", "finish_reason"],
];

/** These may be in any case too, but here empty text is a reply and not a missing value. */
const REPLY_FIELDS: readonly string[] = ["completion", "raw_output", "response"];

export const ANY_CASE_FIELDS: ReadonlySet<string> = new Set([...OPTIONAL_FIELDS, ...REPLY_FIELDS]);

export function mayHoldPuzzle(name: string): boolean {
  const lower = name.toLowerCase();
  return PROBLEM_COLUMNS.includes(lower) || WRAPPING_COLUMNS.includes(lower);
}

/** Whether a column can affect its row's answer. */
export function isReadColumn(name: string): boolean {
  return mayHoldPuzzle(name) || ANY_CASE_FIELDS.has(name.toLowerCase()) || TARGET_COLUMN.test(name);
}
