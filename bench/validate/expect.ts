import type { TreeResult } from "../../dist/index.js";
import type { TreeCounts } from "../peers/c-walk.js";

export function expectEqual<Value>(actual: Value, expected: Value, what: string): void {
  if (actual !== expected) throw new Error(`${what}: got ${actual}, expected ${expected}`);
}

export function expectCounts(actual: TreeResult | TreeCounts, expected: TreeCounts, problem: string): void {
  for (const field of ["nodes", "solvable_nodes", "solutions"] as const) {
    expectEqual(actual[field], expected[field], `${field} of ${problem}`);
  }
}

/** Holds a batch's statuses, 1 for solvable and 0 for a dead end, to their known labels. */
export function expectStatuses(statuses: ArrayLike<number>, solvable: boolean[]): void {
  expectEqual(statuses.length, solvable.length, "statuses");
  const wrong = solvable.findIndex((label, index) => statuses[index] !== Number(label));
  if (wrong >= 0) expectEqual(statuses[wrong], Number(solvable[wrong]), `the status of state ${wrong}`);
}
