import { describe, expect, it } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";

const scratch = useScratch();
const HAND = { kind: "game24", problem: "1 2 3 4" };
const RIGHT = "Solution: 1*2*3*4";

describe("options", () => {
  it("has them as flags, and goes on past a bad row", () => {
    const rows = [
      { ...HAND, id: 'a "b"', completion: "</think>1*2*3*4" },
      { ...HAND, problem: "1", completion: RIGHT },
      { ...HAND, completions: [RIGHT, `é</think>${RIGHT}`] },
      { ...HAND, task: "transition", completion: "</think>Next state: (1 - 4), 2, 3" },
    ];
    const input = rows.map((row) => JSON.stringify(row)).join("\n");
    const { status, stdout } = scratch.run("verify --thinking --strict --require-progress", input);
    expect(status).toBe(1);
    expect(rowsOf(stdout)).toMatchObject([
      { line: 1, id: 'a "b"', correct: true, reward: 0, well_formed: false },
      { line: 2, error: expect.stringMatching(/^problem: /) },
      { line: 3, sample: 0, reason: "truncated" },
      { line: 3, sample: 1, reward: 1 },
      { line: 4, reason: "dead_end" },
    ]);
  });
});
