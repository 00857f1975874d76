/** `annotate` on every kind: against the plain references, and on our own worked replies. */
import { describe, expect, it } from "vitest";
import { annotate } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { Random, range } from "../reference/random.js";
import { walk } from "../reference/search.js";
import { sudoku } from "../reference/sudoku.js";
import { isFoundAt, plantFault } from "../support/annotated.js";
import { type Example, examplesOf } from "../support/formatted.js";
import { collect, QUIET, usePool } from "../support/pool.js";
import { labeller } from "../support/replay.js";
import { sized } from "../support/size.js";

const pool = usePool();

describe.each(KINDS)("$kind", ({ kind, sizes, load }) => {
  const base = { kind, seed: "annotate", ...sizes[1], ...QUIET };

  it("labels random moves and undos as the plain search does", async () => {
    const random = new Random(kind);
    const seen = new Set<boolean | null>();
    for (const { problem } of await collect(pool.generate({ ...base, count: sized(6, 60) }))) {
      const puzzle = load(problem);
      const isSolvable = labeller(puzzle);
      const states = [puzzle.start];
      const expected: { end: number; solvable: boolean }[] = [];
      let completion = "";
      for (let turn = 0; turn < 12; turn++) {
        const moves = puzzle.moves(states.at(-1));
        if (states.length > 1 && (moves.length === 0 || !isSolvable(states.at(-1)) || random.chance(0.2))) {
          states.pop();
          completion += "undo\n";
          continue;
        }
        const { move, state } = random.pick(moves);
        states.push(state);
        completion += `${move}\n`;
        // A clue that places nothing claims nothing.
        if (move.includes("=")) expected.push({ end: completion.length, solvable: isSolvable(state) });
      }
      const { claims } = annotate({ kind, problem, task: "trace", completion });
      const found = expected.map(({ end }) => claims.findLast((claim) => claim.end < end)?.solvable ?? null);
      expect(found, `${problem}\n${completion}`).toEqual(expected.map(({ solvable }) => solvable));
      for (const label of found) seen.add(label);
    }
    expect(seen).toEqual(new Set([true, false]));
  });

  async function worked(thinking: boolean): Promise<Example[]> {
    const options = {
      ...base,
      ...sizes[0],
      format: "sft",
      thinking,
      maxChars: 100_000,
      difficulty: kind === "sudoku" ? 5 : sized(3, 4),
    } as const;
    return [
      ...(await examplesOf(pool.generate({ ...options, task: "solve,trace", count: sized(4, 60) }))),
      ...(await examplesOf(pool.label({ ...options, task: "check,transition,trace", count: sized(6, 120) }))),
    ];
  }

  it.each([false, true])(
    "finds no error in a worked reply, and agrees with its trace (thinking: %s)",
    async (thinking) => {
      for (const { row, reply, truth } of await worked(thinking)) {
        const { claims, first_error, solved_at, backtracks, steps = [] } = annotate(row);
        expect(first_error, reply).toBeNull();
        if (truth.task === "solve" || truth.task === "trace") expect(solved_at, reply).not.toBeNull();
        if (truth.task !== "trace" || thinking) continue;
        expect(backtracks, reply).toBe(steps.filter(({ justified }) => justified !== undefined).length);
        let at = 0;
        for (const { text, solvable, justified } of steps) {
          const start = reply.indexOf(text, at);
          at = start + text.length;
          if (justified !== undefined || !text.split(". ")[0].includes("=")) continue;
          const claim = claims.find((one) => one.start >= start && one.start < at);
          expect(claim?.solvable, `${text} in\n${reply}`).toBe(solvable);
        }
      }
    },
  );

  // Another colour is often as good, and a grid's values need not be digits.
  it.runIf(kind === "sudoku" || kind === "game24")(
    "finds a fault that is planted in a worked reply",
    async () => {
      const random = new Random(kind);
      let trials = 0;
      for (const { row, reply } of await worked(false)) {
        const steps = annotate(row).claims.filter(({ solvable, assumed }) => solvable && !assumed);
        for (const claim of random
          .shuffle(steps.filter(({ type }) => type === "placement" || type === "equation"))
          .slice(0, 3)) {
          const { completion, at } = plantFault(reply, claim, 9, random);
          const annotation = annotate({ ...row, completion });
          expect(isFoundAt(annotation, at), `at ${at} of\n${completion}`).toBe(true);
          trials++;
        }
      }
      expect(trials).toBeGreaterThan(8);
    },
  );

  it.runIf(kind === "grid")("finds a value that was put in another row of a worked reply", async () => {
    const random = new Random(kind);
    let trials = 0;
    for (const { row, reply, truth } of await worked(false)) {
      const keys = truth.problem.split(/\|\| [^:]*: | \| /)[1].split(", ");
      const steps = annotate(row).claims.filter(
        ({ type, solvable, assumed }) => type === "placement" && solvable && !assumed,
      );
      for (const { start, end } of random.shuffle(steps).slice(0, 8)) {
        const key = keys.find((one) => reply.slice(start, end).endsWith(` = ${one}`));
        if (key === undefined) continue;
        const at = end - key.length;
        const completion =
          reply.slice(0, at) + random.pick(keys.filter((other) => other !== key)) + reply.slice(end);
        expect(isFoundAt(annotate({ ...row, completion }), at), `at ${at} of\n${completion}`).toBe(true);
        trials++;
      }
    }
    expect(trials).toBeGreaterThan(8);
  });
});

it("labels placements and exclusions as a list of all solutions does", () => {
  const random = new Random("exclusions");
  const problem = "1".padEnd(16, ".");
  const puzzle = sudoku.load(problem);
  const solutions = (walk(puzzle, puzzle.start) ?? [])
    .filter(({ solved }) => solved)
    .map(({ state }) => puzzle.print(state));
  expect(solutions).toHaveLength(72);
  for (let trial = 0; trial < sized(20, 600); trial++) {
    // A cell is filled or has digits ruled out, but never both, so nothing is taken back.
    const facts = random
      .shuffle(range(16).slice(1))
      .slice(0, 8)
      .flatMap((cell) => {
        const isPlaced = random.chance(0.2);
        return random
          .shuffle(["1", "2", "3", "4"])
          .slice(0, isPlaced ? 1 : random.int(1, 3))
          .map((digit) => ({ cell, digit, isPlaced }));
      });
    const completion = facts
      .map(
        ({ cell, digit, isPlaced }) =>
          `r${(cell >> 2) + 1}c${(cell % 4) + 1} ${isPlaced ? "is" : "cannot be"} ${digit}.`,
      )
      .join("\n");
    const isMet = (some: typeof facts): boolean =>
      solutions.some((cells) =>
        some.every(({ cell, digit, isPlaced }) => (cells[cell] === digit) === isPlaced),
      );
    expect(annotate({ kind: "sudoku", problem, completion }).claims, completion).toMatchObject(
      facts.map((fact, index) => ({ possible: isMet([fact]), solvable: isMet(facts.slice(0, index + 1)) })),
    );
  }
});

it.each([false, true])("finds each step of a worked chain, and no error (thinking: %s)", async (thinking) => {
  const options = { kind: "chain", format: "sft", thinking, count: sized(20, 400) } as const;
  for (const { row, reply } of await examplesOf(pool.generate(options))) {
    const { claims, first_error, chain_steps } = annotate(row);
    expect(first_error, reply).toBeNull();
    expect(claims, reply).toHaveLength((thinking ? 2 : 1) * Number(chain_steps?.length));
  }
});
