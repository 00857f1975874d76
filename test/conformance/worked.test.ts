/** What `sft` and `prm` rows teach, against the plain reference. */
import { describe, expect, it } from "vitest";
import { verify } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { solvable } from "../reference/search.js";
import type { Puzzle } from "../reference/types.js";
import { type Example, examplesOf, TASKS } from "../support/formatted.js";
import { collect, QUIET, usePool } from "../support/pool.js";
import { labeller, type Played, replay } from "../support/replay.js";
import { sized } from "../support/size.js";

const pool = usePool();

/** The lines that do not call the state at hand a dead end. */
const HOPEFUL = /^(?:$|That is a solution|Solution:|Answer:|Next state:|[ ]?\[|\|)/;

function playedOf(puzzle: Puzzle, { truth, reply }: Example): Played[] {
  const working = reply.split(/\n(?:Solution|Answer|Next state):/)[0];
  return replay(puzzle, truth, working.split("\n"));
}

/** The moves from a solvable state into a dead end. */
function wrongTurns(puzzle: Puzzle, example: Example): number {
  const isSolvable = labeller(puzzle);
  const turns = playedOf(puzzle, example).filter(
    ({ type, before, after }) => type === "move" && isSolvable(before) && !isSolvable(after),
  );
  return turns.length;
}

/** Whether a sentence that names an obstacle is true. Nothing for any other. */
function obstacleHolds(puzzle: Puzzle, { line, before }: Played): boolean | undefined {
  const moves = puzzle.breaksRule(before) ? [] : puzzle.moves(before).map(({ move }) => move);
  const place = /^No (?:digit|colour) fits (\w+):/.exec(line)?.[1];
  if (place) {
    const isOpen = puzzle.moves(puzzle.start).some(({ move }) => move.startsWith(`${place} =`));
    return isOpen && !moves.some((move) => move.startsWith(`${place} =`));
  }
  const listed = /^Joining .* gives only (.*), and never/.exec(line)?.[1].split(", ");
  const results = new Set(moves.map((move) => /= (\S+)/.exec(move)?.[1]));
  if (listed) return listed.length === results.size && listed.every((value) => results.has(value));
  return /^(?:Both|The neighbours|Its numbers)/.test(line) ? puzzle.breaksRule(before) : undefined;
}

describe.each(KINDS)("$kind", ({ kind, load, sizes }) => {
  const base = { kind, ...sizes[0], ...QUIET, format: "sft", seed: "worked" } as const;

  it.each(TASKS)("has worked replies to %s that earn their reward, within any cap", async (task) => {
    for (const size of sizes) {
      for (const maxChars of [undefined, 1200]) {
        const options = { ...base, ...size, task, maxChars, count: sized(8, 40) };
        const made = task === "solve" || task === "trace" ? await examplesOf(pool.generate(options)) : [];
        const examples = [...made, ...(await examplesOf(pool.label({ ...options, broken: 0.2 })))];
        expect(examples.length).toBeGreaterThanOrEqual(options.count);
        for (const { row, reply } of examples) {
          expect(verify(row, { strict: true, requireProgress: true }).reward, reply).toBe(1);
          expect(reply.length).toBeLessThanOrEqual(maxChars ?? 8000);
        }
      }
    }
  });

  it("calls only dead ends so, for true reasons, and gives one before it goes back", async () => {
    let reasons = 0;
    for (const example of await examplesOf(
      pool.label({ ...base, task: TASKS, count: sized(16, 64), broken: 0.2 }),
    )) {
      const puzzle = load(example.truth.problem);
      const isSolvable = labeller(puzzle);
      const played = playedOf(puzzle, example);
      for (const [index, step] of played.entries()) {
        const context = `line ${index + 1} of\n${example.reply}`;
        if (step.line.startsWith("That is a solution"))
          expect(puzzle.solved(step.before), context).toBe(true);
        if (step.type === "move" || HOPEFUL.test(step.line)) continue;
        expect(isSolvable(step.before), context).toBe(false);
        expect(obstacleHolds(puzzle, step), context).not.toBe(false);
        if (step.type === "undo") expect(played[index - 1]?.type, context).not.toBe("move");
        else reasons++;
      }
    }
    expect(reasons).toBeGreaterThan(sized(7, 30));
  });

  it("takes no more wrong turns than the difficulty", async () => {
    const problems = await collect(pool.generate({ ...base, format: "rows", count: sized(4, 12) }));
    const most = async (difficulty: number): Promise<number> => {
      const examples = await examplesOf(pool.convert(problems, { format: "sft", task: "trace", difficulty }));
      return Math.max(...examples.map((example) => wrongTurns(load(example.truth.problem), example)));
    };
    expect([await most(1), await most(2)]).toEqual([1, 2]);
  });

  it.each(["sft", "prm"] as const)(
    "does not walk back into a dead end that it left, in %s",
    async (format) => {
      let deadEnds = 0;
      for (const example of await examplesOf(
        pool.label({ ...base, format, task: "trace", count: sized(12, 60) }),
      )) {
        const { truth, row, reply } = example;
        const puzzle = load(truth.problem);
        const given = [...(truth.path ?? []), truth.state as string];
        const dead = given.slice(-6).filter((state) => !solvable(puzzle, puzzle.parse(state)));
        const lines = (row.completions as string[] | undefined) ?? reply.split("\n");
        for (const { type, after } of replay(puzzle, truth, lines))
          if (type === "move") expect(dead, lines.join("\n")).not.toContain(puzzle.print(after));
        deadEnds += dead.length;
      }
      expect(deadEnds).toBeGreaterThanOrEqual(sized(6, 30));
    },
  );

  it("labels each step of a prm trace as the reference does, in good and spoiled traces", async () => {
    const options = { ...base, format: "prm", count: sized(10, 40) } as const;
    const examples = [
      ...(await examplesOf(pool.generate(options))),
      ...(await examplesOf(pool.label(options))),
    ];
    const seen = new Set<string>();
    for (const { row, truth } of examples) {
      const puzzle = load(truth.problem);
      const isSolvable = labeller(puzzle);
      const played = replay(puzzle, truth, row.completions as string[]);
      const labels = played.map(({ type, before, after }) =>
        type === "undo" ? !isSolvable(before) : type === "move" && isSolvable(after),
      );
      expect(row.labels, JSON.stringify(row.completions)).toEqual(labels);
      for (const [index, { type }] of played.entries()) seen.add(`${type} ${labels[index]}`);
      if (labels.includes(false)) continue;
      expect(puzzle.solved(played.at(-1)?.after)).toBe(true);
      seen.add("good trace");
    }
    expect([...seen].sort()).toEqual([
      ...["good trace", "move false", "move true"],
      ...["other false", "undo false", "undo true"],
    ]);
  });
});

describe("a row with no right reply", () => {
  const hand = { kind: "game24", problem: "1 2 3 4" };
  const solved = { ...hand, state: "((1 * 2) * (3 * 4))" };

  it.each([
    [{ kind: "game24", problem: "1 1 1 1" }, {}, /^problem: has no solution/],
    [{ ...hand, state: "((1 - 2) - 3), 4" }, { task: "transition" }, /^parent: is missing/],
    [solved, { task: "transition" }, /^state: is solved/],
    [solved, { task: "trace" }, /^state: is solved/],
    [hand, { maxChars: 10 }, /--max-chars/],
    [{ kind: "game24", problem: "1 2 3 4 5 6 = 719" }, { budget: 1 }, /--budget/],
  ])("is an error: %j %j", async (row, options, message) => {
    const [answer] = await collect(pool.convert([row], { format: "sft", ...options }));
    expect(answer.error).toMatch(message);
  });
});
