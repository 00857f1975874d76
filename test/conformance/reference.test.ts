/** The references judge the product, so they are first held to published values themselves. */
import { describe, expect, it } from "vitest";
import { KINDS } from "../reference/index.js";
import { Random, range } from "../reference/random.js";
import { counts, horizon, search, solvable, verdict, walk } from "../reference/search.js";
import { sudoku } from "../reference/sudoku.js";
import {
  FINEREASON,
  fineReason,
  type PublishedKind,
  solutionCounts,
  treeSizes,
} from "../support/public-data.js";
import { describeShared } from "../support/shared.js";

describeShared("the references, on public data", () => {
  describe.each(KINDS.filter(({ kind }) => kind in FINEREASON))("$kind", ({ kind, load }) => {
    it("labels FineReason's states as published", () => {
      for (const row of fineReason(kind as PublishedKind, "states")) {
        const puzzle = load(row.problem);
        expect(solvable(puzzle, puzzle.parse(row.state)), row.state).toBe(row.solvable);
      }
    });

    it("counts the smaller trees as published", () => {
      const small = treeSizes(kind as PublishedKind).filter(({ size }) => size.nodes < 6000);
      expect(small.length).toBeGreaterThanOrEqual(10);
      for (const { problem, size } of small.slice(0, 10)) {
        const puzzle = load(problem);
        expect(counts(walk(puzzle, puzzle.start) ?? []), problem).toEqual(size);
      }
    });
  });

  it("counts the solutions of ambiguous Sudokus as published", () => {
    const ambiguous = solutionCounts().filter(({ count }) => count > 1 && count < 100);
    expect(ambiguous).not.toHaveLength(0);
    for (const { problem, count } of ambiguous) {
      const puzzle = sudoku.load(problem);
      expect(search(puzzle, puzzle.start, Infinity).solutions).toBe(count);
    }
  });
});

describe("the references", () => {
  it("takes a 6×6 box to be two rows by three columns", () => {
    const puzzle = sudoku.load(".".repeat(36));
    const clash = (cell: number) =>
      puzzle.breaksRule(puzzle.parse(`1${"1".padStart(cell, ".")}`.padEnd(36, ".")));
    expect([clash(8), clash(13)]).toEqual([true, false]);
  });

  it("measures a horizon in moves of the tree", () => {
    const triangle = KINDS[1].load("n=4 k=2 1-2 1-3 2-3");
    const horizons = ["0 0 0 0", "1 0 0 0", "1 1 2 0"].map((state) =>
      horizon(triangle, triangle.parse(state)),
    );
    expect(horizons).toEqual([3, 2, 0]);
  });

  it.each(KINDS)("samples solvable, dead and broken $kind states", ({ load, sample }) => {
    const reasons = range(100).map((seed) => {
      const { problem, state } = sample(new Random(seed));
      const puzzle = load(problem);
      return verdict(puzzle, puzzle.parse(state)).reason;
    });
    for (const reason of [null, "dead_end", "rule_broken"]) {
      expect(reasons.filter((found) => found === reason).length, String(reason)).toBeGreaterThanOrEqual(8);
    }
  });
});
