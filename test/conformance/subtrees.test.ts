/** Kinds count the last levels of a tree in bulk. These trees are larger or odder than the conformance suite's. */
import { describe, expect, it } from "vitest";
import { type KindName, tree } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { Random } from "../reference/random.js";
import { counts, walk } from "../reference/search.js";

const SOLVED_9 = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const SOLVED_6 = "123456456123231564564231312645645312";

function expectReferenceCounts(kind: KindName, problem: string): void {
  const puzzle = KINDS.filter((reference) => reference.kind === kind)[0].load(problem);
  const expected = counts(walk(puzzle, puzzle.start) ?? []);
  expect(tree({ kind, problem }), problem).toEqual({ ...expected, complete: true });
}

function withBlanks(solved: string, blanks: number, random: Random): string {
  const cells = [...solved];
  while (cells.filter((cell) => cell === ".").length < blanks) {
    cells[random.pick([...cells.keys()])] = ".";
  }
  return cells.join("");
}

function edgesAmong(vertices: number, isEdge: (first: number, second: number) => boolean): string {
  const edges: string[] = [];
  for (let second = 1; second < vertices; second++)
    for (let first = 0; first < second; first++) if (isEdge(first, second)) edges.push(`${first}-${second}`);
  return edges.join(" ");
}

describe("tree", () => {
  it.each([9, 17, 26, 35, 44, 50])("counts a 9×9 Sudoku with %i blanks", (blanks) => {
    const random = new Random(blanks);
    for (let run = 0; run < 3; run++) expectReferenceCounts("sudoku", withBlanks(SOLVED_9, blanks, random));
  });

  it("counts small Sudokus with many solutions", () => {
    expectReferenceCounts("sudoku", ".".repeat(16));
    expectReferenceCounts("sudoku", withBlanks(SOLVED_6, 27, new Random(1)));
  });

  it("counts an empty 6×6 Sudoku below its first row, whose subtrees are too large to take at once", () => {
    // The 28,200,960 grids of this size share 720 first rows.
    expect(tree({ kind: "sudoku", problem: "123456".padEnd(36, ".") }).solutions).toBe(28_200_960 / 720);
  });

  it.each([2, 3, 5, 7, 8, 9])("counts graphs whose first vertices take all %i colours", (colors) => {
    const random = new Random(colors);
    const density = colors < 4 ? 0.2 : 0.65;
    for (const more of [2, 3, 7, 8, 10]) {
      const edges = edgesAmong(colors + more, (_, second) => second < colors || random.chance(density));
      expectReferenceCounts("coloring", `n=${colors + more} k=${colors} ${edges}`);
    }
  });

  it("counts a path beside a clique, whose subtrees are too large to take at once", () => {
    const edges = edgesAmong(16, (first, second) => second < 8 || second === first + 1);
    // The clique has one colouring, and each of the other eight vertices has seven colours left.
    const nodes = 8 + (7 ** 9 - 1) / 6;
    expect(tree({ kind: "coloring", problem: `n=16 k=8 ${edges}` })).toEqual({
      nodes,
      solvable_nodes: nodes,
      solutions: 7 ** 8,
      complete: true,
    });
  });

  it("counts grids with cells that no clue names, and with subtrees too large to take at once", () => {
    const columns = "A grid. || n: 1, 2, 3, 4, 5 | x: a, b, c, d, e | y: f, g, h, i, j";
    expectReferenceCounts(
      "grid",
      `${columns} || 1. a {B1-C1>0} | 2. b {B2=C2} | 3. c {B1-B2=1} | 4. d {C1!=A1}`,
    );
    const pairs = [1, 2, 3, 4].map((n) => `${n + 1}. a {B${n}-C${n}=1; D${n}=C${n}}`).join(" | ");
    expectReferenceCounts(
      "grid",
      `${columns} | z: k, l, m, o, p || 1. a {D5!=A1} | ${pairs} | 6. a {B1-B2>0}`,
    );
  });

  it.each([
    "0 0 0 0 = 0",
    "0 1 1 24",
    "0 0 3 8",
    "2 2 2 2 = 0",
    "-3 3 8 -8 = -24",
    "256 256 256 256 = 65536",
    "65536 65560 1 65537",
    "1 2 3 4 = 65560",
  ])("counts the hand %s", (hand) => expectReferenceCounts("game24", hand));
});
