import { replayColoring } from "./placing-replay.js";
import { permutations, type Random, range } from "./random.js";
import { countRounds, fewest, play, search, solvable } from "./search.js";
import type { Puzzle, Reference } from "./types.js";

/** The colour of each vertex, 0 for none. */
type Colors = number[];

export interface Graph {
  n: number;
  k: number;
  edges: number[][];
}

export function parseGraph(problem: string): Graph {
  const match = /^n=(\d+) k=(\d+)((?: \d+-\d+)*)$/.exec(problem);
  if (!match) throw new Error(`not a graph: ${problem}`);
  const edges = match[3].split(" ").slice(1);
  return {
    n: Number(match[1]),
    k: Number(match[2]),
    edges: edges.map((edge) => edge.split("-").map(Number)),
  };
}

export function printGraph({ n, k, edges }: Graph): string {
  const sorted = edges
    .map(([a, b]) => [Math.min(a, b), Math.max(a, b)])
    .sort((x, y) => x[0] - y[0] || x[1] - y[1]);
  return [`n=${n} k=${k}`, ...sorted.map(([a, b]) => `${a}-${b}`)].join(" ");
}

function load(problem: string): Puzzle<Colors> {
  const { n, k, edges } = parseGraph(problem);
  const vertices = range(n);
  const palette = range(k).map((color) => color + 1);
  const neighbors = vertices.map((): number[] => []);
  for (const [a, b] of edges) {
    neighbors[a].push(b);
    neighbors[b].push(a);
  }
  const open = (colors: Colors) => vertices.filter((vertex) => colors[vertex] === 0);
  const paint = (colors: Colors, vertex: number, highest: number) =>
    palette
      .filter((color) => color <= highest && neighbors[vertex].every((other) => colors[other] !== color))
      .map((color) => ({ vertex, color }));
  const apply = (colors: Colors, paints: { vertex: number; color: number }[]) =>
    paints.map(({ vertex, color }) => colors.with(vertex, color));
  const needs = (colors: Colors) => open(colors).map((vertex) => paint(colors, vertex, k));
  const forced = (colors: Colors) => {
    const all = needs(colors);
    return all.some((paints) => paints.length === 0)
      ? null
      : all.filter((paints) => paints.length === 1).flat();
  };
  const applyAll = (colors: Colors, paints: { vertex: number; color: number }[]) => {
    const next = [...colors];
    for (const { vertex, color } of paints) next[vertex] = color;
    return paints.some(({ vertex, color }) => neighbors[vertex].some((other) => next[other] === color))
      ? null
      : next;
  };
  const tallies = (colors: Colors) => {
    const all = needs(colors);
    const next = applyAll(colors, forced(colors) ?? []);
    return {
      candidates: all.flat().length,
      oneColor: all.filter((paints) => paints.length === 1).length,
      twoColors: all.filter((paints) => paints.length === 2).length,
      highestColor: Math.max(...colors),
      forcedAfterOneRound: (next && forced(next))?.length ?? -1,
    };
  };

  return {
    start: vertices.map(() => 0),
    parse(text) {
      const colors = text.split(" ").map(Number);
      if (!/^\d+( \d+)*$/.test(text) || colors.length !== n) throw new Error(`not a colouring: ${text}`);
      return colors;
    },
    print: (colors) => colors.join(" "),
    breaksRule: (colors) =>
      colors.some((color) => color > k) || edges.some(([a, b]) => colors[a] > 0 && colors[a] === colors[b]),
    solved: (colors) => !colors.includes(0),
    children: (colors) =>
      colors.includes(0) ? apply(colors, paint(colors, colors.indexOf(0), Math.max(...colors) + 1)) : [],
    branches(colors) {
      const highest = Math.max(...colors) + 1;
      const busiestFirst = open(colors).sort((a, b) => neighbors[b].length - neighbors[a].length);
      return apply(colors, fewest(busiestFirst.map((vertex) => paint(colors, vertex, highest))));
    },
    moves: (colors) =>
      open(colors)
        .flatMap((vertex) => paint(colors, vertex, k))
        .map(({ vertex, color }) => {
          const move = `v${vertex} = ${color}`;
          return { move, key: move, state: colors.with(vertex, color) };
        }),
    continues: (earlier, later) => earlier.every((color, vertex) => color === 0 || color === later[vertex]),
    depth: (colors) => n - open(colors).length,
    cues: (colors) => ({
      stuck: Number(open(colors).some((vertex) => paint(colors, vertex, k).length === 0)),
      unusedColors: palette.filter((color) => !colors.includes(color)).length,
    }),
    tallies,
    lookahead: (colors) => countRounds(colors, forced, applyAll),
    replay: (colors, proof) => replayColoring(neighbors, palette, colors, proof),
    pack: (colors) => Uint8Array.from(colors),
  };
}

function rename(graph: Graph, names: number[]): string {
  return printGraph({ ...graph, edges: graph.edges.map(([a, b]) => [names[a], names[b]]) });
}

function pairs(n: number): number[][] {
  return range(n).flatMap((b) => range(b).map((a) => [a, b]));
}

/** A small graph, open enough that the search has real choices to take back. */
function smallSample(random: Random) {
  const n = random.int(1, random.pick([8, 22]));
  const density = random.pick([0.2, 0.35, 0.5, 0.7]);
  const edges = pairs(n).filter(() => random.chance(density));
  const k = Math.max(1, Math.round(2 + n * density * 0.35) + random.int(-1, 1));
  return { graph: { n, k, edges }, colors: range(n).map(() => 0) };
}

/** A graph around the width of a machine word or two, with all but a few vertices coloured. */
function wideSample(random: Random) {
  const n = random.pick([31, 32, 33, 63, 64, 65, 66, 127, 128, 129, 150]);
  const k = random.pick([3, 4, 5, 9, 33, 64]);
  const colors = random.shuffle(range(n)).map((place) => (place % k) + 1);
  const density = k > 9 ? 0.95 : Math.min(0.9, (k * random.int(2, 5)) / n);
  const edges = pairs(n).filter(([a, b]) => colors[a] !== colors[b] && random.chance(density));
  for (const vertex of random.shuffle(range(n)).slice(0, random.int(0, k > 9 ? 3 : 14))) colors[vertex] = 0;
  return { graph: { n, k, edges }, colors };
}

function sample(random: Random) {
  const { graph, colors } = random.chance(0.25) ? wideSample(random) : smallSample(random);
  const problem = printGraph(graph);
  const state = [...play(load(problem), colors, random.int(0, 5), random)];
  if (random.chance(0.3)) state[random.int(0, graph.n - 1)] = random.int(1, Math.min(graph.k + 1, 64));
  return { problem, state: state.join(" ") };
}

function withOneColorLess(problem: string): Puzzle<Colors> {
  const graph = parseGraph(problem);
  return load(printGraph({ ...graph, k: graph.k - 1 }));
}

export const coloring: Reference = {
  kind: "coloring",
  load,
  sample,
  disguise(problem, random) {
    const graph = parseGraph(problem);
    return rename(graph, random.shuffle(range(graph.n)));
  },
  canonical(problem) {
    const graph = parseGraph(problem);
    return permutations(range(graph.n))
      .map((names) => rename(graph, names))
      .sort()[0];
  },
  wellPosed(problem) {
    const [puzzle, tighter] = [load(problem), withOneColorLess(problem)];
    return solvable(puzzle, puzzle.start) && !solvable(tighter, tighter.start);
  },
  effort(problem) {
    const puzzle = load(problem);
    return search(puzzle, puzzle.start).nodes;
  },
};
