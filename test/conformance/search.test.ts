/** One seeded suite that holds every kind to its plain reference. */
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { check, checkBatch, type KindName, moves, solve, tree } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { Random } from "../reference/random.js";
import { counts, horizon, isSolution, onTree, solvable, verdict, walk } from "../reference/search.js";
import { collect, pairsOf, QUIET, useFiles, usePool } from "../support/pool.js";
import { sized } from "../support/size.js";

// A longer or a different search: FINESTEP_RUNS=20 FINESTEP_SEED=7 npm run test:slow -- search
const SEED = Number(process.env.FINESTEP_SEED ?? 1);
const RUNS = Number(process.env.FINESTEP_RUNS ?? 1);
const TREE_LIMIT = 2000;
const BATCH_CODES: Record<string, number> = { null: 1, dead_end: 0, rule_broken: -1 };

const pool = usePool();
const write = useFiles();
const runs = (count: number) => ({ seed: SEED, numRuns: sized(Math.ceil(count / 3), count) * RUNS });
const seeds = fc.noBias(fc.noShrink(fc.nat()));

/** Ways to write one row. The first is what finestep writes, and is read as bytes; the rest leave that form. */
const SPELLINGS: ((row: { kind: string; problem: string; state: string }) => string)[] = [
  (row) => JSON.stringify(row),
  (row) => JSON.stringify(row).replaceAll('":"', '": "').replaceAll('","', '", "'),
  (row) => ` ${JSON.stringify(row, null, "\t").replaceAll("\n", " ")}\r`,
  (row) => JSON.stringify(row).replace(/[1s]/g, (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`),
  ({ kind, problem, state }) => JSON.stringify({ state, score: -1.5e-7, problem, seen: null, kind }),
  (row) => JSON.stringify({ before: { kind: "grid", state: "x" }, ...row, after: [{ problem: "}" }] }),
  (row) => JSON.stringify({ ...row, note: 'é","state":"x\\', my_state: "x" }),
  (row) => `{"state":"x",${JSON.stringify(row).slice(1)}`,
];

describe.each(KINDS)("$kind", ({ kind: name, load, sample, sizes, wellPosed }) => {
  const kind = name as KindName;
  const rows = seeds.map((seed) => ({ kind, ...sample(new Random(seed)) }));
  const read = (row: { problem: string; state: string }) => {
    const puzzle = load(row.problem);
    return { puzzle, state: puzzle.parse(row.state) };
  };
  const readTree = (row: { problem: string; state: string }, limit = TREE_LIMIT) => {
    const { puzzle, state } = read(row);
    const nodes = walk(puzzle, state, limit);
    fc.pre(nodes !== null);
    return { puzzle, state, nodes: nodes ?? [] };
  };

  it("labels a state, with a witness that continues it", () => {
    const property = fc.property(rows, (row) => {
      const { puzzle, state } = read(row);
      const expected = verdict(puzzle, state);
      const { witness, ...label } = check(row, { witness: true });
      expect(check(row)).toEqual(expected);
      expect(label).toEqual(expected);
      if (!expected.solvable) return void expect(witness).toBeNull();
      expect(isSolution(puzzle, state, witness ?? ""), `witness ${witness}`).toBe(true);
      expect(check({ ...row, state: witness }, { witness: true })).toEqual({ ...expected, witness });
    });
    fc.assert(property, runs(300));
  });

  it("counts solutions up to the most asked for", () => {
    const property = fc.property(rows, fc.constantFrom(1, 2, 5, 1e6), (row, maxSolutions) => {
      const { puzzle, state, nodes } = readTree(row);
      const { solutions } = counts(nodes);
      const { solution, ...result } = solve(row, { maxSolutions });
      expect(result).toEqual({ solvable: solutions > 0, solutions: Math.min(solutions, maxSolutions) });
      if (solutions === 0) expect(solution).toBeNull();
      else expect(isSolution(puzzle, state, solution ?? ""), `solution ${solution}`).toBe(true);
    });
    fc.assert(property, runs(100));
  });

  it("counts a tree, and gives no counts when the budget is one node short", () => {
    const property = fc.property(rows, (row) => {
      const expected = { ...counts(readTree(row).nodes), complete: true };
      expect(tree(row)).toEqual(expected);
      expect(tree(row, { budget: expected.nodes })).toEqual(expected);
      if (expected.nodes === 1) return;
      const unknown = { nodes: null, solvable_nodes: null, solutions: null, complete: false };
      expect(tree(row, { budget: expected.nodes - 1 })).toEqual(unknown);
    });
    fc.assert(property, runs(100));
  });

  it("streams a tree's nodes children first, numbered parents first", async () => {
    const property = fc.asyncProperty(rows, async (row) => {
      const { puzzle, state, nodes } = readTree(row, 400);
      const expected = nodes.map((node) => ({
        kind,
        problem: row.problem,
        state: puzzle.print(node.state),
        node: node.node,
        parent_node: node.parent,
        solvable: node.solvable,
        solved: node.solved,
      }));
      const streamed = await collect(pool.tree([row], { nodes: true }));
      expect(streamed).toMatchObject(expected);
      if (puzzle.print(state) !== puzzle.print(puzzle.start)) return;
      expect(streamed).toMatchObject(nodes.map(({ depth }) => ({ depth })));
    });
    await fc.assert(property, runs(40));
  });

  it("lists each legal move once, with the state and label that it leads to", () => {
    const property = fc.property(rows, (row) => {
      const { puzzle, state } = read(row);
      const legal = puzzle.breaksRule(state) ? [] : puzzle.moves(state);
      fc.pre(legal.length < 100);
      const keys = moves(row).map((listed) => {
        const match = legal.find(
          ({ move, state }) => move === listed.move && puzzle.print(state) === listed.state,
        );
        if (!match) return expect.unreachable(`not a legal move: ${JSON.stringify(listed)}`);
        const labels = { solvable: solvable(puzzle, match.state), solved: puzzle.solved(match.state) };
        expect(listed).toEqual({ move: match.move, state: listed.state, ...labels });
        return match.key;
      });
      expect(keys.sort()).toEqual([...new Set(legal.map(({ key }) => key))].sort());
    });
    fc.assert(property, runs(50));
  });

  it("answers null, never a wrong label, when the budget runs out", () => {
    let spent = 0;
    const property = fc.property(rows, fc.integer({ min: 1, max: 6 }), (row, budget) => {
      const { puzzle, state } = read(row);
      const truth = verdict(puzzle, state);
      const label = check(row, { budget });
      if (label.solvable === null) spent++;
      expect(label).toEqual(label.solvable === null ? { solvable: null, reason: "budget" } : truth);
      const result = solve(row, { budget, maxSolutions: 3 });
      expect([truth.solvable, null]).toContain(result.solvable);
      if (result.solutions !== null) expect(result.solutions).toBe(solve(row, { maxSolutions: 3 }).solutions);
      const states = puzzle.pack(state);
      if (!states) return;
      const [code] = checkBatch({ kind, problem: row.problem, states, budget });
      expect([BATCH_CODES[String(truth.reason)], -2]).toContain(code);
    });
    fc.assert(property, runs(150));
    expect(spent).toBeGreaterThan(0);
  });

  it("labels packed states, in this thread and in the pool", async () => {
    const property = fc.asyncProperty(rows, async (row) => {
      const { puzzle, state } = read(row);
      const batch = [state, ...puzzle.children(state).slice(0, 6)].flatMap((member) => {
        const packed = puzzle.pack(member);
        return packed ? [{ packed, code: BATCH_CODES[String(verdict(puzzle, member).reason)] }] : [];
      });
      fc.pre(batch.length > 0);
      const bytes = Uint8Array.from(batch.flatMap(({ packed }) => [...new Uint8Array(packed.buffer)]));
      const states = batch[0].packed instanceof BigInt64Array ? new BigInt64Array(bytes.buffer) : bytes;
      const expected = Int8Array.from(batch, ({ code }) => code);
      expect(await pool.checkBatch({ kind, problem: row.problem, states })).toEqual(expected);
      expect(checkBatch({ kind, problem: row.problem, states })).toEqual(expected);
    });
    await fc.assert(property, runs(60));
  });

  it("answers a row alike however its JSON is written", async () => {
    const plain = fc.sample(rows, runs(60));
    // Faulty text must be refused on the byte path too, in the same words.
    const faulty = plain.slice(0, 5).flatMap((row) => [
      { ...row, state: `${row.state}?` },
      { ...row, state: `?${row.state.slice(1)}` },
      { ...row, problem: `${row.problem.slice(0, -1)}?` },
    ]);
    const options = { witness: true, maxSolutions: 3, budget: 20_000 };
    const { witness, maxSolutions, budget } = options;
    const answers = (answer: (row: object) => object) =>
      [...plain, ...faulty].map((row, index) => {
        if (index < plain.length) return { line: index + 1, ...answer(row) };
        try {
          return { unexpected: answer(row) };
        } catch (error) {
          return { line: index + 1, error: (error as Error).message };
        }
      });
    const expected = [
      answers((row) => check(row)),
      answers((row) => check(row, { witness })),
      answers((row) => solve(row, { maxSolutions })),
      answers((row) => tree(row, { budget })),
    ];
    for (const spell of SPELLINGS) {
      const file = write([...plain, ...faulty].map(spell));
      const jobs = [
        pool.check(file),
        pool.check(file, { witness }),
        pool.solve(file, { maxSolutions }),
        pool.tree(file, { budget }),
      ];
      expect(await Promise.all(jobs.map(collect)), String(spell)).toEqual(expected);
    }
  });

  describe.each(sizes)("with %j", (size) => {
    const options = fc.record({ seed: seeds, difficulty: fc.noBias(fc.integer({ min: 1, max: 4 })) });

    it("generates well-posed problems, each with a right answer", async () => {
      const property = fc.asyncProperty(options, async (drawn) => {
        const made = await collect(pool.generate({ kind, count: 12, ...size, ...drawn, ...QUIET }));
        expect(made).toHaveLength(12);
        for (const row of made) {
          const puzzle = load(row.problem);
          expect(row).toMatchObject({ kind, id: expect.any(String), difficulty: drawn.difficulty });
          expect(wellPosed(row.problem), row.problem).toBe(true);
          expect(isSolution(puzzle, puzzle.start, row.answer), JSON.stringify(row)).toBe(true);
        }
      });
      await fc.assert(property, runs(3));
    });

    it("writes pairs with true labels, depths, horizons and lookaheads, in either order", async () => {
      const orders = fc.constantFrom("any" as const, "tree" as const);
      const property = fc.asyncProperty(
        options,
        fc.constantFrom(0, 0.4),
        orders,
        async (drawn, broken, order) => {
          const made = await collect(
            pool.label({ kind, count: 40, broken, order, ...size, ...drawn, ...QUIET }),
          );
          expect(made).toHaveLength(40);
          for (const row of made) {
            const { puzzle, state } = read(row);
            const truth = verdict(puzzle, state);
            const ahead = truth.reason === "dead_end" ? puzzle.lookahead?.(state) : undefined;
            expect(row).toEqual({
              ...truth,
              id: expect.any(String),
              pair: expect.any(String),
              kind,
              problem: row.problem,
              state: puzzle.print(state),
              depth: puzzle.depth(state),
              horizon: truth.reason === "dead_end" ? horizon(puzzle, state) : null,
              lookahead: ahead?.rounds ?? null,
              needs_guess: ahead?.needsGuess ?? null,
              difficulty: drawn.difficulty,
            });
            if (broken === 0) expect(row.reason).not.toBe("rule_broken");
            if (order === "tree" && row.reason !== "rule_broken")
              expect(onTree(puzzle, state), row.state).toBe(true);
          }
          for (const [first, ...others] of pairsOf(made)) {
            const { problem, depth } = first;
            expect(others).toMatchObject([{ problem, depth, solvable: !first.solvable }]);
          }
        },
      );
      await fc.assert(property, runs(4));
    });
  });
});
