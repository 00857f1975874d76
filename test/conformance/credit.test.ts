/** Credit on random replies of every kind: its bounds, and that it cannot be farmed. */
import { describe, expect, it } from "vitest";
import { annotate } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { Random, range } from "../reference/random.js";
import type { Puzzle } from "../reference/types.js";
import { creditsOf, totalCredit } from "../support/annotated.js";
import { examplesOf, TASKS } from "../support/formatted.js";
import { collect, QUIET, usePool } from "../support/pool.js";
import { labeller } from "../support/replay.js";
import { sized } from "../support/size.js";

const pool = usePool();

/** One line of a reply, with what could follow it and would add nothing. */
interface Line {
  text: string;
  useless: string[];
}

/** Checks the bounds, and that no way of padding the lines raises their credit. Gives the signs that it saw. */
function expectNoFarming(row: object, lines: Line[], random: Random): number[] {
  const replyOf = (parts: string[]): object => ({ ...row, completion: parts.join("\n\n") });
  const plain = lines.map(({ text }) => text);
  const credits = creditsOf(replyOf(plain));
  const sum = (sign: number): number => credits.reduce((all, credit) => all + Math.max(0, sign * credit), 0);
  expect(Math.max(sum(1), sum(-1))).toBeLessThanOrEqual(1);
  const padded = [
    lines.flatMap(({ text, useless }) => [text, ...useless.filter(() => random.chance(0.5))]),
    plain.flatMap((text) => range(random.int(1, 3)).map(() => text)),
    [...plain, ...plain, ...plain],
  ];
  for (const parts of padded) {
    const message = `${JSON.stringify(row)}\n${plain.join("\n")}\nagainst\n${parts.join("\n")}`;
    expect(totalCredit(replyOf(parts)), message).toBeLessThanOrEqual(sum(1) - sum(-1));
  }
  // In another order a repeat may mend a clash, which is then no error. It still earns nothing.
  const shuffled = creditsOf(replyOf([...plain, ...random.shuffle(plain)]));
  expect(Math.max(0, ...shuffled.slice(credits.length))).toBe(0);
  return credits.map(Math.sign);
}

/** True claims that take no step, given a move that some solution has. */
const TRUISMS: Record<string, (move: string, problem: string, random: Random) => string[]> = {
  game24: (_move, _problem, random) => [random.int(1000, 2000)].map((one) => `${one} + 1000 = ${one + 1000}`),
  sudoku(move, problem) {
    const [side, given] = [Math.sqrt(problem.length), problem.search(/\d/)];
    return [
      `r${Math.floor(given / side) + 1}c${(given % side) + 1} = ${problem[given]}`,
      move.replace(/= (\d)/, (_, digit) => `cannot be ${(digit % side) + 1}.`),
    ];
  },
  coloring: (move) => [
    move.replace(/v(\d+) = (\d)/, (_, at, color) => `Vertex ${at} cannot be ${(color % 2) + 1}.`),
  ],
  grid: (move) => [move.replace(/^clue \d+: /, "")].filter((text) => text.includes("=")),
};

/** Mostly sound moves, with dead ends, hedges and moves of another play, which are often errors. */
function randomLines(kind: string, problem: string, puzzle: Puzzle, random: Random): Line[] {
  const isSolvable = labeller(puzzle);
  const strays = puzzle.moves(puzzle.start).map(({ move }) => move);
  const lines: Line[] = [];
  for (let state = puzzle.start, turn = 0; turn < 8; turn++) {
    const moves = random.shuffle(puzzle.moves(state)).slice(0, 12);
    const sound = moves.find((move) => isSolvable(move.state));
    if (!sound) break;
    if (random.chance(0.25)) {
      const stray = random.pick(strays);
      lines.push({ text: kind === "game24" ? stray.replace(/= -?/, "$&7") : stray, useless: [] });
    }
    state = sound.state;
    const dead = random
      .shuffle(puzzle.moves(state))
      .slice(0, 4)
      .filter((move) => !isSolvable(move.state));
    const loops = dead.map(({ move }) => `${move}\nundo\n`.repeat(random.int(1, 3)));
    const isHedged = random.chance(0.2);
    lines.push({
      text: isHedged ? `Try ${sound.move}.` : sound.move,
      useless: [...TRUISMS[kind](sound.move, problem, random), ...loops],
    });
  }
  return lines;
}

describe.each(KINDS)("$kind", ({ kind, sizes, load }) => {
  const base = { kind, seed: "credit", ...sizes[1], ...QUIET };

  it("pays no more for useless claims, repeats or loops", async () => {
    const random = new Random(kind);
    const signs = new Set<number>();
    for (const { problem } of await collect(pool.generate({ ...base, count: sized(12, 300) }))) {
      const lines = randomLines(kind, problem, load(problem), random);
      for (const sign of expectNoFarming({ kind, problem }, lines, random)) signs.add(sign);
    }
    expect([...signs]).toEqual(expect.arrayContaining([-1, 1]));
  });

  it("pays all for a solution, and nothing for a copy of the prompt", async () => {
    for (const { problem, answer } of await collect(pool.generate({ ...base, count: 4 })))
      expect(totalCredit({ kind, problem, completion: `Solution:\n${answer}` })).toBeCloseTo(1, 9);
    const options = { ...base, format: "chat", task: TASKS, count: sized(16, 200) } as const;
    for (const { row, prompt, truth } of await examplesOf(pool.label(options)))
      expect(Math.max(0, ...creditsOf({ ...row, completion: prompt })), `${truth.task}\n${prompt}`).toBe(0);
  });
});

it("pays each right step of a chain once, and no more for repeats or loops", async () => {
  const random = new Random("chain");
  const signs = new Set<number>();
  const options = { kind: "chain", format: "sft", count: sized(12, 300) } as const;
  for (const { row, reply } of await examplesOf(pool.generate(options))) {
    const steps = annotate(row).claims.length;
    expect(creditsOf(row)).toEqual(range(steps).map(() => expect.closeTo(1 / steps, 9)));
    const slip = (line: string): string => line.replace(/\d+(?=\D*$)/, `${random.int(10_000, 20_000)}`);
    const lines = (reply.match(/^Step \d+:.*/gm) ?? []).map((line) => {
      const text = random.chance(0.2) && /\d\D*$/.test(line.slice(8)) ? slip(line) : line;
      return { text, useless: [text, `${slip(line)}\n${text}`] };
    });
    for (const sign of expectNoFarming({ ground_truth: row.ground_truth }, lines, random)) signs.add(sign);
  }
  expect([...signs]).toEqual(expect.arrayContaining([-1, 1]));
});
