/** `verify` on the largest hands, and on replies of 10 MB. */
import { describe, expect, it } from "vitest";
import { verify } from "../../dist/index.js";
import { game24 } from "../reference/game24.js";
import { Random, range } from "../reference/random.js";

const HAND = { kind: "game24", problem: "1 2 3 4" };
const RIGHT = "Solution: 1*2*3*4";
const reasonOf = (row: object, options = {}) => verify({ ...HAND, ...row }, options).reason;

describe("limits", () => {
  it("judges hands of up to 32 numbers exactly, without a search", () => {
    const random = new Random("large hands");
    const judged: number[] = [];
    for (const count of range(31).map((index) => index + 2)) {
      const numbers = range(count).map(
        () => BigInt(random.int(-9, 99)) * 10n ** BigInt(random.pick([0, 0, 20])) + 1n,
      );
      const puzzle = game24.load(numbers.join(" "));
      const lines: string[] = [];
      let state = puzzle.start;
      while (lines.length < count - 1) {
        const move = random.pick(puzzle.moves(state).filter(({ key }) => key[0] !== "/"));
        lines.push(move.move);
        state = move.state;
      }
      const value = BigInt(/= (-?\d+)/.exec(lines[count - 2])?.[1] ?? "");
      if (`${value}`.length > 100) continue;
      judged.push(count);
      for (const [task, completion] of [
        ["solve", `Solution: ${puzzle.print(state)}`],
        ["trace", lines.join("\n")],
      ]) {
        const rewardFor = (target: bigint) =>
          verify({ kind: "game24", problem: `${numbers.join(" ")} = ${target}`, task, completion }).reward;
        expect([value, value + 1n].map(rewardFor), completion).toEqual([1, 0]);
      }
    }
    expect(judged).toContain(32);
  });

  it("finds an answer in deep brackets, and beside 10 MB of other text", () => {
    const filler = "Let me think about step 2 again.\n".repeat(300_000);
    const deep = `Solution: ${"(".repeat(50_000)}1*2*3*4${")".repeat(50_000)}`;
    for (const completion of [deep, filler + RIGHT, `${RIGHT}\n${filler}`])
      expect(reasonOf({ completion })).toBe("ok");
    expect(reasonOf({ task: "trace", completion: `${filler}1 * 2 = 2\n2 * 3 = 6\n6 * 4 = 24` })).toBe("ok");
  });
});
