import { describe, expect, it } from "vitest";
import { formatSpeeds } from "../../../dist/cli/bench/main.js";

describe("bench", () => {
  it("prints the kernel's speed apart from the pool's, to three digits", () => {
    const row = { kind: "sudoku", operation: "tree", unit: "nodes/s", kernel: 1_234_567, pool: 987 } as const;
    const table = formatSpeeds({ cpu: "Z80", cores: 1, node: "v20", threads: 3, results: [row] });
    expect(table.split("\n").slice(0, 4)).toEqual([
      "Z80, 1 core, Node v20",
      "",
      "kind    operation  unit     kernel, 1 thread  pool, 3 threads",
      "sudoku  tree       nodes/s         1,230,000              987",
    ]);
  });
});
