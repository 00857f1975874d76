/** Labels have to teach looking ahead, so no rule that skips it may do much better than a coin. */
import { beforeAll, describe, expect, it } from "vitest";
import type { LabelRow } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { range } from "../reference/random.js";
import { blindScores } from "../support/blind.js";
import { changes, countsOf, expectNoCue } from "../support/cues.js";
import { collect, groupBy, pairsOf, usePool } from "../support/pool.js";

const COUNT = 6000;

const pool = usePool();

/** What a row's place in the file and its names show. */
function placeCues(rows: LabelRow[]): Record<string, number>[] {
  const pairs = groupBy(rows, (row) => row.pair);
  const ids = new Map(
    rows
      .map((row) => row.id)
      .sort()
      .map((id, rank) => [id, rank]),
  );
  return rows.map((row, position) => {
    const pair = pairs.get(row.pair) ?? [];
    return {
      depth: row.depth,
      position,
      positionParity: position % 2,
      positionInBlock: position % 256,
      firstOfPair: Number(pair[0] === row),
      previousLabel: Number(rows[position - 1]?.pair !== row.pair && rows[position - 1]?.solvable === true),
      idRank: ids.get(row.id) ?? 0,
      idLength: row.id.length,
      idLastCharacter: row.id.charCodeAt(row.id.length - 1),
      lowerIdOfPair: Number(pair.some((other) => other.id > row.id)),
    };
  });
}

describe.each(KINDS)("$kind labels", ({ kind, load }) => {
  const glance = (row: LabelRow) => {
    const puzzle = load(row.problem);
    return puzzle.cues(puzzle.parse(row.state));
  };
  const examine = async (seed: string) => {
    const rows = await collect(pool.label({ kind, count: COUNT / 2, seed }));
    const places = placeCues(rows);
    return rows.map((row, index) => ({ row, cues: { ...places[index], ...glance(row) } }));
  };
  let train: Awaited<ReturnType<typeof examine>>;
  let heldOut: typeof train;

  beforeAll(async () => {
    [train, heldOut] = await Promise.all([examine("train"), examine("held out")]);
  }, 120_000);

  it("cannot be guessed from depth, position, id or a glance", () => {
    expect(heldOut).toHaveLength(COUNT / 2);
    const cued = (set: typeof train) => set.map(({ row, cues }) => ({ label: row.solvable, cues }));
    expectNoCue(cued(train), cued(heldOut));
  });

  it("come in pairs that look alike, with a legal value left in every open place", () => {
    const cuesOf = new Map(train.map(({ row, cues }) => [row, cues]));
    const matched = Object.keys(glance(train[0].row)).filter((name) => name !== "largestTerm");
    for (const pair of pairsOf([...cuesOf.keys()])) {
      const [first, second] = pair.map((row) => matched.map((name) => cuesOf.get(row)?.[name]));
      expect(first, JSON.stringify(pair)).toEqual(second);
    }
    expect(train.filter(({ cues }) => cues.stuck)).toEqual([]);
  });

  it("are spread over the depths of the tree", async () => {
    const sharesOf = (rows: LabelRow[]) =>
      [...groupBy(rows, (row) => row.depth).values()].map(({ length }) => length / rows.length);
    // A hand of four has only two depths between the root and the last level, and a 4×4 grid about six clues.
    const [fewestDepths, largestShare] = { game24: [2, 0.8], grid: [5, 0.5] }[kind] ?? [10, 0.25];
    const shares = sharesOf(train.map(({ row }) => row));
    expect(Math.max(...shares)).toBeLessThan(largestShare);
    // With five clues of a grid applied, only one dead end in a thousand takes two rounds to show.
    const isShort = kind === "grid";
    expect(shares.length).toBeGreaterThanOrEqual(fewestDepths - Number(isShort));
    if (!isShort) return;
    const anyDeadEnds = await collect(pool.label({ kind, count: COUNT / 2, lookahead: "0.." }));
    expect(sharesOf(anyDeadEnds).length).toBeGreaterThanOrEqual(fewestDepths);
  });
});

describe.each(KINDS.filter(({ kind }) => kind !== "game24"))("$kind labels", ({ kind, load }) => {
  it.each([3, 5])(
    "cannot be guessed at difficulty %i from a count, or from how the last move changed it",
    async (difficulty) => {
      const examine = async (seed: string) =>
        (await collect(pool.label({ kind, difficulty, task: "transition", count: COUNT / 2, seed }))).map(
          (row) => {
            const puzzle = load(row.problem);
            const [parent, state] = [row.parent as string, row.state].map((text) => countsOf(puzzle, text));
            return { label: row.solvable, cues: { ...state, ...changes(parent, state) } };
          },
        );
      expectNoCue(await examine("train"), await examine("held out"));
    },
    120_000,
  );
});

describe("the blind rules", () => {
  it("find a leak in a few values, and one that only shows as an order", () => {
    const parity = range(100).map((index) => ({ cue: index % 10, label: index % 2 === 0 }));
    expect(blindScores(parity, parity).lookupTable).toBe(1);
    for (const low of [true, false]) {
      const ordered = (offset: number) =>
        range(100).map((cue) => ({ cue: cue + offset, label: cue < 50 === low }));
      expect(blindScores(ordered(0), ordered(-0.5))).toEqual({ lookupTable: 0.5, threshold: 1 });
    }
  });
});
