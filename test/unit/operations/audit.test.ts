import { describe, expect, it } from "vitest";
import { fileSource } from "../../../dist/io/read/source.js";
import { auditRows } from "../../../dist/operations/audit/main.js";
import { createInlineRunner } from "../../../dist/operations/runner.js";
import { KINDS } from "../../reference/index.js";
import { collect, groupBy, QUIET, useFiles, usePool } from "../../support/pool.js";

const pool = usePool();
const write = useFiles();
const file = (rows: object[]) => write(rows.map((row) => JSON.stringify(row)));

async function audit(path: string, against?: string) {
  const [{ bytes }] = await collect(
    auditRows({
      runner: createInlineRunner(),
      source: fileSource([path]),
      options: { json: true, against },
      hooks: QUIET,
    }),
  );
  return JSON.parse(Buffer.from(bytes).toString());
}

describe("audit", () => {
  const kind = KINDS.map((known) => known.kind);
  const labelled = () =>
    collect(pool.label({ kind, count: 2400, task: "transition", broken: 0.02, ...QUIET }));

  it("finds nothing wrong in label's own rows, and each fault that is planted in them", async () => {
    const rows = await labelled();
    const deadParents = rows.flatMap((row, index) => (row.parent_solvable ? [] : [index + 1]));
    const clean = await audit(file(rows));
    const { rows: count, lines: places, baselines, lookahead, unsolvable_parents, ...others } = clean;
    expect([count, places.unsolvable_parents]).toEqual([2400, deadParents]);
    expect(Object.values(others).filter(Boolean)).toEqual([]);
    expect(new Set(baselines.map((one) => one.kind))).toEqual(new Set(kind));

    const solvable = kind.map((name) => rows.findIndex((row) => row.kind === name && row.solvable));
    const dead = kind.map((name) => rows.findIndex((row) => row.kind === name && row.reason === "dead_end"));
    const planted = rows.map((row, index) => {
      if (solvable.includes(index)) return { ...row, dead_child: row.state };
      return dead.includes(index) ? { ...row, solvable: true, reason: null } : row;
    });
    const found = await audit(
      file([...planted, { ...rows[99], id: "again" }, { kind: "sudoku", problem: "12" }]),
    );
    const linesOf = (indices: number[]) => indices.map((index) => index + 1).sort((a, b) => a - b);
    expect(found.lines).toMatchObject({
      wrong_labels: linesOf(dead),
      solvable_dead_children: linesOf(solvable),
      duplicates: [2401],
      errors: [2402],
    });
  });

  it("counts the rounds of dead ends, and finds a false count", async () => {
    const problem = "n=5 k=2 0-1 1-2 2-3 3-4";
    const rows = [
      { kind: "coloring", problem, state: "1 0 2 0 0" },
      { kind: "coloring", problem, state: "1 0 0 1 0", lookahead: 1 },
      { kind: "coloring", problem, state: "1 0 0 1 0", lookahead: 2 },
      { kind: "coloring", problem, state: "1 0 1 0 0" },
      { kind: "coloring", problem: "n=3 k=2 0-1 1-2 0-2", state: "0 0 0", needs_guess: true },
    ];
    const { lookahead, lines, baselines } = await audit(file(rows));
    expect(lookahead).toEqual([{ kind: "coloring", rounds: { 0: 1, 1: 2 }, needs_guess: 1 }]);
    expect(lines.wrong_labels).toEqual([3]);
    expect(baselines).toContainEqual({ kind: "coloring", rule: "clash_in_one_round", accuracy: 0.8 });
  });

  it("finds the states that two files share, also between different hands", async () => {
    const hand = (problem: string, state: string) => ({ kind: "game24", problem, state });
    const train = file([hand("1 3 4 6", "(1 + 3), 4, 6"), hand("1 1 1 2", "(1 + 1), 1, 2")]);
    const test = file([
      hand("2 2 4 6", "(2 * 2), 6, 4"),
      hand("2 2 4 6", "(2 + 2), 4, 6"),
      hand("2 2 4 6 = 10", "(2 * 2), 4, 6"),
      hand("1 1 1 1", "(1 + 1), 1, 1"),
    ]);
    expect(await audit(test, train)).toMatchObject({ shared_problems: 0, lines: { shared_states: [1] } });
  });

  it("judges problems, stored answers and logged scores", async () => {
    const hand = { kind: "game24", problem: "1 2 3 4" };
    const rows = [
      { kind: "game24", problem: "1 1 1 1" },
      { kind: "game24", problem: "1 1 1 1", state: "(1 + 1), 1, 1" },
      { kind: "sudoku", problem: "..343412..434321" },
      { kind: "coloring", problem: "n=3 k=3 0-1 1-2" },
      { kind: "coloring", problem: "n=3 k=3 0-1 1-2 0-2", answer: "1 2 2" },
      { ...hand, completion: "Solution: 6+6+6+6", logged_score: 1 },
      { ...hand, completion: "Solution: 1*2*3*4", logged_score: 0.05 },
      { ...hand, completion: "Solution: 4*3*2*1", logged_score: 1 },
      { ...hand, completion: "Solution: 1+2+3+4", logged_score: 0.05 },
      { ...hand, answer: 24, solutions: "3" },
    ];
    expect((await audit(file(rows))).lines).toMatchObject({
      no_solution: [1],
      several_solutions: [3],
      loose_color_bounds: [4],
      wrong_answers: [5],
      wrong_scores: [6, 7],
      duplicates: [],
    });
  });

  const all = [...kind, "chain"];
  const linesFound = async (rows: object[]) =>
    Object.fromEntries(
      Object.entries((await audit(file(rows))).lines).filter(
        ([, places]) => (places as unknown[]).length > 0,
      ),
    );

  it("finds a flipped label among the steps of prm rows of every kind", async () => {
    const rows = await collect(pool.generate({ kind: all, count: 12 * all.length, format: "prm" }));
    const flipped = rows.map((row, index) => {
      const labels = row.labels.map((label, step) => label !== (step === index % row.labels.length));
      return { ...row, labels };
    });
    expect(await linesFound([...rows, ...flipped])).toEqual({
      wrong_labels: rows.map((_, index) => rows.length + index + 1),
    });
  });

  it.each([
    { format: "rows", column: "answer", kind: all },
    { format: "reasoning-gym", column: "answer", kind: ["sudoku", "game24", "chain"] },
    { format: "finereason", column: "outputs", kind: ["sudoku"] },
  ])("finds another problem's answer in the $format format", async ({ format, column, kind }) => {
    const rows = await collect(pool.generate({ kind, count: 2 * kind.length, format }));
    const kindOf = (row) => row.kind ?? row.metadata?.source_dataset.replace("countdown", "puzzle24");
    // Another grid has other names, so its answer could not even be read.
    const spoil = (row) =>
      row.kind === "grid"
        ? row.answer.replace(/, ([^,;]+)(; .*?), ([^,;]+);/, ", $3$2, $1;")
        : rows.find((other) => other !== row && kindOf(other) === kindOf(row))[column];
    expect(
      await linesFound([...rows, ...rows.map((row) => ({ ...row, [column]: spoil(row), copy: true }))]),
    ).toEqual({
      wrong_answers: rows.map((_, index) => rows.length + index + 1),
    });
  });

  it("tests the label that a Reasoning Gym item gives as its answer, and a table's solutions", async () => {
    const [item] = await collect(pool.label({ kind: "game24", count: 2, format: "reasoning-gym", ...QUIET }));
    const other = { ...item, answer: item.answer === "(A)" ? "(B)" : "(A)", copy: true };
    expect(await linesFound([item, other])).toEqual({ wrong_labels: [2] });
    const table = [
      "quizzes,solutions",
      "0234341221434321,1234341221434321",
      "1034341221434321,1134341221434321",
    ];
    expect((await audit(write(table))).lines.wrong_answers).toEqual([3]);
  });

  it("audits chains: their steps, repeats, overlap and commonest answer", async () => {
    const items = await collect(pool.generate({ kind: "chain", count: 200, format: "reasoning-gym" }));
    const slipped = structuredClone(items[5]);
    slipped.metadata.steps[1].answer += "0";
    const rows = [...items.with(5, slipped), items[9]];
    const result = await audit(file(rows), file(items.slice(20, 22)));
    expect(result.lines).toMatchObject({
      wrong_labels: [6],
      wrong_answers: [],
      duplicates: [201],
      shared_problems: [21, 22],
    });
    const most = Math.max(...[...groupBy(rows, (row) => row.answer).values()].map((same) => same.length));
    expect(result.baselines).toEqual([{ kind: "chain", rule: "commonest_answer", accuracy: most / 201 }]);
  });

  it("finds grids with several solutions and with none", async () => {
    const [row] = await collect(pool.generate({ kind: "grid", count: 1, format: "finereason" }));
    const { 1: first } = row.inputs.clues;
    const withClues = (clues: object) => ({ inputs: { ...row.inputs, clues } });
    const denial = { text: "", conditions: `not (${first.conditions})` };
    expect(await linesFound([row, withClues({ 1: first }), withClues({ 1: first, 2: denial })])).toEqual({
      several_solutions: [2],
      no_solution: [3],
    });
  });
});
