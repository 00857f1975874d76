/** `check --explain`, replayed by each kind's plain reference. */
import { describe, expect, it } from "vitest";
import { check, type KindName, type ProofStep } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { Random, range } from "../reference/random.js";
import type { Reference, Sample } from "../reference/types.js";
import { collect, QUIET, usePool } from "../support/pool.js";
import { FINEREASON } from "../support/public-data.js";
import { describeShared, sharedPath } from "../support/shared.js";
import { sized } from "../support/size.js";

const pool = usePool();
const ROOMY = { explain: true, maxChars: 300_000 };
const SLOW = 600_000;

/** Replays a row's proof, and gives it. */
function replayed({ kind, load }: Reference, row: Sample): ProofStep[] | null {
  const { solvable, proof } = check({ kind, problem: row.problem, state: row.state }, ROOMY);
  if (!proof) return null;
  const puzzle = load(row.problem);
  const state = puzzle.parse(row.state);
  if (puzzle.breaksRule(state))
    expect([solvable, ...proof.map(({ type }) => type)]).toEqual([false, "clash"]);
  else expect(puzzle.replay?.(state, proof), JSON.stringify(row)).toBe(solvable);
  for (const step of proof) expect(Object.keys(step)).toEqual(["type", "move", "text"]);
  return proof;
}

describe.each(KINDS)("$kind", (reference) => {
  const { load, sample, sizes } = reference;
  const kind = reference.kind as KindName;
  const labelled = (count: number, options: object = sizes[0]) =>
    collect(pool.label({ kind, count, seed: "proofs", ...QUIET, ...options }));

  it(
    "proves random states, whether solvable, dead or broken",
    () => {
      const proofs = range(sized(20, 1000)).map((seed) => replayed(reference, sample(new Random(seed))));
      expect(proofs.filter(Boolean).length).toBeGreaterThan(0.95 * proofs.length);
    },
    SLOW,
  );

  it(
    "proves label's states, easy and hard",
    async () => {
      const rows = [
        ...(await labelled(sized(10, 1500))),
        ...(await labelled(sized(4, 500), kind === "game24" ? { numbers: 5 } : { difficulty: sized(4, 5) })),
      ];
      const proofs = rows.map((row) => replayed(reference, row));
      expect(proofs.filter(Boolean)).toHaveLength(rows.length);
    },
    SLOW,
  );

  it(
    "has a replayer that rejects a proof which was tampered with",
    async () => {
      const rows = await labelled(sized(6, 60));
      for (const row of rows) {
        const puzzle = load(row.problem);
        const proof = check(row, ROOMY).proof as ProofStep[];
        const end: ProofStep = { ...proof[proof.length - 1], type: row.solvable ? "clash" : "solved" };
        const move = proof.findIndex((step) => step.move !== null);
        const tampered = [proof.slice(0, -1), proof.with(-1, end), [...proof, end]];
        if (move >= 0) tampered.push(proof.slice(-1), proof.toSpliced(move, 0, proof[move]));
        for (const steps of tampered)
          expect(() => puzzle.replay?.(puzzle.parse(row.state), steps), JSON.stringify(steps)).toThrow();
        // No proof of one label may hold for the pair's other state.
        const other = rows.find(
          ({ pair, solvable }) => pair === row.pair && solvable !== row.solvable,
        ) as Sample;
        expect(() => puzzle.replay?.(puzzle.parse(other.state), proof)).toThrow();
      }
    },
    SLOW,
  );

  it("gives a proof exactly when it fits, in the pool as in the library", async () => {
    const rows = await labelled(4);
    const answers = await collect(pool.check(rows, ROOMY));
    for (const [index, row] of rows.entries()) {
      const proof = answers[index].proof as ProofStep[];
      const maxChars = proof.map(({ text }) => text).join("").length;
      expect(check(row, { explain: true, maxChars }).proof).toEqual(proof);
      expect(check(row, { explain: true, maxChars: maxChars - 1 })).toMatchObject({
        solvable: row.solvable,
        proof: null,
      });
    }
  });
});

describeShared("FineReason's states", () => {
  const names: Record<string, { name: string }> = { ...FINEREASON, grid: { name: "gridpuzzle" } };

  it.each(KINDS)(
    "of $kind all have a proof",
    async (reference) => {
      const rows = await collect(
        pool.convert(sharedPath(`data/finereason/${names[reference.kind].name}_states.json`)),
      );
      expect(rows).toHaveLength(500);
      for (const row of rows.filter((_, index) => index % sized(49, 1) === 0))
        expect(replayed(reference, row as unknown as Sample), JSON.stringify(row)).not.toBeNull();
    },
    SLOW,
  );
});

describe("a proof", () => {
  const steps = (row: object) => check(row, { explain: true }).proof?.map(({ type, move }) => move ?? type);

  it("names the rule that a state breaks", () => {
    expect(check({ problem: "n=2 k=2 0-1", state: "1 1" }, { explain: true }).proof).toEqual([
      { type: "clash", move: null, text: "The neighbours v0 and v1 both have colour 1." },
    ]);
  });

  it.each([
    { problem: "n=2 k=2 0-1", state: "1 2" },
    { problem: "1234341221434321" },
    { problem: "3 8", state: "3 * 8" },
  ])("is one step for a solution: %j", (row) => expect(steps(row)).toEqual(["solved"]));

  it("leaves out forced moves and guesses that the clash does not rest on", () => {
    // Only the triangle of v4, v5 and v6 fails, though the star at v0 is guessed first.
    const problem = "n=9 k=2 0-1 0-2 0-3 4-5 4-6 5-6 7-8";
    const proof = steps({ problem, state: "0 0 0 0 0 0 0 1 2" });
    expect(proof?.join()).toMatch(/^v4 = 1,v[56] = 2,clash,v4 = 2,v[56] = 1,clash$/);
    expect(steps({ problem, state: "0 0 0 0 1 0 0 1 0" })?.join()).toMatch(/^v[56] = 2,clash$/);
  });

  it("is null when the budget ran out", () => {
    expect(check("1 2 3 4 5 6 = 719", { explain: true, budget: 1 })).toEqual({
      solvable: null,
      reason: "budget",
      proof: null,
    });
  });

  it("is the only thing that maxChars bounds in check", () => {
    expect(() => check("3 8", { maxChars: 10 })).toThrow(/needs --explain/);
  });
});
