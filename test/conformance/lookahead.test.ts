import { describe, expect, it } from "vitest";
import type { LabelOptions } from "../../dist/index.js";
import { threadKernel } from "../../dist/kernel/kernel.js";
import { kindNamed, requireSearch } from "../../dist/kinds/registry.js";
import { KINDS } from "../reference/index.js";
import { Random, range } from "../reference/random.js";
import { onTree, play, verdict } from "../reference/search.js";
import { label } from "../support/label.js";
import { fineReason } from "../support/public-data.js";
import { describeShared } from "../support/shared.js";
import { sized } from "../support/size.js";

function kernelLookahead(kind: string, problem: string, state: string) {
  const kernel = threadKernel();
  expect(kernel.load(requireSearch(kindNamed(kind)).kernelId, problem, state)).toBe(true);
  return kernel.lookahead();
}

const MEASURED = KINDS.filter(({ load, sample }) => load(sample(new Random(0)).problem).lookahead);

describe.each(MEASURED)("the lookahead of $kind", ({ kind, load, sizes }) => {
  /** Checks each row against the reference, and gives the dead ends' lookaheads, with a guess as `Infinity`. */
  const checked = async (options: LabelOptions) => {
    const { rows } = await label({ kind, ...options });
    expect(rows).toHaveLength(options.count ?? 0);
    return rows.flatMap((row) => {
      const puzzle = load(row.problem);
      const state = puzzle.parse(row.state);
      const plain = row.solvable ? undefined : puzzle.lookahead?.(state);
      expect(row, JSON.stringify(row)).toMatchObject({
        ...verdict(puzzle, state),
        lookahead: plain?.rounds ?? null,
        needs_guess: plain?.needsGuess ?? null,
      });
      if (options.order === "tree") expect(onTree(puzzle, state), row.state).toBe(true);
      return plain ? [plain.needsGuess ? Infinity : plain.rounds] : [];
    });
  };

  it.each([1, 2, 3, 4, 5])("is the reference's in the rows of difficulty %i", async (difficulty) => {
    await checked({ difficulty, count: sized(6, 800) });
  });

  it("is the reference's in dead ends that random moves reach", async () => {
    const random = new Random("lookahead");
    let compared = 0;
    // In a hand of four, a move or two from a labelled state seldom leave another to make.
    for (const size of kind === "game24" ? [...sizes, { numbers: 5 }] : sizes) {
      const { rows } = await label({ kind, ...size, difficulty: 2, count: sized(16, 1000) });
      for (const { problem, state: from, solvable } of rows) {
        const puzzle = load(problem);
        const state = play(puzzle, puzzle.parse(from), random.int(1, 2), random);
        if (puzzle.moves(state).length === 0 || (solvable && verdict(puzzle, state).solvable)) continue;
        const text = puzzle.print(state);
        expect(kernelLookahead(kind, problem, text), `${problem} ${text}`).toEqual(puzzle.lookahead?.(state));
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(sized(2, 200));
  });

  it.each(["any", "tree"] as const)("stays in the range asked for, in %s order", async (order) => {
    const count = sized(6, 100);
    for (const rounds of range(2).map((index) => index + 1)) {
      expect(new Set(await checked({ order, lookahead: rounds, count }))).toEqual(new Set([rounds]));
    }
    expect(Math.min(...(await checked({ order, lookahead: "2..", count })))).toBeGreaterThanOrEqual(2);
  });
});

describeShared("FineReason's dead ends", () => {
  const deadEnds = (kind: "sudoku" | "coloring" | "game24") =>
    fineReason(kind, "states").filter(({ solvable }) => !solvable);

  describe.each(["sudoku", "coloring", "game24"] as const)("of %s", (kind) => {
    const reference = MEASURED.find((entry) => entry.kind === kind);

    it.runIf(reference)("have the reference's lookahead", () => {
      const states = deadEnds(kind);
      expect(states.length).toBeGreaterThan(200);
      for (const { problem, state } of states) {
        const puzzle = reference?.load(problem);
        const plain = puzzle?.lookahead?.(puzzle.parse(state));
        expect(kernelLookahead(kind, problem, state), `${problem} ${state}`).toEqual(plain);
      }
    });
  });

  it("need no round in 239 of the 250 Sudokus", () => {
    const found = deadEnds("sudoku").map(({ problem, state }) => kernelLookahead("sudoku", problem, state));
    expect(found.filter(({ rounds, needsGuess }) => rounds === 0 && !needsGuess)).toHaveLength(239);
  });
});
