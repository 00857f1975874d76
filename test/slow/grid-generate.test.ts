/** Generated grids: their logic against the reference, and their words against their logic. */
import { beforeAll, describe, expect, it } from "vitest";
import { grid } from "../reference/grid.js";
import { readClue } from "../reference/grid-english.js";
import { rulesOf } from "../reference/grid-rules.js";
import { type Atom, type Grid, parseGrid } from "../reference/grid-text.js";
import { isSolution } from "../reference/search.js";
import { collect, groupBy, usePool } from "../support/pool.js";

const pool = usePool();

const generate = (size: string | number, count: number) =>
  collect(pool.generate({ kind: "grid", size, count, seed: "grids" }));
const wordsOf = (text: string) => text.toLowerCase().match(/[a-z]+/g) ?? [];

/** Every way to place what a condition names that makes it true. */
function meaningOf({ categories }: Grid, groups: Atom[][][]): string[] {
  const puzzle = rulesOf({ story: "", categories, clues: [{ text: "", groups }] });
  return puzzle.children(puzzle.start).map(puzzle.print);
}

describe("generated grids", () => {
  let rows: Awaited<ReturnType<typeof generate>>;
  /** Enough of the widest to hold every word of every theme. */
  let wide: Grid[];

  beforeAll(async () => {
    rows = await generate(4, 1000);
    wide = (await generate("3x6", 3000)).map(({ problem }) => parseGrid(problem));
  });

  it("have one solution and no spare clue, in 1,000 of the default size and some larger", async () => {
    for (const { problem, answer } of [...rows, ...(await generate(5, 5)), ...(await generate("6x3", 10))]) {
      const puzzle = grid.load(problem);
      expect([grid.wellPosed(problem), isSolution(puzzle, puzzle.start, answer)], problem).toEqual([
        true,
        true,
      ]);
    }
  }, 180_000);

  it("say in words what their conditions say", async () => {
    const larger = [...rows.slice(0, 300), ...(await generate(6, 5)), ...(await generate("5x3", 100))];
    for (const one of [...wide.slice(0, 600), ...larger.map(({ problem }) => parseGrid(problem))]) {
      for (const { text, groups } of one.clues)
        expect(meaningOf(one, readClue(text, one).groups), text).toEqual(meaningOf(one, groups));
    }
  });

  it("mix all types of clue, and at least 20 themes", () => {
    const grids = rows.map(({ problem }) => parseGrid(problem));
    const types = grids.flatMap((one) => one.clues.map(({ text }) => readClue(text, one).type));
    const groups = groupBy(types, (type) => type);
    expect([...groups.keys()].sort().join()).toBe(
      "all different,different,either,neither,of two,offset,order,same",
    );
    for (const [type, { length }] of groups) {
      expect(length / types.length, type).toBeGreaterThan(0.05);
      expect(length / types.length, type).toBeLessThan(0.25);
    }
    expect(new Set(grids.map(({ story }) => story)).size).toBeGreaterThanOrEqual(20);
    expect(grids.some(({ categories }) => categories[0].values.some((value) => value.includes(".")))).toBe(
      true,
    );
  });

  it("use no value twice in a theme, nor as a word of its other text", () => {
    for (const [story, grids] of groupBy(wide, (one) => one.story)) {
      const categories = grids.flatMap((one) => one.categories);
      const owned = new Set(
        categories.flatMap(({ name, values }) => values.map((value) => `${value}:${name}`)),
      );
      const words = [...owned].flatMap((entry) => wordsOf(entry.split(":")[0]));
      expect(words.toSorted(), story).toEqual([...new Set(words)].sort());
      // Each grid lacks most of its theme's values, so a word of the text that is one would show there.
      for (const one of grids) {
        const own = one.categories.flatMap(({ values }) => values.flatMap(wordsOf));
        const clues = one.clues.flatMap(({ text }) => wordsOf(text)).filter((word) => !own.includes(word));
        const others = [...clues, ...wordsOf(story), ...one.categories.flatMap(({ name }) => wordsOf(name))];
        expect(
          others.filter((word) => words.includes(word)),
          story,
        ).toEqual([]);
      }
    }
  });

  it("are grammatical in articles, numbers and alternatives", () => {
    const faults = [
      /\ba [aeiou]|\ban [^aeiou]/i,
      /(?<![\d.])1 (?:more |fewer )?(?!less\b)[a-z]+s\b/,
      /(?<![\d.])(?!1 )[\d.]+ (?:more |fewer )?(?:minute|year|floor|night|bag|egg|hour|page|point|metre)\b/,
      /\$\d+\.\d(?!\d)|[#~^@]| {2}| [,.;]/,
      /either (?:is|was|has|can) /,
      /^[^A-Z]|[^.]$/,
    ];
    const texts = [...wide, ...rows.map(({ problem }) => parseGrid(problem))].flatMap(({ clues }) =>
      clues.map(({ text }) => text),
    );
    // "floor 1 keeps a cat" is no plural.
    const faulty = texts.filter((text) =>
      faults.some((fault) => fault.test(text.replaceAll("floor 1 ", "floor "))),
    );
    expect(faulty.slice(0, 5)).toEqual([]);
  });
});
