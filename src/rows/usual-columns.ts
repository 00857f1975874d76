/** Other people's names for finestep's columns, in tables and in JSON alike. */

/** The usual names of the column that holds the problem, the most telling first. */
export const PROBLEM_COLUMNS: readonly string[] = [
  "problem",
  "problems",
  "puzzle",
  "puzzles",
  "quizzes",
  "quiz",
  "nums",
  "numbers",
  "question",
  "questions",
];

export const TARGET_COLUMNS: readonly string[] = ["target", "goal"];

/** Fields that mean the same in any case, and may be left out. */
export const OPTIONAL_FIELDS: readonly string[] = [
  ...["id", "kind", "state", "task", "parent", "grandparent", "dead_child", "path"],
  ...["prompt", "answer", "solvable", "finish_reason"],
];

/** These too may be in any case, but an empty one is a reply all the same. */
export const REPLY_FIELDS: readonly string[] = ["completion", "raw_output", "response"];

/** Beside a graph or a run of cells, a `target` is a solution or a label, not a number to make. */
export function takesTarget(problem: string): boolean {
  return !/^\s*(n\s*=|\[\s*\[)|\n|[\d._*-]{16}/i.test(problem);
}

/** Joins a hand and its target. One that is empty, or contradicts the hand's own, fails when the hand is read. */
export function withTarget(problem: string, target: string): string {
  const own = problem.split("=", 2)[1]?.trim();
  return own !== undefined && (target === "" || target === own) ? problem : `${problem} = ${target}`;
}
