import { afterEach, describe, expect, it, vi } from "vitest";
import { openToolbox } from "../../../dist/eval/tools/toolbox.js";
import { verify } from "../../../dist/index.js";
import { useScratch } from "../../support/cli.js";

const { path } = useScratch();
const toolbox = await openToolbox({ tools: ["calculator", "solver"] });
const HAND = { kind: "game24", problem: "4 5 6 10" };

afterEach(() => vi.unstubAllEnvs());

describe("the toolbox", () => {
  it("defines each tool as a function with one text parameter", () => {
    expect(toolbox.specs).toMatchObject([
      { type: "function", function: { name: "calculator", parameters: { required: ["expression"] } } },
      {
        function: { name: "solver", parameters: { properties: { state: { type: "string" } }, required: [] } },
      },
    ]);
  });

  it.each([
    ["python", "{}", "error: no tool is named 'python'; there are calculator, solver"],
    ["calculator", '{"expression": "1 +', "error: the arguments are not a JSON object"],
    ["calculator", "[1]", "error: the arguments are not a JSON object"],
    ["calculator", "", "error: the argument expression is missing"],
    ["calculator", { expression: 7 }, "7"],
  ])("answers %s with %j", async (name, given, result) => {
    expect(await toolbox.call(name, given, HAND)).toBe(result);
  });
});

describe("calculator", () => {
  const calculate = (expression: string): Promise<string> => toolbox.call("calculator", { expression }, HAND);

  it.each([
    ["8 / (3 - 8 / 3)", "24"],
    ["0.1 + 0.2", "3/10"],
    ["1 / .25", "4"],
    ["-(2 + 3) × 4", "-20"],
    ["-0.5 * -3", "3/2"],
    ["2 − 7 ÷ 2", "-3/2"],
    ["99999999999999999999 * 99999999999999999999", String((10n ** 20n - 1n) ** 2n)],
  ])("gives %s exactly", async (expression, value) => {
    expect(await calculate(expression)).toBe(value);
  });

  it.each(["1 / (2 - 2)", "2 ** 3", "1 000.5", "1.2.3", "(1 + 2", "process.exit(1)", "1+".repeat(99)])(
    "refuses %s",
    async (expression) => {
      expect(await calculate(expression)).toMatch(/^error: expression: /);
    },
  );
});

describe("solver", () => {
  const SUDOKU = { kind: "sudoku", problem: "12.4.4.22.4.43.1" };
  const PATH = { kind: "coloring", problem: "n=3 k=2 0-1 1-2" };

  it.each([HAND, SUDOKU, PATH])("gives a $kind solution that verify takes", async (row) => {
    const [verdict, ...solution] = (await toolbox.call("solver", {}, row)).split("\n");
    expect(verdict).toMatch(/^solvable/);
    expect(verify({ ...row, completion: `Solution:\n${solution.join("\n")}` }).reward).toBe(1);
  });

  it.each([
    [HAND, "(4 * 5), 6, 10", /^solvable/],
    [HAND, "(4 * 10), 5, 6", /^unsolvable: it breaks no rule/],
    [PATH, "1 0 2", /^unsolvable: it breaks no rule/],
    [PATH, [1, 1, 0], /^unsolvable: it breaks a rule/],
    [SUDOKU, "1 2 3 4\n. 4 . 2\n2 . 4 .\n4 3 . 1", /^solvable/],
    [SUDOKU, "1214.4.22.4.43.1", /^unsolvable: it breaks a rule/],
    [SUDOKU, "what?", /^error: state: /],
    [{ ...HAND, state: "(4 * 10), 5, 6", task: "check" }, undefined, /^unsolvable/],
    [{ ...HAND, state: "(4 * 10), 5, 6", task: "solve" }, undefined, /^solvable/],
  ])("judges in %j the state %j", async (row, state, result) => {
    expect(await toolbox.call("solver", { state }, row)).toMatch(result);
  });

  it("does not take a spent budget for a dead end", async () => {
    const hasty = await openToolbox({ tools: ["solver"], budget: 1 });
    expect(await hasty.call("solver", {}, { kind: "game24", problem: "1 1 1 1 1 1" })).toMatch(/^unknown/);
  });
});

describe("python without a sandbox", () => {
  it("is refused where there is no bubblewrap", async () => {
    vi.stubEnv("PATH", path("nothing"));
    await expect(openToolbox({ tools: ["python"] })).rejects.toThrow(/python runs only in a sandbox/);
  });

  it("is refused where the user's command runs no program", async () => {
    await expect(openToolbox({ tools: ["python"], sandbox: "echo no daemon" })).rejects.toThrow(
      "sandbox: did not run a Python program from its standard input: no daemon",
    );
  });
});
