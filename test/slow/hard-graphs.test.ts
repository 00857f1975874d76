/** Graphs that plain DSATUR cannot settle at once, and so reach the kernel's stronger searches. */
import { describe, expect, it } from "vitest";
import { check, solve } from "../../dist/index.js";
import { KindId } from "../../dist/kernel/abi.js";
import { threadKernel } from "../../dist/kernel/kernel.js";
import { coloring, type Graph, printGraph } from "../reference/coloring.js";
import { Random, range } from "../reference/random.js";
import { horizon, isSolution, solvable } from "../reference/search.js";
import { collect, QUIET, usePool } from "../support/pool.js";

/** The nodes that the kernel gives to plain DSATUR. */
const PLAIN_NODES = 4096;

interface Case extends Graph {
  /** The colours given, 0 or absent for none. */
  colors?: number[];
}

const pool = usePool(1);

function graphOf(n: number, k: number, joined: (a: number, b: number) => boolean): Graph {
  return { n, k, edges: range(n).flatMap((b) => range(b).flatMap((a) => (joined(a, b) ? [[a, b]] : []))) };
}

const colorsOf = ({ n, colors }: Case) => range(n).map((vertex) => colors?.[vertex] ?? 0);
const rowOf = (graph: Case) => ({
  kind: "coloring",
  problem: printGraph(graph),
  state: colorsOf(graph).join(" "),
});
const isHard = (graph: Case) => check(rowOf(graph), { budget: PLAIN_NODES }).solvable === null;

function shuffled(graph: Case, random: Random): Case {
  const names = random.shuffle(range(graph.n));
  const colors: number[] = [];
  for (const [vertex, color] of colorsOf(graph).entries()) colors[names[vertex]] = color;
  return { ...graph, colors, edges: graph.edges.map((edge) => edge.map((vertex) => names[vertex])) };
}

function union(first: Case, second: Case): Case {
  const edges = [...first.edges, ...second.edges.map((edge) => edge.map((vertex) => vertex + first.n))];
  return { n: first.n + second.n, k: first.k, edges, colors: [...colorsOf(first), ...colorsOf(second)] };
}

/** Mycielski's graph that needs `chromatic` colours and has no triangle. */
function mycielski(chromatic: number, k: number): Graph {
  if (chromatic === 2) return { n: 2, k, edges: [[0, 1]] };
  const { n, edges } = mycielski(chromatic - 1, k);
  const shadows = edges.flatMap(([a, b]) => [
    [a, n + b],
    [b, n + a],
  ]);
  return { n: 2 * n + 1, k, edges: [...edges, ...shadows, ...range(n).map((a) => [n + a, 2 * n])] };
}

/** Hajos's construction on cliques of k + 1 vertices: it needs k + 1 colours, and k without any one edge. */
function hajos(cliques: number, k: number, random: Random): Graph {
  const clique = graphOf(k + 1, k, () => true);
  let { n, edges } = clique;
  for (let joined = 1; joined < cliques; joined++) {
    const [[shared, loose], ...kept] = random.shuffle(edges);
    const added = clique.edges.slice(1).map((edge) => edge.map((end) => (end === 0 ? shared : n + end - 1)));
    edges = [...kept, ...added, [loose, n]];
    n += k;
  }
  return { n, k, edges };
}

/** A graph that a hidden colouring fits, with `given` of its vertices showing theirs. */
function planted(n: number, k: number, degree: number, given: number, random: Random): Case {
  const hidden = random.shuffle(range(n)).map((place) => (place % k) + 1);
  const graph = graphOf(n, k, (a, b) => hidden[a] !== hidden[b] && random.chance(degree / (n - n / k)));
  return { ...graph, colors: hidden.map((color, vertex) => (vertex < given ? color : 0)) };
}

function queens(side: number, k: number): Graph {
  return graphOf(side * side, k, (a, b) => {
    const [across, down] = [(a % side) - (b % side), Math.floor(a / side) - Math.floor(b / side)];
    return across === 0 || down === 0 || Math.abs(across) === Math.abs(down);
  });
}

/** The first `count` hard graphs that `make` gives. */
function hardOnes(count: number, make: (random: Random) => Case): Case[] {
  const found: Case[] = [];
  for (let seed = 0; found.length < count && seed < 30 * count; seed++) {
    const graph = make(new Random(seed));
    if (isHard(graph)) found.push(graph);
  }
  expect(found).toHaveLength(count);
  return found;
}

function expectLabel(graph: Case, expected: boolean): void {
  const row = rowOf(graph);
  const { solvable: label, witness } = check(row, { witness: true });
  expect(label, JSON.stringify(row)).toBe(expected);
  if (!expected) return;
  const puzzle = coloring.load(row.problem);
  expect(isSolution(puzzle, puzzle.parse(row.state), witness ?? ""), JSON.stringify(row)).toBe(true);
}

describe("a hard graph", () => {
  it.each([
    { n: 300, k: 3, degree: 4.9 },
    { n: 150, k: 4, degree: 9 },
    { n: 100, k: 6, degree: 19 },
    { n: 64, k: 10, degree: 32 },
    { n: 130, k: 40, degree: 119 },
  ])("is coloured when $k colours are planted on $n vertices", ({ n, k, degree }) => {
    const make = (random: Random) => planted(n, k, degree, random.pick([0, 1, 3, 6]), random);
    for (const graph of hardOnes(12, make)) expectLabel(graph, true);
  });

  it("gets the plain solver's label, whatever colours are given", () => {
    const labels = hardOnes(150, (random) => {
      const k = random.int(4, 6);
      const small = graphOf(random.int(12, 18), k, () => random.chance(0.1 * k + 0.03));
      const colors = range(small.n).map(() => (random.chance(0.1) ? random.int(1, k) : 0));
      return union({ ...small, colors }, planted(80, k, 5 * k - 11, random.int(0, 4), random));
    }).map((graph) => {
      // The planted part can be coloured, so the small part decides.
      const n = graph.n - 80;
      const puzzle = coloring.load(printGraph({ ...graph, n, edges: graph.edges.filter(([a]) => a < n) }));
      const expected = solvable(puzzle, colorsOf(graph).slice(0, n));
      expectLabel(graph, expected);
      return expected;
    });
    expect(new Set(labels)).toEqual(new Set([true, false]));
  });

  it("is refuted when it is Mycielski's", () => {
    const make = (random: Random) => shuffled({ ...mycielski(6, 5), colors: [random.int(0, 5)] }, random);
    for (const graph of hardOnes(3, make)) expectLabel(graph, false);
  });

  it.each([3, 4, 5])("is refuted when it is Hajos's for %i colours, and coloured without one edge", (k) => {
    for (const graph of hardOnes(10, (random) => shuffled(hajos(40, k, random), random))) {
      expectLabel(graph, false);
      expectLabel({ ...graph, edges: graph.edges.slice(1) }, true);
    }
  });

  it("has the chromatic number that is known for the queens of a chessboard", () => {
    for (const k of [8, 9]) {
      for (const graph of hardOnes(3, (random) => shuffled(queens(8, k), random)))
        expectLabel(graph, k === 9);
    }
  });

  it("is refuted by a clique at the largest size", () => {
    const random = new Random("largest");
    const graph = graphOf(1024, 64, (a, b) => b <= 64 || (a > 64 && random.chance(0.1)));
    expect(isHard(graph)).toBe(true);
    expectLabel(graph, false);
  });

  it("is refuted by an easy component behind one that is out of reach", () => {
    const make = (random: Random) => union(mycielski(8, 7), shuffled(hajos(1, 7, random), random));
    for (const graph of hardOnes(1, make)) expectLabel(graph, false);
  });

  it("has its solutions counted as the tree counts them", () => {
    const make = (random: Random) => planted(100, 5, 14, random.int(0, 2), random);
    for (const graph of hardOnes(5, make)) expect(solve(rowOf(graph), { maxSolutions: 2 }).solutions).toBe(2);
    expect(solve(rowOf(hajos(40, 4, new Random(0))), { maxSolutions: 2 }).solutions).toBe(0);
    // A path of n vertices has 2^(n - 2) colourings in three colours, up to their names.
    const path = graphOf(18, 3, (a, b) => a + 1 === b);
    expect(solve(rowOf(path), { maxSolutions: 1e6 }).solutions).toBe(2 ** 16);
  });

  it("gets null or its true label at any budget, and the same each time", () => {
    const cases = [
      ...hardOnes(3, (random) => planted(200, 4, 9, 2, random)).map((graph) => ({ graph, truth: true })),
      ...hardOnes(3, (random) => hajos(40, 5, random)).map((graph) => ({ graph, truth: false })),
    ];
    const budgets = [1, 6, ...range(11).map((power) => PLAIN_NODES + 3 ** power), 1e15];
    for (const { graph, truth } of cases) {
      const row = rowOf(graph);
      const answers = budgets.map((budget) => check(row, { budget, witness: true }));
      expect(new Set(answers.map((answer) => answer.solvable))).toEqual(new Set([null, truth]));
      expect(budgets.map((budget) => check(row, { budget, witness: true }))).toEqual(answers);
      for (const budget of budgets.slice(0, -1)) {
        const counted = solve(row, { budget, maxSolutions: 1e9 });
        expect([null, truth]).toContain(counted.solvable);
        expect(counted.solutions).toBe(counted.solvable === false ? 0 : null);
      }
    }
  });

  it("has the plain solver's horizon", () => {
    // Vertices 1 and 2 must be alike, as the clique 13 to 16 shows only after ten free choices.
    const graph = graphOf(20, 5, (a, b) => (a === 0 ? b === 1 : b <= 16 && (a <= 2 ? b > 2 : a >= 13)));
    expect(isHard({ ...graph, colors: [1, 2, 1] })).toBe(true);
    const { problem, state } = rowOf({ ...graph, colors: [1, 2, 1] });
    const kernel = threadKernel();
    expect(kernel.load(KindId.Coloring, problem, state)).toBe(true);
    const puzzle = coloring.load(problem);
    expect(kernel.horizon(1e7)).toBe(horizon(puzzle, puzzle.parse(state)));
  });
});

describe("labels of a large graph", () => {
  it.each([{ vertices: 80 }, { vertices: 200 }, { vertices: 200, density: 0.03 }])(
    "come for %j",
    async (size) => {
      const rows = await collect(
        pool.label({ kind: "coloring", ...size, count: 100, seed: "large", ...QUIET }),
      );
      expect(rows.filter((row) => row.solvable)).toHaveLength(50);
      expect(rows.filter((row) => row.reason === "dead_end")).toHaveLength(50);
      for (const row of rows) {
        const puzzle = coloring.load(row.problem);
        const state = puzzle.parse(row.state);
        const { solvable: label, witness } = check(row, { witness: true });
        expect(label, JSON.stringify(row)).toBe(row.solvable);
        if (row.solvable) expect(isSolution(puzzle, state, witness ?? "")).toBe(true);
        else
          expect(puzzle.lookahead?.(state)).toEqual({ rounds: row.lookahead, needsGuess: row.needs_guess });
      }
    },
  );
});
