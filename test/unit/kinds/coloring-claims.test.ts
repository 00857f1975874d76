import { describe, expect, it } from "vitest";
import { claims } from "../../../src/kinds/coloring/claims/index.js";
import { parseGraph } from "../../../src/kinds/coloring/graph.js";
import { Coloring } from "../../../src/kinds/coloring/puzzle.js";

const puzzle = new Coloring(parseGraph("n=6 k=3 0-1 0-4 1-2 2-3 3-4", undefined));

function read(text: string, start = puzzle.start) {
  return [...claims.read(text, puzzle, start)];
}

/** `3=2` is a placement, `3!2` an exclusion and `[...]` a state. `?` marks a trial, and `*` what leaves nothing standing. */
function summary(text: string, start = puzzle.start): string {
  return read(text, start)
    .map(({ type, facts, assumed, isWhole }) => {
      const said = facts
        .map(({ place, value, isDenied }) => `${place}${isDenied ? "!" : "="}${value}`)
        .join();
      return `${assumed ? "?" : ""}${isWhole ? "*" : ""}${type === "state" ? `[${said}]` : said}`;
    })
    .join(" ");
}

const WHOLE = "*[0=1,1=2,2=1,3=2,4=3,5=1]";

const CASES: Record<string, [text: string, claims: string][]> = {
  placements: [
    ["Vertex 3: assign colour 1", "3=1"],
    ["assign color 2 to vertex 5", "5=2"],
    ["v3 = 2", "3=2"],
    ["We could try this:\n- Vertex 0: color 1\n- Vertex 1: color 2\nSo v3 = 2", "?0=1 ?1=2 3=2"],
    ["Let's try a greedy order:\n- Vertex 0: color 1\n- Vertex 1: color 2", "0=1 1=2"],
    ["$c(v_{3}) = 2$ and color[4] = 1", "3=2 4=1"],
    ["The colour of vertex 4 is 2.", "4=2"],
    ["- **Vertex 4** (connected to 0): color 2", "4=2"],
    ["Vertices 2, 4, and 5 can all be colored with color 1.", "2=1,4=1,5=1"],
    ["Let's color 1 with 2 and 4 with 3.", "1=2 4=3"],
    ["Give colour 1 to vertex 0 and colour 2 to vertex 1.", "0=1 1=2"],
    ["Assign color 1 to 1, color 2 to 3.", "1=1 3=2"],
    ["Assign 2 to 5. Assign 4 to 3.", "5=2 4=3"],
    ["Okay, so 0 is 1, 1 is 2, and 2 gets 3.", "0=1 1=2 2=3"],
    ["Wait, change vertex 4 from color 1 to color 3.", "4=3"],
    ["Colors:\n0 -> 1\n1 -> 2\n2 -> 2", "0=1 1=2 2=2"],
    ["Color 1: 0, 2, 5\nColor 2: vertices 1 and 3", "0=1,2=1,5=1 1=2,3=2"],
    ["Edge (0,1): vertex 0 has color 1, vertex 1 has color 2 ✓", "0=1 1=2"],
    ["- 0 (color 1) - 4 (color 2): fine", "0=1 4=2"],
    ["Vertex 2: color 4", "2=4"],
  ],
  exclusions: [
    ["vertex 4 cannot be color 1", "4!1"],
    ["v4 ≠ 1", "4!1"],
    ["Vertex 3 can't be 1 or 2, so it must be 3.", "3!1,3!2 3=3"],
    ["We cannot use color 1 for vertex 4.", "4!1"],
    ["We cannot give color 1 to vertex 4 and color 2 to vertex 3.", "4!1"],
    ["Vertices 0 and 1 cannot both be color 1.", ""],
  ],
  "unnamed vertices": [
    ["Vertex 4 is connected to 0 (color 1) and 3. Let's assign it color 2.", "4=2"],
    ["Move to vertex 1, which touches vertex 0. Give it the next available color, which is 2.", "1=2"],
    ["Vertex 4: since 0 has color 1, use color 2", "0=1 4=2"],
    ["Vertex 4:\n- adjacent to 0\n- assign color 2", "4=2"],
    ["Vertex 4: Neighbors 0 (1), 3 (none). Available: {2, 3}. Choose 2.", "4=2"],
    ["Vertices 2 and 5 are free. Give them color 1.", "2=1,5=1"],
    ["Vertex 0 is connected to 1. Vertex 2 is connected to 3. Assign it color 1.", ""],
    ["Vertex 0 is connected to 1 and 4. Give them color 2.", ""],
    ["Vertex 0: color 1. Its neighbours must differ, so use color 2.", "0=1"],
    ["Vertex 0: color 1\nVertex 0 is connected to 4. Assign it color 2.", "0=1"],
    ["Vertex 5 is isolated. For the remaining vertices, use color 1.", ""],
    ["Vertex 5 is isolated. For the rest, let me think. Use color 1.", ""],
    ["Vertices 0 and 1 are joined, so use color 2.", ""],
    ["Vertex 5 has no edges.\nLet's use color 1 first.", ""],
    ["Vertex 4 is connected to vertex 0, which has color 1.", ""],
    ["Vertex 4 is adjacent to 0, and it has color 1.", ""],
    ["Vertex 4 is adjacent to 0 and 3. Let's start with 3.", ""],
    ["Vertex 4: used by neighbours: color 1", ""],
  ],
  moods: [
    ["Let's try color 1 for vertex 2.", "?2=1"],
    ["Suppose vertex 0 is 1, then vertex 1 must be 2.", "?0=1 ?1=2"],
    ["v3 = 2. A trial: this vertex can be 2 or 3, since next to it v4 has 1.", "?3=2"],
    ["v3 = 2. The only colour left: next to it v2 has 1, v0 has 2 and v4 has 3.", "3=2"],
    ["Vertex 4 can be color 2 or 3.", ""],
    ["Vertex 4 can be color 1, 2, or 3.", ""],
    ["Vertex 4: 2 (or 3)", ""],
    ["Vertex 4 could be color 2.", ""],
    ["Can vertex 4 be color 2? Vertex 3 is 1?", ""],
    ["Maybe, vertex 4 is color 2.", ""],
    ["Vertex 4 can be color 1 if 0 is not.", ""],
    ["Vertex 4: color 1 (conflict with 0)", ""],
    ["Vertex 4 can be color 1, but it is adjacent to 0, so use color 2.", "4=2"],
    ["Vertex 4: color 2 (no conflicts)", "4=2"],
    ["Vertex 4 gets color 1. Wait, that clashes. Vertex 4 gets color 2.", "4=1 4=2"],
    ["Assign 2 to 3.", ""],
    ["We can't have vertex 0 = 1, vertex 4 = 1.", ""],
    ["Case 1: vertex 0 is color 2.", "?0=2"],
  ],
  "other numbers": [
    ["0: 1, 4\n1: 0, 2\n5: 3", ""],
    ["0 -> 1\n1 -> 2\n2 -> 3", ""],
    ["Neighbours:\nVertex 5: 2", ""],
    ["0 is connected to 4", ""],
    ["Edges: [(0, 1), (0, 4)]. Vertices: [0, 1, 2, 3, 4, 5]. Colors: [1, 2, 3].", ""],
    ["Degrees:\n- Vertex 0: 2\n- Vertex 1 has 2", ""],
    ["The degrees are [2, 2, 2, 2, 2, 0], or {0: 2, 1: 2}.", ""],
    ["Vertex 0 has 2 neighbors.", ""],
    ["How many does each touch? Vertex 0 has 2, vertex 3 has 2.", ""],
    ["(0,1): 1 != 2\n(1,2): 2 = 2\n(2,3): colors 1,2", ""],
    ["Vertex 9: color 1", ""],
    ['Use a format like {"0": 1, "1": 2}.', ""],
    ["| Vertex | Degree |\n|---|---|\n| 0 | 2 |", ""],
  ],
  states: [
    ['{"0": 1, "1": 2, "2": 1, "3": 2, "4": 3, "5": 1}', WHOLE],
    ["Solution: [1, 2, 1, 2, 3, 1]", WHOLE],
    ["Solution: 1 2 1 2 3 1", WHOLE],
    ["So far: {0: 1, 5: 2}", "[0=1,5=2]"],
    ['```json\n{\n  "0": 1, // first\n  "1": null,\n  "2": 3\n}\n```', "[0=1,2=3]"],
    ["State: [1, 0, 0, 2, 0, 0]", "*[0=1,3=2]"],
    ["| Vertex | Neighbours | Colour |\n|--|--|--|\n| 0 | 1, 4 | 1 |\n| v1 | 0, 2 | 2 |", "[0=1,1=2]"],
    ["| Node | 0 | 1 |\n|--|--|--|\n| Color | 1 | 2 |", "[0=1,1=2]"],
    ["Let's try {0: 1, 5: 2}", "?[0=1,5=2]"],
    ['{"0": 1, "1": 1} does not work.', ""],
    ["- v0: 1\n- v1: 3\n- v2: 1\nAgain:\n- v0: 2\n- v1: 1\n- v2: 2", "0=1 1=3 2=1 *0=2 1=1 2=2"],
    ["- v0: 1\n- v1: 3\n- v2: 1\nIn short:\n- v0: 1\n- v1: 3\n- v2: 1", "0=1 1=3 2=1 0=1 1=3 2=1"],
  ],
  "other numberings": [
    ["Node 4 gets red, node 0 gets light blue, and 2 is Red.", "4=1 0=2 2=1"],
    ["Use color 1 (blue) and color 2 (red). Vertex 0 is red.", "0=2"],
    ["Let 1 = red, 2 = green, 3 = blue.\nVertex 0 is green.", "0=2"],
    ["Vertex 0: color 2. Vertex 1: red.", "0=2"],
    ["[red, green, red, green, blue, red]", WHOLE],
    ["Vertex 0: color 0\nVertex 1: color 1", "0=1 1=2"],
    ["Vertex 1: color 1\nVertex 6: color 2", "0=1 5=2"],
    ['Vertex 0: color 0\n{"0": 1, "1": 2, "2": 1, "3": 2, "4": 3, "5": 1}', `0=1 ${WHOLE}`],
  ],
};

describe("the claims of a graph colouring", () => {
  for (const [group, cases] of Object.entries(CASES))
    it.each(cases)(`${group}: %j`, (text, expected) => expect(summary(text)).toBe(expected));

  it("gives offsets into the text with its markup", () => {
    const text = "İ 🎨\n- **Vertex 3**: assign $\\text{colour } 1$ (free)";
    expect(read(text).map(({ start, end }) => text.slice(start, end))).toEqual([
      "Vertex 3**: assign $\\text{colour } 1",
    ]);
  });

  it("ends a condition with its sentence, and lets a trial stand", () => {
    const untils = read("If 0 is color 1, 4 is color 2. Try vertex 3 = 1.").map(({ until }) => until);
    expect(untils).toEqual([30, 30, undefined]);
  });

  it("passes over a row of numbers too long to be a colouring", () => {
    expect(summary(`State: ${"1 ".repeat(5e6)}x\nv3 = 2`)).toBe("3=2");
  });

  it("leaves out what restates the start, but not what contradicts it", () => {
    const text = "State: [1, 2, 0, 0, 0, 0]\nVertex 0 has color 1. Vertex 1 has color 3. Vertex 2 is red.";
    expect(summary(text, [1, 2, 0, 0, 0, 0])).toBe("1=3");
  });
});
