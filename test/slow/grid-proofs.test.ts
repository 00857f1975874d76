/** Lookahead and proofs on the grids that the conformance suite's random ones are unlike: generated, published and wide. */
import { expect, it } from "vitest";
import { verify } from "../../dist/index.js";
import { Kernel } from "../../dist/kernel/kernel.js";
import { grid } from "../../dist/kinds/grid/kind.js";
import { grid as reference } from "../reference/grid.js";
import { Random, range } from "../reference/random.js";
import { play, solvable } from "../reference/search.js";
import type { Sample } from "../reference/types.js";
import { publishedGrids } from "../support/grids.js";
import { collect, usePool } from "../support/pool.js";
import { describeShared } from "../support/shared.js";

const pool = usePool();
const kernel = new Kernel();

/** Holds one state to the reference, and gives its lookahead if it is a dead end. */
function compare({ problem, state }: Sample): number | "guess" | undefined {
  const { search } = grid;
  const plain = reference.load(problem);
  const table = plain.parse(state);
  if (!search || plain.breaksRule(table)) return undefined;
  const puzzle = search.parse(problem, {});
  const proof = search.prove?.(puzzle, puzzle.parseState(state, "state"), 1e6) ?? [];
  const label = solvable(plain, table);
  expect(plain.replay?.(table, proof), `${problem}\n${state}`).toBe(label);
  for (const { text } of proof) expect(search.reader.move(text, puzzle, puzzle.start), text).toBeUndefined();
  const guesses = proof.some(({ type }) => type === "guess");
  if (label) {
    if (guesses || proof.length === 1) return undefined;
    const completion = proof.map(({ move, text }) => (move ? `${move} (${text})` : text)).join("\n");
    expect(verify({ kind: "grid", problem, state, task: "trace", completion }).reason, completion).toBe("ok");
    return undefined;
  }
  expect(kernel.load(search.kernelId, problem, state)).toBe(true);
  const depth = kernel.lookahead();
  expect(depth, `${problem}\n${state}`).toEqual(plain.lookahead?.(table));
  expect(guesses).toBe(depth.needsGuess);
  return depth.needsGuess ? "guess" : depth.rounds;
}

it("agree with the reference on 2,000 random states", () => {
  const random = new Random("grid proofs");
  const depths = range(2000).map(() => compare(reference.sample(random)));
  expect(depths).toEqual(expect.arrayContaining([0, 1]));
});

it("agree with it on 2,000 states of generated grids, at every depth", async () => {
  const random = new Random("generated grid proofs");
  const depths = [];
  for (const [difficulty, count] of [
    [3, 230],
    [5, 20],
  ]) {
    for (const { problem } of await collect(pool.generate({ kind: "grid", difficulty, count }))) {
      const plain = reference.load(problem);
      for (const moves of [0, 1, 1, 1, 1, 2, 2, 3])
        depths.push(compare({ problem, state: plain.print(play(plain, plain.start, moves, random)) }));
    }
  }
  expect(depths).toEqual(expect.arrayContaining([0, 1, 2, 3, 4, "guess"]));
});

it("agree with it on a clue that has too many ways to list", () => {
  const rows = range(6);
  const lists = ["", "b", "c", "d"].map(
    (stem) => `of ${stem}x: ${rows.map((row) => stem + "123456"[row]).join(", ")}`,
  );
  const conditions = [
    "B1-C1>=0; C1-D1>=0; B2!=D1 or C2=B1; B2-C2>0",
    "D1-B3>0",
    "B2-C3<0",
    "C2-D2>0",
    "B3!=D2",
    "C3=D3",
  ];
  const clues = conditions.map((condition, index) => `${index + 1}. So. {${condition}}`);
  const problem = `Six. || ${lists.join(" | ")} || ${clues.join(" | ")}`;
  const [plain, random] = [reference.load(problem), new Random("wide clue")];
  const depths = range(80).map(() => {
    const cells = rows.map((row) => [`${row + 1}`, "_", "_", "_"]);
    for (const category of [1, 2, 3])
      if (random.chance(0.6)) cells[random.int(0, 5)][category] = `${" bcd"[category]}${random.int(2, 6)}`;
    return compare({
      problem,
      state: plain.print(plain.parse(`${cells.map((row) => row.join(", ")).join("; ")} |`)),
    });
  });
  expect(depths).toEqual(expect.arrayContaining([1, 2]));
});

describeShared("FineReason's grids", () => {
  it("agree with the reference on all 500 states", async () => {
    const rows = (await collect(pool.convert(publishedGrids("states")))) as unknown as Sample[];
    expect(rows.map(compare).filter((depth) => depth !== undefined)).toHaveLength(406);
  });
});
