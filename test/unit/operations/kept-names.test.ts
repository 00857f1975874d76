import { expect, it } from "vitest";
import { collect, usePool } from "../../support/pool.js";

const pool = usePool();
const HAND = { problem: "3 8", completion: "3*8" };
const keep = ["completion", "modle", "id"];

it.each([
  ["check", () => pool.check([HAND], { keep })],
  ["solve", () => pool.solve([HAND], { keep })],
  ["tree", () => pool.tree([HAND], { keep })],
  ["tree with nodes", () => pool.tree([HAND], { keep, nodes: true })],
  ["verify", () => pool.verify([HAND], { keep })],
  ["convert", () => pool.convert([HAND], { keep })],
])("%s names the kept columns that no row has", async (_name, start) => {
  await expect(collect<unknown>(start())).rejects.toMatchObject({
    code: "bad_option",
    message: "keep: no row has a column 'modle' or 'id'",
  });
});

it("takes a column that one row has: far from the others, as null, or in an error row", async () => {
  const filler = Array(40).fill({ problem: "3 8", text: "a".repeat(50_000) });
  const rows = [{ problem: "3 8", first: null }, ...filler, { problem: "3 x", last: 1 }];
  const answers = await collect(pool.check(rows, { keep: ["first", "last"] }));
  expect([answers[1], answers[41]]).toMatchObject([{ first: null, last: null }, { last: 1 }]);
});

it("takes finestep's own names for any layout, and any name for no rows", async () => {
  const options = { map: { problem: "board", id: "key" }, keep: ["kind", "problem", "state", "id"] };
  expect(await collect(pool.check([{ board: "3 8", key: "a" }], options))).toMatchObject([
    { id: "a", kind: "game24", problem: "3 8", state: null },
  ]);
  expect(await collect(pool.check([], { keep: ["any"] }))).toEqual([]);
});
