import { expect, it } from "vitest";
import { audit } from "../support/audit.js";
import { groupBy } from "../support/pool.js";
import { fineReason, lines } from "../support/public-data.js";
import { describeShared, sharedPath } from "../support/shared.js";

const baseline = (result, rule: string) => result.baselines.find((one) => one.rule === rule).accuracy;

describeShared("audit of the public data", () => {
  const states = (name: string) => audit(sharedPath(`data/finereason/${name}_states.json`));

  it.each([
    { name: "sudoku", unsolvable_parents: 0, duplicates: 0 },
    { name: "graphcoloring", unsolvable_parents: 103, duplicates: 0 },
    { name: "game24", unsolvable_parents: 108, duplicates: 11 },
    { name: "gridpuzzle", unsolvable_parents: 312, duplicates: 0 },
  ])("finds the known values in FineReason's $name states", async ({ name, ...known }) => {
    const result = await states(name);
    expect(result).toMatchObject({
      rows: 500,
      wrong_labels: 0,
      solvable_dead_children: 0,
      errors: 0,
      ...known,
    });
    if (name === "graphcoloring") {
      const unused = ({ row: { inputs } }) =>
        inputs.chromatic_number - new Set(inputs.current.filter(Boolean)).size;
      const groups = [...groupBy(fineReason("coloring", "states"), unused).values()];
      const right = groups.map((group) =>
        Math.max(...[true, false].map((label) => group.filter((one) => one.solvable === label).length)),
      );
      expect(baseline(result, "unused_colors")).toBe(right.reduce((sum, count) => sum + count) / 500);
    }
    if (name === "sudoku") expect(result.lookahead[0].rounds[0]).toBe(239);
    if (name === "gridpuzzle") expect(baseline(result, "majority")).toBeCloseTo(0.81, 2);
  });

  it("finds 42 loose bounds among FineReason's graphs", async () => {
    const result = await audit(sharedPath("data/finereason/graphcoloring_questions.json"));
    expect(result).toMatchObject({ rows: 51, loose_color_bounds: 42 });
  });

  it("finds no wrong answer among published ones", async () => {
    const files = [
      ...["sudoku", "gridpuzzle"].map((name) => `finereason/${name}_questions.json`),
      ...["countdown", "puzzle24", "sudoku", "mini_sudoku", "multi_step_reasoning"].map(
        (name) => `reasoning-gym/${name}.jsonl`,
      ),
    ];
    const result = await audit(...files.map((name) => sharedPath("data", name)));
    expect(result).toMatchObject({ wrong_answers: 0, no_solution: 0, several_solutions: 0, errors: 0 });
  });

  it("finds every logged score that an exact checker contradicts", async () => {
    const path = "data/rollouts/reasoning_gym.jsonl";
    const rows = lines(path).map((line) => JSON.parse(line));
    const found = (await audit(sharedPath(path))).lines.wrong_scores.filter(
      (line) => rows[line - 1].expected !== null,
    );
    const expected = rows.flatMap((row, index) => (row.expected === row.logged_score < 1 ? [index + 1] : []));
    expect(expected.length).toBeGreaterThan(100);
    expect(found).toEqual(expected);
  });
});
