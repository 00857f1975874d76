/** Inputs that were once read wrongly. */
import { expect, it } from "vitest";
import { verify } from "../dist/index.js";

it("judges the rollout's reply, never one that its ground truth was logged with", () => {
  const ground_truth = JSON.stringify({ kind: "game24", problem: "4 6", completion: "Solution: 4 * 6" });
  expect(verify({ ground_truth, completion: "Solution: 4 + 6" }).reward).toBe(0);
  expect(verify({ ground_truth, response: "Solution: 4 + 6" }).reward).toBe(0);
  expect(verify({ ground_truth, response: "Solution: 6 * 4" }).reward).toBe(1);
});
