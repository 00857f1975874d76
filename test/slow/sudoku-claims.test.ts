/** Claims in real replies about Sudoku, against a plain reader and solver that share nothing with the product. */
import { expect, it } from "vitest";
import { annotate } from "../../dist/index.js";
import type { Claim } from "../../src/types.js";
import { digits, isPossible, isValid, type Picked, pick } from "../reference/sudoku-lines.js";
import { describeShared, readShared } from "../support/shared.js";

interface Reply {
  kind: string;
  problem: string;
  completion: string;
}

function replies(): Reply[] {
  const lines = readShared("data/reasoning/reasoning_gym.jsonl").trim().split("\n");
  return lines.map((line): Reply => JSON.parse(line)).filter(({ kind }) => kind === "sudoku");
}

function isAt(claim: Claim, picked: Picked): boolean {
  return claim.type === picked.type && claim.start >= picked.start && claim.end <= picked.end;
}

function share(outcomes: readonly boolean[], atLeast: number): number {
  expect(outcomes.length).toBeGreaterThanOrEqual(atLeast);
  return outcomes.filter(Boolean).length / outcomes.length;
}

describeShared("claims in real replies about Sudoku", () => {
  it.each(["placement", "state"])("reads and labels what is plainly one %s", (type) => {
    const found: boolean[] = [];
    const agreed: boolean[] = [];
    for (const reply of replies()) {
      const givens = digits(reply.problem);
      const { claims } = annotate(reply);
      for (const picked of pick(reply.completion, givens).filter((one) => one.type === type)) {
        const claim = claims.find((one) => isAt(one, picked));
        found.push(claim !== undefined);
        if (!claim) continue;
        // A placement may also clash with other claims, which the plain reader does not follow.
        const valid = isValid(picked.cells, givens);
        const isValidRight = claim.valid === valid || (valid && type === "placement");
        agreed.push(isValidRight && claim.possible === isPossible(picked.cells, givens));
      }
    }
    expect(share(found, 100)).toBeGreaterThanOrEqual(0.98);
    expect(share(agreed, 100)).toBeGreaterThanOrEqual(0.995);
  });

  it("finds a changed digit in a right reply at its place", () => {
    const found: boolean[] = [];
    for (const reply of replies()) {
      const { correct, first_error, claims } = annotate(reply);
      if (!correct || first_error !== null) continue;
      const givens = digits(reply.problem);
      const characters = [...reply.completion];
      for (const picked of pick(reply.completion, givens)) {
        if (picked.type !== "placement" || claims.find((one) => isAt(one, picked))?.assumed) continue;
        const digit = (Number(characters[picked.digitAt]) % Math.sqrt(givens.length)) + 1;
        const cells = picked.cells.map((held, cell) => (held === givens[cell] ? held : digit));
        if (isPossible(cells, givens)) continue;
        const changed = annotate({
          ...reply,
          completion: characters.with(picked.digitAt, String(digit)).join(""),
        });
        found.push(changed.first_error !== null && isAt(changed.claims[changed.first_error - 1], picked));
      }
    }
    expect(share(found, 50)).toBeGreaterThanOrEqual(0.98);
  });

  it("finds a claim before the last answer of most replies", () => {
    const covered = replies().flatMap((reply) => {
      const { claims } = annotate(reply);
      const tag = reply.completion.lastIndexOf("<answer>");
      // Without a tag, the last claim is taken to be the answer.
      if (tag < 0) return claims.length > 1;
      const before = reply.completion.slice(0, tag);
      return before.trim() === "" ? [] : claims.some(({ end }) => end <= [...before].length);
    });
    expect(share(covered, 250)).toBeGreaterThanOrEqual(0.8);
  });
});
