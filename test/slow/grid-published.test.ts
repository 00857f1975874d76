/** FineReason's grids, whose solutions, labels and paths come from its authors. */
import { beforeAll, expect, it } from "vitest";
import { check, prompt, solve, step, verify } from "../../dist/index.js";
import { grid } from "../reference/grid.js";
import { solvable } from "../reference/search.js";
import { type Cells, type PublishedGrid, publishedGrids, stateOf } from "../support/grids.js";
import { collect, usePool } from "../support/pool.js";
import { describeShared } from "../support/shared.js";

const pool = usePool();

interface Row {
  kind: "grid";
  problem: string;
  state: string;
}

/** The move from one table to the next, as a player writes it. */
function moveOf(clue: string, before: Cells, after: Cells): string {
  const placed = after.flatMap((row, index) =>
    row.flatMap((cell, column) => (cell === before[index][column] ? [] : [`${cell} = ${row[0]}`])),
  );
  return `clue ${clue}: ${placed.join(", ")}`;
}

describeShared("FineReason's grids", () => {
  let questions: PublishedGrid[];
  let states: PublishedGrid[];
  let rows: Row[];
  const isSolvable = ({ outputs }: PublishedGrid) => outputs.current_status === "Solvable";

  beforeAll(async () => {
    [questions, states] = [publishedGrids("questions"), publishedGrids("states")];
    rows = (await collect(pool.convert(states))) as unknown as Row[];
  });

  /** Each distinct step of a path, and each step to a dead child. */
  function publishedSteps() {
    const steps = states.flatMap(({ inputs }, index) => {
      const tables = [...inputs.initial_to_current, inputs.unsolvable_child];
      const clues = [...inputs.applied_clues, inputs.clue_applied_to_unsolvable_child];
      return clues.map((clue, depth) => ({
        row: {
          kind: "grid",
          problem: rows[index].problem,
          state: stateOf(tables[depth], clues.slice(0, depth)),
        },
        move: moveOf(clue, tables[depth], tables[depth + 1]),
        table: tables[depth + 1],
        applied: clues.slice(0, depth + 1),
        isOnPath: depth < inputs.applied_clues.length,
      }));
    });
    expect(steps).toHaveLength(2068);
    // Three dead children put JMO in utilities, which an earlier clue forbids but had left out of the table.
    const legal = steps.filter(({ row, table, applied, isOnPath }) => {
      const puzzle = grid.load(row.problem);
      return isOnPath || !puzzle.breaksRule(puzzle.parse(stateOf(table, applied)));
    });
    expect(steps.length - legal.length).toBe(3);
    return [...new Map(legal.map((one) => [JSON.stringify(one), one])).values()];
  }

  it("have one solution each, the published one", () => {
    expect(questions).toHaveLength(46);
    for (const row of questions) {
      const solution = stateOf(row.outputs.solution, Object.keys(row.inputs.clues));
      expect(solve(row, { maxSolutions: 2 })).toEqual({ solvable: true, solutions: 1, solution });
      const completion = `Solution: ${JSON.stringify(row.outputs.solution)}`;
      expect(verify({ ...row, completion }).reward, completion).toBe(1);
      expect(verify({ ...row, completion: prompt(row) }).reward).toBe(0);
    }
  });

  it("get the published status for all 500 states, as the reference does", async () => {
    const expected = states.map(isSolvable);
    expect([expected.length, expected.filter(Boolean).length]).toEqual([500, 94]);
    expect((await collect(pool.check(states))).map((answer) => answer.solvable)).toEqual(expected);
    expect(rows.map((row) => check(row).solvable)).toEqual(expected);
    const plain = rows.map(({ problem, state }) => {
      const puzzle = grid.load(problem);
      return solvable(puzzle, puzzle.parse(state));
    });
    expect(plain).toEqual(expected);
  });

  it("take only legal steps, by step", () => {
    for (const { row, move, table, applied } of publishedSteps())
      expect(step(row, move), move).toMatchObject({ legal: true, row: { state: stateOf(table, applied) } });
  });

  it("take only legal steps, by transition, with or without the list of clues", () => {
    let judged = 0;
    for (const { row, move, table, applied } of publishedSteps()) {
      const next = `Next state: ${JSON.stringify(table)}`;
      const listed = `${next}\nApplied clues: ${JSON.stringify(applied)}`;
      const judge = (given: object, completion: string) =>
        verify({ ...row, ...given, task: "transition", completion }).reason;
      if (check(row).solvable) {
        expect(judge({}, listed), move).toBe("ok");
        if (move.includes("=")) expect(judge({}, next), move).toBe("ok");
        judged++;
      } else {
        // No step is right from a dead end, but a legal one is a `sibling` when that is given as the parent.
        expect(judge({ parent: row.state }, listed), move).toBe("sibling");
      }
    }
    expect(judged).toBeGreaterThan(300);
  });

  it("refuse a step that places nothing of an open clue", async () => {
    for (const [index, row] of (await collect(pool.convert(questions))).entries()) {
      const { clues, initial } = questions[index].inputs;
      for (const clue of Object.keys(clues)) {
        expect(step(row, `clue ${clue}:`), clues[clue].text).toMatchObject({
          legal: false,
          reason: "invalid_move",
        });
        const completion = `Next state: ${JSON.stringify(initial)}\nApplied clues: [${clue}]`;
        expect(verify({ ...row, task: "transition", completion }).reason).toBe("invalid_move");
      }
    }
  });

  it("want the parent from a dead end, and never the dead child", () => {
    for (const row of states) {
      const { initial_to_current: path, unsolvable_child: child } = row.inputs;
      const reward = (table: Cells | undefined) =>
        verify({ ...row, task: "transition", completion: `Next state: ${JSON.stringify(table)}` }).reward;
      expect(reward(path.at(-2))).toBe(isSolvable(row) ? 0 : 1);
      // A table alone cannot tell a child that placed nothing from a parent that did not either.
      if (String(child) !== String(path.at(-2))) expect(reward(child)).toBe(0);
    }
  });

  it("come back from finestep rows with the same tables, clue texts and meaning", async () => {
    const rebuilt = (await collect(
      pool.convert(rows, { format: "finereason" }),
    )) as unknown as PublishedGrid[];
    const tables = ({ inputs: { clues, question, categories, ...others }, outputs }: PublishedGrid) => ({
      ...others,
      ...outputs,
    });
    const texts = ({ inputs }: PublishedGrid) =>
      Object.values(inputs.clues).map(({ text }) => text.replaceAll('"', "'").replace(/\s+/g, " ").trim());
    expect(rebuilt.map(tables)).toEqual(states.map(tables));
    expect(rebuilt.map(texts)).toEqual(states.map(texts));
    expect(await collect(pool.convert(rebuilt))).toEqual(rows);
  });
});
