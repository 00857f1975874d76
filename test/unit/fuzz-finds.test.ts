/** Inputs that were once read wrongly. */
import { expect, it } from "vitest";
import { check, verify } from "../../dist/index.js";
import { rowsOf, useScratch } from "../support/cli.js";

const { run } = useScratch();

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

it.each(["audit", "convert --task solve,check --format chat", "convert --format prm"])(
  "goes on past a column that cannot be made text: %s",
  (command) => {
    const odd = { toString: 1 };
    const row = { problem: "4 6", id: odd, pair: odd, solvable: odd, reward: odd, completion: "4 * 6" };
    expect(run(command, JSON.stringify(row)).status).toBe(0);
  },
);

it("lets no stray byte in a table change the text of another row", () => {
  const table = Buffer.concat([Buffer.from("id,nums\nZoë,4 6\n"), Buffer.from("Noël,3 8\n", "latin1")]);
  expect(rowsOf(run("check", table).stdout)).toMatchObject([{ id: "Zoë" }, { id: "Noël" }]);
});

it("takes no bare logic grid for the header of a table", () => {
  const grids = "A. || day: June, July | name: Ada, Dev ||\nB. || age: 7, 8 | name: Ada, Dev ||\n";
  const longer =
    "A. || day: May, June, July | name: Ada, Bo, Dev ||\nB. || age: 7, 8, 9 | name: Ada, Bo, Dev ||\n";
  for (const text of [grids, longer])
    expect(rowsOf(run("check", text).stdout)).toMatchObject([{ solvable: true }, { solvable: true }]);
});
