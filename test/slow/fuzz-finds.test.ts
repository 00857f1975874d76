/** Inputs that a command once read wrongly. */
import { expect, it } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";

const { run } = useScratch();

const odd = { toString: 1 };
const ODD_ROW = { problem: "4 6", id: odd, pair: odd, solvable: odd, reward: odd, completion: "4 * 6" };

it.each(["convert --task solve,check --format chat", "convert --format prm"])(
  "goes on past a column that cannot be made text: %s",
  (command) => {
    expect(run(command, JSON.stringify(ODD_ROW)).status).toBe(0);
  },
);

it("audits a row with such columns, unless one is its label", () => {
  expect(run("audit", JSON.stringify({ ...ODD_ROW, solvable: true, reward: 1 })).status).toBe(0);
  const { status, stderr } = run("audit", JSON.stringify({ ...ODD_ROW, reward: 1 }));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/line 1: solvable: .* not an object/)]);
});

it("lets no stray byte in a table change the text of another row", () => {
  const table = Buffer.concat([Buffer.from("id,nums\nZoë,4 6\n"), Buffer.from("Noël,3 8\n", "latin1")]);
  expect(run("check", table)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("line 3 is not UTF-8"),
  });
});

it("takes no bare logic grid for the header of a table", () => {
  const grids = "A. || day: June, July | name: Ada, Dev ||\nB. || age: 7, 8 | name: Ada, Dev ||\n";
  const longer =
    "A. || day: May, June, July | name: Ada, Bo, Dev ||\nB. || age: 7, 8, 9 | name: Ada, Bo, Dev ||\n";
  for (const text of [grids, longer])
    expect(rowsOf(run("check", text).stdout)).toMatchObject([{ solvable: true }, { solvable: true }]);
});
