/** Verdicts as `report` reads them. */
export type Fields = Record<string, unknown>;

export function verdict(correct: boolean | null, more: Fields = {}): Fields {
  const reason = correct === null ? "budget" : correct ? "ok" : "wrong_value";
  return { kind: "game24", task: "solve", correct, reason, ...more };
}
