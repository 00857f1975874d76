import { describe, expect, it } from "vitest";
import type { ProofStep } from "../../../../dist/index.js";
import { parseHand } from "../../../../dist/kinds/game24/hand.js";
import { prove } from "../../../../dist/kinds/game24/proof.js";
import { Game24 } from "../../../../dist/kinds/game24/puzzle.js";
import { reader } from "../../../../dist/kinds/game24/reader.js";
import { wording } from "../../../../dist/kinds/game24/wording.js";
import { rewritten } from "../../../../dist/kinds/shown.js";
import { game24 } from "../../../reference/game24.js";
import { Random, range } from "../../../reference/random.js";
import { solvable } from "../../../reference/search.js";

function proofFor(problem: string, maxChars = 100_000): ProofStep[] | undefined {
  const puzzle = new Game24(parseHand(problem));
  return prove(puzzle, puzzle.start, maxChars);
}

function replay(problem: string, proof: ProofStep[]): boolean | undefined {
  const plain = game24.load(problem);
  return plain.replay?.(plain.start, proof);
}

describe("a hand's proof", () => {
  it("shows the right label, with zeros and negative numbers too, in sentences that are no moves", () => {
    const random = new Random("proofs");
    for (const _ of range(120)) {
      const low = random.pick([-3, 0]);
      const problem = `${range(random.int(2, 4))
        .map(() => random.int(low, 5))
        .join(" ")} = ${random.pick([0, -7, 11, 23])}`;
      const proof = proofFor(problem) ?? [];
      const plain = game24.load(problem);
      expect(replay(problem, proof), problem).toBe(solvable(plain, plain.start));
      const puzzle = new Game24(parseHand(problem));
      expect(proof.filter(({ text }) => reader.move(text, puzzle, puzzle.start))).toEqual([]);
    }
  });

  it("takes back a whole trial of five numbers", () => {
    expect(replay("1 1 1 1 1", proofFor("1 1 1 1 1") ?? [])).toBe(false);
    expect(replay("2 3 5 7 11", proofFor("2 3 5 7 11") ?? [])).toBe(true);
  });

  it("is given up as soon as its texts pass the bound", () => {
    const length = (proofFor("3 3 8 8") ?? []).reduce((sum, { text }) => sum + text.length, 0);
    expect(proofFor("3 3 8 8", length)?.at(-1)?.type).toBe("solved");
    expect(proofFor("3 3 8 8", length - 1)).toBeUndefined();
    expect(proofFor("2 3 5 7 11 13 17 19 = 99999989", 8000)).toBeUndefined();
  });

  it("fails the reference if a trial is left out, a list is short or the end is missing", () => {
    const proof = proofFor("3 3 8 8") ?? [];
    const shortened = proof.map((step) => ({ ...step, text: step.text.replace("0, 1, 6, 9", "0, 1, 6") }));
    expect(() => replay("3 3 8 8", proof.toSpliced(2, 2))).toThrow(/not the next option/);
    expect(() => replay("3 3 8 8", shortened)).toThrow(/do not give/);
    expect(() => replay("3 3 8 8", proof.slice(0, 4))).toThrow(/last option/);
  });
});

it("writes a state as a Python list of strings, and reads it with or without the quotes", () => {
  const puzzle = new Game24(parseHand("5 9 12 12"));
  const state = puzzle.parseState("(5 + 9), 12, 12", "state");
  expect(rewritten(wording.show, puzzle.format(state))).toBe("['(5 + 9)', '12', '12']");
  for (const text of ["['(5 + 9)', '12', '12']", "[(5 + 9), 12, 12]"]) {
    const [{ value = [] }] = reader.states(text, puzzle, [puzzle.start], puzzle.start);
    expect(puzzle.format(value)).toBe("(5 + 9), 12, 12");
  }
});
