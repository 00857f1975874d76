import { replay } from "./grid-replay.js";
import { lookahead } from "./grid-rounds.js";
import { rulesOf, type Table } from "./grid-rules.js";
import { sampleGrid } from "./grid-samples.js";
import { type Atom, type Grid, parseGrid, printAtom, printGrid, type Value } from "./grid-text.js";
import { permutations, type Random, range } from "./random.js";
import { search } from "./search.js";
import type { Reference } from "./types.js";

const MIRRORED: Record<string, string> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

/** The same atom, said from its other side. */
function turned({ first, sign, second, offset }: Atom): Atom {
  return { first: second, sign: MIRRORED[sign] ?? sign, second: first, offset: offset && -offset };
}

/** Moves each category to its place in `places`, and each of its values to its place in `orders`. */
function mover(places: number[], orders: number[][]): (atom: Atom) => Atom {
  const move = ({ category, position }: Value) => ({
    category: places[category],
    position: orders[category][position],
  });
  return (atom) => ({ ...atom, first: move(atom.first), second: move(atom.second) });
}

function disguise(problem: string, random: Random): string {
  const { categories, clues } = parseGrid(problem);
  const places = [0, ...random.shuffle(range(categories.length).slice(1))];
  const orders = categories.map(({ values }) => random.shuffle(range(values.length)));
  const move = mover(places, orders);
  const keys = categories[0].values;
  return printGrid({
    story: "Another story.",
    categories: range(categories.length).map((place) => ({
      name: `kind ${"pqrstuvw"[place]}`,
      values: keys.map((_, row) =>
        place === 0 ? keys[orders[0].indexOf(row)] : `${"pqrstuvw"[place]}${"bcdefghi"[row]}`,
      ),
    })),
    clues: random.shuffle(clues).map(({ groups }) => ({
      text: "Other words.",
      groups: random
        .shuffle(groups)
        .map((terms) =>
          random
            .shuffle(terms)
            .map((atoms) =>
              random.shuffle(atoms).map((atom) => move(random.chance(0.5) ? turned(atom) : atom)),
            ),
        ),
    })),
  });
}

/** For grids whose rows' numbers rise in equal steps, as generated ones do. */
function canonical(problem: string): string {
  const { categories, clues } = parseGrid(problem);
  const [lowest, next] = categories[0].values.map(Number);
  const rows = range(categories[0].values.length);
  const sorted = <T>(items: T[], print: (item: T) => string) => `(${items.map(print).sort().join()})`;
  const allOrders = categories
    .slice(1)
    .reduce(
      (lists) => lists.flatMap((list) => permutations(rows).map((order) => [...list, order])),
      [[rows]],
    );
  const forms = permutations(range(categories.length).slice(1)).flatMap((places) =>
    allOrders.map((orders) => {
      const move = mover([0, ...places], orders);
      const print = (atom: Atom) => {
        const inSteps = move({ ...atom, offset: atom.offset && Math.round(atom.offset / (next - lowest)) });
        return sorted([inSteps, turned(inSteps)], printAtom);
      };
      return sorted(clues, ({ groups }) =>
        sorted(groups, (terms) => sorted(terms, (atoms) => sorted(atoms, print))),
      );
    }),
  );
  return forms.sort()[0];
}

function searchForTwo(grid: Grid) {
  const puzzle = rulesOf(grid);
  return search(puzzle, puzzle.start, 2);
}

export const grid: Reference = {
  kind: "grid",
  load(problem) {
    const parsed = parseGrid(problem);
    return {
      ...rulesOf(parsed),
      lookahead: (table: Table) => lookahead(parsed, table),
      replay: (table: Table, proof) => replay(parsed, table, proof),
    };
  },
  sample: sampleGrid,
  disguise,
  canonical,
  /** One solution, and more without any one clue. */
  wellPosed(problem) {
    const whole = parseGrid(problem);
    const without = (clue: number) => ({ ...whole, clues: whole.clues.toSpliced(clue, 1) });
    return (
      searchForTwo(whole).solutions === 1 &&
      whole.clues.every((_, clue) => searchForTwo(without(clue)).solutions === 2)
    );
  },
  effort: (problem) => searchForTwo(parseGrid(problem)).nodes,
};
