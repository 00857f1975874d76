/** States of a grid whose clues were applied in any order, which the tree does not hold. */
import { expect, it } from "vitest";
import type { LabelOptions } from "../../dist/index.js";
import { grid } from "../reference/grid.js";
import { horizon, onTree, verdict } from "../reference/search.js";
import { type PublishedGrid, stateOf } from "../support/grids.js";
import { collect, QUIET, usePool } from "../support/pool.js";

const pool = usePool();

it.each<LabelOptions>([
  {},
  { lookahead: "0.." },
  { size: "3x5", order: "tree" },
  { size: "4x3", broken: 0.3 },
])("have true labels, depths and horizons: %j", async (options) => {
  const rows = await collect(pool.label({ kind: "grid", count: 200, ...options, ...QUIET }));
  const onTheTree = rows.map((row) => {
    const puzzle = grid.load(row.problem);
    const state = puzzle.parse(row.state);
    expect(row).toMatchObject({
      ...verdict(puzzle, state),
      depth: puzzle.depth(state),
      horizon: row.reason === "dead_end" ? horizon(puzzle, state) : null,
    });
    return onTree(puzzle, state);
  });
  expect(onTheTree.includes(false)).toBe(options.order !== "tree");
});

it("keep their parent and dead child in FineReason's layout, along a path of legal moves", async () => {
  const rows = await collect(pool.label({ kind: "grid", task: "transition", count: 200 }));
  const written = (await collect(pool.convert(rows, { format: "finereason" }))) as unknown as PublishedGrid[];
  expect(written).toHaveLength(200);
  for (const [index, { inputs }] of written.entries()) {
    const { problem, parent, state, dead_child } = rows[index];
    const puzzle = grid.load(problem);
    const clues = [...inputs.applied_clues, inputs.clue_applied_to_unsolvable_child];
    const path = [...inputs.initial_to_current, inputs.unsolvable_child].map((table, moves) =>
      stateOf(table, clues.slice(0, moves)),
    );
    expect([path[0], ...path.slice(-3)]).toEqual([puzzle.print(puzzle.start), parent, state, dead_child]);
    for (const [moves, next] of path.slice(1).entries())
      expect(puzzle.moves(puzzle.parse(path[moves])).map((move) => puzzle.print(move.state))).toContain(next);
  }
});
