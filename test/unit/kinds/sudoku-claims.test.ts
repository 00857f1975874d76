import { describe, expect, it } from "vitest";
import { claims } from "../../../src/kinds/sudoku/claims/index.js";
import { Sudoku } from "../../../src/kinds/sudoku/puzzle.js";

/** Its solution is 1234, 3412, 2143, 4321. */
const SMALL = "1..4" + ".4.." + "...3" + ".3..";
const LARGE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

function statements(text: string, problem = SMALL) {
  const puzzle = new Sudoku(problem);
  return [...claims.read(text, puzzle, puzzle.start)];
}

/** Each claim as its facts, such as "12=2" for row 1, column 2. A trial ends in "?", and a condition in "??". */
function read(text: string, problem = SMALL): string[] {
  const side = Math.sqrt(problem.length);
  return statements(text, problem).map(({ facts, assumed, until }) => {
    const said = facts.map(
      ({ place, value, isDenied }) =>
        `${Math.floor(place / side) + 1}${(place % side) + 1}${isDenied ? "≠" : "="}${value}`,
    );
    return said.join(" ") + (assumed ? "?" : "") + (until === undefined ? "" : "?");
  });
}

describe("claims about a Sudoku", () => {
  it.each([
    "r1c2 = 2",
    "So R1C2=2.",
    "**r1c2** must be **2** because 3 would conflict.",
    "$r_{1}c_{2} = 2$",
    "Cell (1,2) is 2.",
    "cell(1, 2) → 2",
    "- Row 1, Column 2: Must be 2 (the only digit left)",
    "row1 col2 has to be 2",
    "Column 2, row 1 is a 2.",
    'The first row\'s second column must be "2".',
    "The second cell of the top row is 2.",
    "grid[0][1] = 2",
    "Place 2 in r1c2.",
    "Put a 2 at (1, 2), then go on.",
    "Set r1c2 to 2.",
    "So 2 must go in row 1, column 2.",
    "Row 1 must have 2 in the second column.",
    "The only place for 2 in row 1 is column 2.",
    "The only possible place for 2 in row 1 is r1c2.",
    "Row 1: missing 2 and 3.\n- Position 2 must be 2.",
    "For the first row:\n- Second column: Must be 2",
    "Cell (1,2): Row 1 has 1, 4. Column 2 has 4, 3. So it must be 2.",
    "(1,2): the row lacks 2, 3. Must be 2.",
    "The only candidate for (1,2) is 2.",
    "Look at cell (1,2). The only possible number is 2.",
    "Since column 2 does not allow 3, r1c2 = 2.",
    "It could be 2 or 3, but 3 is in the column, so r1c2 = 2.",
    "If it were 3, that would be a contradiction, so r1c2 = 2.",
  ])("reads a placement in %j", (text) => {
    expect(read(text)).toEqual(["12=2"]);
  });

  it.each<[string, string[]]>([
    ["r1c2 cannot be 3 or 4.", ["12≠3 12≠4"]],
    ["$r1c2 \\neq 3$", ["12≠3"]],
    ["3 can't go in (1,2), as that would conflict with column 2.", ["12≠3"]],
    ["We cannot place 3 in r1c2.", ["12≠3"]],
    ["r1c2 = 2, r1c3 = 3 and r2c1 = 3", ["12=2", "13=3", "21=3"]],
    ["Row 1 must have 2 in column 2 and 3 in column 3.", ["12=2", "13=3"]],
    ["Row 2: 3 4 1 2", ["21=3 23=1 24=2"]],
    ["The last row becomes [4, 3, _, 1].", ["41=4 44=1"]],
    ["Column 1: 1, 3, 2, 4 ✓", ["21=3 31=2 41=4"]],
    ["We see that r1c2 cannot be 3, so it must be 2.", ["12≠3", "12=2"]],
    ["r1c1 = 2", ["11=2"]],
    ["Let's try r1c2 = 3.", ["12=3?"]],
    ["Case 1: r1c2 = 3", ["12=3?"]],
    ["Row 2: 3 4 2 1 (a guess)", ["21=3 23=2 24=1?"]],
    [
      "If r1c2 = 3, then r1c3 = 2. Column 3 then needs 1, so r2c3 = 1.\nr2c1 = 3",
      ["12=3??", "13=2??", "23=1??", "21=3"],
    ],
    ["If r1c2 = 3, column 2 has 3 twice. So r1c2 = 2.", ["12=3??", "12=2"]],
    ["Try r1c2 = 3, but that is invalid.", ["12=3??"]],
    ["Since r1c2 is either 2 or 4, and either 2 or 3:\n- r1c2 = 2", ["12=2"]],
    ["Let me try again: r1c2 = 2", ["12=2"]],
    ["Try r1c2 = 3:\nr1c3 = 2\nr2c3 = 1\n\nr2c1 = 3", ["12=3?", "13=2?", "23=1?", "21=3"]],
    ["Try r1c2 = 3:\nColumn 2 has 3 twice.\nr1c2 = 2", ["12=3?", "12=2"]],
    ["Let me try to solve it:\nThe top comes first.\nr1c2 = 3", ["12=3"]],
    ["r1c2 might be 3, then r1c3 = 2.", ["13=2?"]],
    ["Take the second option: r1c2 = 3", ["12=3?"]],
    [
      "If r1c2 = 3, then r1c3 = 2.\n\nr1c3 = 2\nr2c1 = 3\nr1c2 = 3",
      ["12=3??", "13=2??", "13=2?", "21=3", "12=3"],
    ],
    ["If r1c2 = 3, then r1c3 = 2.\n\nLet us check: r2c3 = 1", ["12=3??", "13=2??", "23=1?"]],
    ["Let us check: r2c3 = 1", ["23=1"]],
    ["If r1c2 = 3, the row is fine.\n\nr1c2 must be 3.", ["12=3??", "12=3"]],
    ["If r1c2 = 3, we get a conflict.\n\nr1c2 = 3", ["12=3??", "12=3"]],
  ])("reads %j", (text, expected) => {
    expect(read(text)).toEqual(expected);
  });

  it.each([
    "r1c1 = 1, and (2,2) is 4.",
    "Row 1: 1 _ _ 4",
    "The puzzle:\n1 _ _ 4\n_ 4 _ _\n_ _ _ 3\n_ 3 _ _",
    "r1c2 must be 2 or 3.",
    "r1c2: 2, 3",
    "r1c2 = 2/3",
    "r1c2 = {2,3}",
    "r1c2 could be 2.",
    "Maybe r1c2 is 2.",
    "Is r1c2 = 2?",
    "Let me check if r1c2 is 2.",
    "Either r1c2 = 2 or r1c3 = 2.",
    "r1c2 = 2 or r1c3 = 2",
    "One of r1c2 and r1c3 is 2.",
    "r1c2 and r1c3 must be 2 and 3.",
    "r1c2 = 3 is wrong.",
    "r1c2 = 3, but column 2 has a 3.",
    "It is not true that r1c2 = 3.",
    "r1c2 has 2 candidates.",
    "Candidates for r1c2: 2",
    "Box (1,2) has 4.",
    "Row 3 is missing 1, 2, 4",
    "Row 3 needs 4, 2, 1, 3",
    "Row 3: 1, 2, 3, 4",
    "Missing digits in row 3: 2, 1, 4, 3",
    "For row 1, column 2 has 3, so look elsewhere.",
    "Row 1: missing 2, 3\n- Column 2 has 3\n- Column 3: 2",
    "Row 1: missing 2, 3. Column 3 lacks 1, so position 2 must be 1.",
    "r1c2 is open, and its neighbour's second column must be 4.",
    "The first row of the box is 3 1 2 4.",
    "r7c1 = 2",
    "Columns:\n1 _ _ _\n2 4 _ 3\n_ _ _ _\n4 _ 3 _",
    "1 2 3 4\n3 4 1 2\n2 1 4 3",
    "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 1 2 is wrong",
  ])("finds no claim in %j", (text) => {
    expect(read(text)).toEqual([]);
  });

  it.each([
    "```\n1 2 _ 4\n_ 4 _ _\n_ _ _ 3\n4 3 _ _\n```",
    "1 2 | . 4\n. 4 | . .\n----+----\n. . | . 3\n4 3 | . .",
    "1 2 - 4\n- 4 - -\n- - - 3\n4 3 - -",
    "Now the grid is [[1,2,0,4],[0,4,0,0],[0,0,0,3],[4,3,0,0]], so go on.",
    '{"state": [\n  [1, 2, null, 4],\n  [null, 4, null, null],\n  [null, null, null, 3],\n  [4, 3, null, null]\n]}',
    "|    | C1 | C2 | C3 | C4 |\n|---|---|---|---|---|\n| R1 | 1 | **2** |  | 4 |\n| R2 |  | 4 |  |  |\n| R3 |  |  |  | 3 |\n| R4 | 4 | 3 |  |  |",
    "\\[\\begin{array}{|c|c|c|c|}\\hline 1 & 2 & \\_ & 4 \\\\ \\hline\n\\_ & 4 & \\_ & \\_ \\\\\n\\_ & \\_ & \\_ & 3 \\\\\n4 & 3 & \\_ & \\_ \\end{array}\\]",
    "Row 0: 1 2 _ 4\nRow 1: _ 4 _ _\nRow 2: _ _ _ 3\nRow 3: 4 3 _ _",
    "Row 1: 1, 2, _, 4\n\nRow 2: _, 4, _, _\n\nRow 3: _, _, _, 3\n\nRow 4: 4, 3, _, _",
    "The grid: 12.4.4.....343..",
  ])("reads a whole grid in %j", (text) => {
    expect(read(text)).toEqual(["12=2 41=4"]);
    expect(statements(text)[0]).toMatchObject({ type: "state", isWhole: true });
  });

  it("takes a digit that is copied to the wrong cell as a claim", () => {
    expect(read("Given:\n1 _ _ 4\n_ _ 4 _\n_ _ _ 3\n_ 3 _ _")).toEqual(["23=4"]);
  });

  it("takes a grid that repeats an open condition as a trial, unless it is full", () => {
    const assumed = (grid: string) =>
      statements(`If r1c2 = 3, the row is fine.\n\nGo on.\n\n${grid}`)[1].assumed;
    expect(assumed("1 3 2 4\n_ 4 _ _\n_ _ _ 3\n_ 3 _ _")).toBe(true);
    expect(assumed("1 3 2 4\n3 4 1 2\n2 1 4 3\n4 3 2 1")).toBe(false);
  });

  it("leaves the number of a list's item out of a grid", () => {
    expect(statements("2. 1 2 3 4\n_ 4 _ _\n_ _ _ 3\n_ 3 _ _")[0].start).toBe(3);
  });

  it("takes a grid that a trial leads up to as part of the trial", () => {
    expect(read("Try r1c2 = 3:\n1 3 _ 4\n_ 4 _ _\n_ _ _ 3\n_ 3 _ _")).toEqual(["12=3?", "12=3?"]);
  });

  it("reads a board of six", () => {
    expect(read("The last row is 6 _ _ _ _ 2, and r2c5 = 6.", `1${".".repeat(35)}`)).toEqual([
      "61=6 66=2",
      "25=6",
    ]);
  });

  it.each<[string, string, string[]]>([
    ["from 0, by an index of 0", "(0,2) = 4. (4,4) = 5.", ["13=4", "55=5"]],
    [
      "from 0, by the givens that it quotes",
      "(1,3) is 1, (1,4) is 9 and (2,1) is 9. So (4,4) = 5.",
      ["55=5"],
    ],
    [
      "from 0, by the cells that it calls empty",
      "Using 0-indexed cells, (2,2) is 8 and (1,1) is empty. So (4,4) = 5.",
      ["55=5"],
    ],
    ["column first", "(2,1) is 3, (5,1) is 7, (4,2) is 1 and (1,4) is 8. So (3,1) = 4.", ["13=4"]],
    ["from 1 in an index", "grid[9][1] = 3", ["91=3"]],
    ["each notation apart", "(0,2) = 4 and r9c1 = 3", ["13=4", "91=3"]],
    ["both ways", "(0,2) = 4 and (9,1) = 3", []],
    ["in a way that it does not show", "Row 0 is hard. (5,5) = 5", []],
  ])("follows a reply that counts %s", (_, text, expected) => {
    expect(read(text, LARGE)).toEqual(expected);
  });

  it("gives offsets into the text with its markup", () => {
    const text = "**Step 1.** If $r1c2 = 3$, stop.\nDone.";
    const [{ start, end, until }] = statements(text);
    expect([text.slice(start, end), text.slice(0, until)]).toEqual(["r1c2 = 3", text.split("\n")[0]]);
  });
});
