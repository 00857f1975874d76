/** Random grids that use the whole clue language, unlike the generator's. */
import { EMPTY, isFalse, rulesOf, type Table } from "./grid-rules.js";
import { type Atom, type Clue, type Grid, printGrid } from "./grid-text.js";
import { type Random, range } from "./random.js";
import { play } from "./search.js";
import type { Sample } from "./types.js";

const NUMBERS = [-4, 0, 0.1, 0.3, 1, 2, 3, 4.25, 5, 1000];
const DAYS = range(8).map((day) => `June ${day + 4}th`);
/** Names that differ only at their end, some of them past the first sixteen bytes. */
const STEMS = ["tea", "Zoë", "black & ", "a rather long name ", "X-", "Ale and Moor", "ø"];

function drawGrid(rows: number, width: number, clueCount: number, random: Random) {
  const numbers = random.shuffle(NUMBERS).slice(0, rows);
  const hasNumbers = random.chance(0.8);
  const stems = random.shuffle(STEMS);
  const categories = range(width).map((category) => ({
    name: `kind ${"pqrstuvw"[category]}`,
    values: range(rows).map((row) => {
      if (category > 0) return `${stems[category - 1]}${"bcdefghi"[row]}`;
      return hasNumbers ? String(numbers[row]) : DAYS[row];
    }),
  }));
  const hidden = range(width).map((category) => (category === 0 ? range(rows) : random.shuffle(range(rows))));
  const value = () => ({ category: random.int(0, width - 1), position: random.int(0, rows - 1) });
  const some = <T>(make: () => T) => range(random.pick([1, 1, 2])).map(make);

  function clue(): Clue {
    const cast = range(random.int(2, 4)).map(value);
    const atom = (): Atom => {
      const [first, second] = [random.pick(cast), random.pick(cast)];
      if (!hasNumbers || random.chance(0.6)) return { first, sign: random.pick(["=", "!="]), second };
      const offset = Number((random.pick(numbers) - random.pick(numbers)).toFixed(2));
      return { first, sign: random.pick(["=", "!=", "<", "<=", ">", ">="]), second, offset };
    };
    const drawn = { text: "So it is said.", groups: some(() => some(() => some(atom))) };
    return isFalse(drawn, hidden, numbers) && random.chance(0.95) ? clue() : drawn;
  }
  const grid: Grid = { story: "Match them up.", categories, clues: range(clueCount).map(clue) };
  return { grid, hidden };
}

/** A grid at the limits of its size, with all but a few cells filled and all but a few clues applied. */
function largeSample(random: Random): { grid: Grid; from: Table } {
  const { grid, hidden } = drawGrid(random.int(6, 8), random.int(6, 8), random.pick([9, 33, 64]), random);
  const columns = hidden.map((column, category) =>
    column.map((held) => (category > 0 && random.chance(0.15) ? EMPTY : held)),
  );
  const numbers = grid.categories[0].values.map(Number);
  const applied = range(grid.clues.length).filter(
    (clue) => !isFalse(grid.clues[clue], columns, numbers) && random.chance(0.9),
  );
  return { grid, from: { columns, applied } };
}

export function sampleGrid(random: Random): Sample {
  const small = () => ({
    grid: drawGrid(random.int(2, 4), random.int(2, 4), random.int(0, 6), random).grid,
    from: undefined,
  });
  const { grid, from } = random.chance(0.15) ? largeSample(random) : small();
  const puzzle = rulesOf(grid);
  let { columns, applied } = play(puzzle, from ?? puzzle.start, random.int(0, from ? 1 : 4), random);
  if (random.chance(0.25)) {
    const [category, last] = [random.int(0, columns.length - 1), columns[0].length - 1];
    columns = columns.with(category, columns[category].with(random.int(0, last), random.int(EMPTY, last)));
  }
  // A clue may be applied while values that it names are not placed.
  if (random.chance(0.3))
    applied = range(grid.clues.length).filter((clue) => applied.includes(clue) || random.chance(0.5));
  return { problem: printGrid(grid), state: puzzle.print({ columns, applied }) };
}
