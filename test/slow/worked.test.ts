/** What `sft` and `prm` rows teach, against the plain reference. */
import { describe, expect, it } from "vitest";
import { check, verify } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { solvable } from "../reference/search.js";
import type { Puzzle } from "../reference/types.js";
import { type Example, examplesOf, TASKS } from "../support/formatted.js";
import { collect, groupBy, QUIET, usePool } from "../support/pool.js";
import { labeller, type Played, replay } from "../support/replay.js";

const pool = usePool();

function playedOf(puzzle: Puzzle, { truth, reply }: Example): Played[] {
  const working = reply.split(/\n(?:Solution|Answer|Next state):/)[0];
  return replay(puzzle, truth, working.split("\n"));
}

describe.each(KINDS)("$kind", ({ kind, load, sizes }) => {
  const base = { kind, ...sizes[0], ...QUIET, format: "sft", seed: "worked" } as const;

  it.each(TASKS)("has worked replies to %s that earn their reward, within any cap", async (task) => {
    for (const size of sizes) {
      for (const maxChars of [undefined, 5000]) {
        const options = { ...base, ...size, task, maxChars, count: 40 };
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

  it("gives every move a reason, and takes back only dead ends, by name", async () => {
    const seen = new Set<string>();
    for (const example of await examplesOf(pool.label({ ...base, task: TASKS, count: 64, broken: 0.2 }))) {
      const puzzle = load(example.truth.problem);
      const isSolvable = labeller(puzzle);
      const standing: string[] = [];
      for (const { line, type, before } of playedOf(puzzle, example)) {
        const context = `${line} in\n${example.reply}`;
        seen.add(type);
        // A line that looks like a step is a legal one, unless it says that the move is not made.
        const isRefuted = /^Next would come .* has already failed\.$/.test(line);
        if (type === "other" && !isRefuted) expect(line, context).not.toMatch(/^undo|^[^.:,]* = /);
        if (type === "move") {
          expect(line, context).toMatch(/\. [A-Z].{12,}\.$/);
          standing.push(line.split(". ")[0]);
        }
        if (type === "undo") expect(line, context).toContain(`undo: ${standing.pop() ?? ""}`);
        if (type === "undo" || isRefuted || /dead end|unsolvable/i.test(line))
          expect(isSolvable(before), context).toBe(false);
      }
    }
    expect(seen.size).toBe(3);
  });

  it("answers check with the proof of check --explain, whatever the dead child", async () => {
    for (const { truth, reply } of await examplesOf(pool.label({ ...base, task: "check", count: 40 }))) {
      const proof =
        check({ kind, problem: truth.problem, state: truth.state }, { explain: true }).proof ?? [];
      const lines = reply.split("\n").filter((line) => !line.startsWith("undo"));
      expect(lines.slice(0, -3)).toEqual(proof.map(({ move, text }) => (move ? `${move}. ${text}` : text)));
    }
  });

  it("puts the working in a think block, and only the answer after it", async () => {
    const options = { ...base, task: TASKS, count: 40, thinking: true };
    for (const { row, truth, reply } of await examplesOf(pool.label(options))) {
      const [, answer] = /^<think>\n.+\n<\/think>\n\n(.+)$/s.exec(reply) ?? [];
      const verdict = verify(row, { strict: true, requireProgress: true });
      expect(verdict.reward, reply).toBe(1);
      if (truth.task !== "trace") expect(answer).toMatch(/^(?:Solution|Answer|Next state): /);
      else {
        expect(verdict.steps).toHaveLength(answer.split("\n").length);
        expect(verdict.steps?.filter(({ justified, solvable }) => !(justified ?? solvable))).toEqual([]);
      }
    }
  });

  it("balances the labels of prm steps, for moves and undos and at each place", async () => {
    const rows = await collect(pool.label({ ...base, format: "prm", count: 1000 }));
    const steps = rows.flatMap((row) => {
      const labels = row.labels as boolean[];
      return (row.completions as string[]).map((text, place) => ({
        place,
        isUndo: text === "undo",
        good: labels[place],
      }));
    });
    const bestRule = (cue: (step: (typeof steps)[number]) => unknown): number => {
      const right = [...groupBy(steps, cue).values()].map((group) => {
        const good = group.filter((step) => step.good).length;
        return Math.max(good, group.length - good);
      });
      return right.reduce((sum, count) => sum + count) / steps.length;
    };
    for (const cue of [
      () => 0,
      ({ place }: { place: number }) => Math.min(place, 10),
      ({ isUndo }: { isUndo: boolean }) => isUndo,
    ])
      expect(bestRule(cue)).toBeLessThan(0.6);
  });

  it.each(["sft", "prm"] as const)(
    "does not walk back into a dead end that it left, in %s",
    async (format) => {
      let deadEnds = 0;
      for (const example of await examplesOf(pool.label({ ...base, format, task: "trace", count: 60 }))) {
        const { truth, row, reply } = example;
        const puzzle = load(truth.problem);
        const given = [...(truth.path ?? []), truth.state as string];
        const dead = given.slice(-6).filter((state) => !solvable(puzzle, puzzle.parse(state)));
        const lines = (row.completions as string[] | undefined) ?? reply.split("\n");
        for (const { type, after } of replay(puzzle, truth, lines))
          if (type === "move") expect(dead, lines.join("\n")).not.toContain(puzzle.print(after));
        deadEnds += dead.length;
      }
      expect(deadEnds).toBeGreaterThanOrEqual(30);
    },
  );

  it("labels each step of a prm trace as the reference does, in good and spoiled traces", async () => {
    const options = { ...base, format: "prm", count: 40 } as const;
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
      if (!labels.includes(false) && puzzle.solved(played.at(-1)?.after)) seen.add("good trace");
    }
    expect([...seen].sort()).toEqual([
      ...["good trace", "move false", "move true"],
      ...["other false", "undo false", "undo true"],
    ]);
  });
});

describe("a row whose reply does not fit", () => {
  const options = { count: 40, seed: "fit", format: "sft", ...QUIET } as const;
  const lengths = (examples: Example[]) => examples.map(({ reply }) => reply.length).sort((a, b) => a - b);

  it.each([
    ["generate", { kind: "game24" }],
    ["generate", { kind: "sudoku", size: 6 }],
    ["generate", { kind: "chain" }],
    ["label", { kind: "coloring" }],
    ["label", { from: ["1 2 3 4", "2 3 5 12", "4 5 6 10", "3 3 6 9", "2 4 7 8", "1 5 8 12"], count: 12 }],
  ] as const)("is drawn again by %s %j", async (operation, more) => {
    const make = (maxChars: number, threads = 2) =>
      examplesOf(usePool(threads)[operation]({ ...options, ...more, maxChars } as typeof options));
    const free = await make(1_000_000);
    const cap = lengths(free)[Math.floor(0.75 * free.length)] - 1;
    const capped = await make(cap);
    expect(capped.length).toBe(free.length);
    expect(lengths(capped).at(-1)).toBeLessThanOrEqual(cap);
    expect(await make(cap, 1)).toEqual(capped);
    if (operation === "label")
      expect(capped.filter(({ reply }) => reply.endsWith("(A)")).length).toBe(capped.length / 2);
  });

  it("leaves the other rows as they are in any format", async () => {
    const more = { kind: "sudoku,coloring,game24,grid", maxChars: 1_000_000 };
    const rows = await collect(pool.label({ ...options, kind: more.kind, format: "rows", task: "check" }));
    const examples = await examplesOf(pool.label({ ...options, ...more }));
    expect(examples.map(({ truth }) => truth.state)).toEqual(rows.map(({ state }) => state));
  });

  it("ends the run when none fits, and names the option", async () => {
    await expect(collect(pool.label({ ...options, kind: "game24", maxChars: 10 }))).rejects.toThrow(
      /gave up .*--max-chars/,
    );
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

it("refuses --thinking for any format but sft", async () => {
  await expect(collect(pool.convert(["3 8"], { format: "chat", thinking: true }))).rejects.toThrow(
    /^thinking: /,
  );
});
