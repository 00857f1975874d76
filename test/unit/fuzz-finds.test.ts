/** Inputs that were once read wrongly. */
import { expect, it } from "vitest";
import { check, verify } from "../../dist/index.js";

it("judges the rollout's reply, never one that its ground truth was logged with", () => {
  const ground_truth = JSON.stringify({ kind: "game24", problem: "4 6", completion: "Solution: 4 * 6" });
  expect(verify({ ground_truth, completion: "Solution: 4 + 6" }).reward).toBe(0);
  expect(verify({ ground_truth, response: "Solution: 4 + 6" }).reward).toBe(0);
  expect(verify({ ground_truth, response: "Solution: 6 * 4" }).reward).toBe(1);
});

it.each([
  ["game24", `4 6 = 1${"0".repeat(100)}`, "more than 100 digits"],
  ["grid", "A. || p: 1, 2 | }q: b, c ||", "cannot be the name"],
  ["grid", "A. || p: 1, 2 |  : b, c ||", "cannot be the name"],
  ["grid", "A. || p: 1, 2 | q: b\\, c ||", "a value cannot"],
  ["grid", "A. || p: 1, 2 | q: b\x7f, c ||", "a value cannot"],
  ["grid", "A. || p: 1, 2 | q: É, é ||", "has a value twice"],
] as const)("labels no %s that `verify` would refuse: %j", (kind, problem, cause) => {
  expect(() => check({ kind, problem })).toThrow(cause);
});
