/** A grid's proofs, on cases small enough to check by eye. */
import { expect, it } from "vitest";
import { verify } from "../../../../dist/index.js";
import { grid } from "../../../../dist/kinds/grid/kind.js";
import { grid as reference } from "../../../reference/grid.js";
import type { PlainStep } from "../../../reference/types.js";
import { CAFE } from "../../../support/grids.js";

function prove(problem: string, state: string, maxChars = 8000) {
  const puzzle = grid.search?.parse(problem, {});
  return puzzle && grid.search?.prove?.(puzzle, puzzle.parseState(state, "state"), maxChars);
}

function replay(problem: string, state: string, proof: readonly PlainStep[] = []) {
  const puzzle = reference.load(problem);
  return puzzle.replay?.(puzzle.parse(state), proof);
}

const BLANK = "4.5, _, _; 5, _, _; 5.5, _, _ |";

it("names the clue and the cell that leave it no way", () => {
  expect(prove(CAFE, "4.5, Ada, _; 5, _, _; 5.5, _, _ |")).toEqual([
    { type: "clash", move: null, text: "There is no way to meet clue 1, since Ada is at 4.5." },
  ]);
});

it("gives no proof that would pass the limit, exclusions included", () => {
  const proof = prove(CAFE, BLANK) ?? [];
  const length = proof.map(({ text }) => text).join("").length;
  expect(proof.map(({ type }) => type)).toContain("excluded");
  expect([prove(CAFE, BLANK, length), prove(CAFE, BLANK, length - 1)]).toEqual([proof, undefined]);
});

it("has no step to spare, and the reference misses none", () => {
  const proof = prove(CAFE, BLANK) ?? [];
  expect(replay(CAFE, BLANK, proof)).toBe(true);
  for (const index of proof.keys()) expect(() => replay(CAFE, BLANK, proof.toSpliced(index, 1))).toThrow();
});

it("is refused by the reference when a sentence leaves out its reason", () => {
  const proof = prove(CAFE, BLANK) ?? [];
  const reasoned = proof.filter(({ text }) => text.includes(", since"));
  expect(reasoned.length).toBeGreaterThan(3);
  for (const step of reasoned) {
    const bare = { ...step, text: step.text.replace(/, since.*/, ".") };
    expect(() => replay(CAFE, BLANK, proof.with(proof.indexOf(step), bare)), step.text).toThrow();
  }
});

it("makes no move that falsifies a clue which was applied before its values were placed", () => {
  const problem =
    " || n: 1, 2 | name: Ada, Dev | pet: cat, dog || 1. a {B1=C1} | 2. b {B1=A1} | 3. c {C1=A2}";
  const state = "1, _, _; 2, _, _ | 1";
  expect(replay(problem, state, prove(problem, state))).toBe(false);
});

it("tells apart two values of one name, in moves that make a trace", () => {
  const problem = " || n: 1, 2 | coat: red, blue | hat: red, blue || 1. a {B1=A1} | 2. b {B1=C2}";
  const moves = prove(problem, "1, _, _; 2, _, _ |")?.flatMap(({ move }) => move ?? []) ?? [];
  expect(moves.toSorted()).toEqual(["blue (hat) = 1", "blue = 2", "red (hat) = 2", "red = 1"]);
  expect(verify({ kind: "grid", problem, task: "trace", completion: moves.join("\n") }).reason).toBe("ok");
});
