import { readFileSync } from "node:fs";
import { createPool } from "../../dist/index.js";
import { outputOf } from "../harness/command.js";
import { lazy } from "../harness/workload.js";
import { type Atom, type Grid, MILLION, NO_ROW, readGrid, readRows } from "../validate/grid.js";
import { sharedLines } from "./files.js";
import type { Random } from "./random.js";

/** A grid, the row of each value in some of its states, and the published label of each. */
export interface GridStates {
  grid: Grid;
  states: number[][];
  solvable: boolean[];
}

/** finestep translates the clues, and the published labels then vouch for that. */
export const fineReasonGrids = lazy(async (): Promise<GridStates[]> => {
  const published = sharedLines("finereason/gridpuzzle_states.json").map((line) => JSON.parse(line));
  const byProblem = new Map<string, GridStates>();
  const pool = createPool({ threads: 1 });
  let index = 0;
  for await (const row of pool.convert(published)) {
    const { problem, state } = row as { problem: string; state: string };
    const group = byProblem.get(problem) ?? { grid: readGrid(problem), states: [], solvable: [] };
    group.states.push(readRows(group.grid, state));
    group.solvable.push(published[index++].outputs.current_status === "Solvable");
    byProblem.set(problem, group);
  }
  await pool.close();
  return [...byProblem.values()];
});

export function generatedGrids(size: string, count: number, seed: number): string[] {
  const args = ["generate", "grid", "--size", size, "--count", String(count), "--seed", `bench ${seed}`];
  const rows = readFileSync(outputOf(args), "utf8").trimEnd().split("\n");
  return rows.map((row) => JSON.parse(row).problem);
}

/** Reorders the clues, and the values of each category but the first, which keeps every label. */
export function gridIsomorph({ grid, states, solvable }: GridStates, random: Random): GridStates {
  const rows = grid.numbers.length;
  const order = grid.categories.flatMap((values, category) =>
    (category === 0 ? [...values.keys()] : random.permutation(rows)).map(
      (position) => category * rows + position,
    ),
  );
  const moved = (atom: Atom): Atom => ({
    ...atom,
    first: order.indexOf(atom.first),
    second: order.indexOf(atom.second),
  });
  const clues = random
    .permutation(grid.clues.length)
    .map((clue) => grid.clues[clue].map((terms) => terms.map((atoms) => atoms.map(moved))));
  return {
    grid: { ...grid, clues },
    states: states.map((state) => order.map((value) => state[value])),
    solvable,
  };
}

/** With plain words, which no solver reads. */
export function gridText({ categories, clues }: Grid): string {
  const rows = categories[0].length;
  const name = (value: number): string => `${"ABCDEFGH"[Math.floor(value / rows)]}${(value % rows) + 1}`;
  const atomText = ({ first, second, sign, offset }: Atom): string =>
    offset === undefined
      ? `${name(first)}${sign}${name(second)}`
      : `${name(first)}-${name(second)}${sign}${offset / MILLION}`;
  const lists = categories.map((values, category) => `column ${category}: ${values.join(", ")}`);
  const conditions = clues.map((groups) =>
    groups.map((terms) => terms.map((atoms) => atoms.map(atomText).join(" and ")).join(" or ")).join("; "),
  );
  return `A grid. || ${lists.join(" | ")} || ${conditions.map((text, clue) => `${clue + 1}. A clue. {${text}}`).join(" | ")}`;
}

/** States as `checkBatch` takes them. */
export function gridCells({ grid: { categories, numbers }, states }: GridStates): Uint8Array {
  const [rows, width] = [numbers.length, categories.length];
  const cells = new Uint8Array(states.length * rows * width);
  for (const [index, state] of states.entries()) {
    for (const [value, row] of state.entries()) {
      if (row !== NO_ROW) cells[(index * rows + row) * width + Math.floor(value / rows)] = (value % rows) + 1;
    }
  }
  return cells;
}
