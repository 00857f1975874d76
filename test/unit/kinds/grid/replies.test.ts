/** Replies about grids as models write them. */
import { describe, expect, it } from "vitest";
import { step, verify } from "../../../../dist/index.js";
import { CAFE, CAFE_LIST } from "../../../support/grids.js";

const cafe = { kind: "grid", problem: CAFE } as const;
const HEADER = '["bill in dollars", "name", "drink"]';
const MARKDOWN = `
| Bill ($) | Name | Drink |
|---:|:---|:---|
| $4.50 | Dev | Milk |
| $5.00 | Ada | Tea |
| $5.50 | Mary Ann | Iced Tea |`;
const LINES = "\n4.5, Dev, milk\n5, Ada, tea\n5.5, Mary Ann, iced tea";
const COLUMNS = "\nBills: 4.5, 5, 5.5\nNames: Dev, Ada, Mary Ann\nDrinks: milk, tea, iced tea";
const SENTENCES =
  "\nDev paid $4.50 and drank milk.\nAda paid $5 and drank tea.\nMary Ann paid $5.50 and drank iced tea.";

const RIGHT = [
  CAFE_LIST,
  MARKDOWN,
  LINES,
  COLUMNS,
  SENTENCES,
  LINES.replaceAll("\n", "\n\n"),
  "Ada: 5 dollars, tea; Mary Ann: 5.5 dollars, iced tea; Dev: 4.5 dollars, milk",
  "\n1. **Dev** – $4.50 – milk\n2. **Ada** – $5.00 – tea\n3. **Mary Ann** – $5.50 – iced tea",
  "\nRow 1: 4.5 | Dev | milk\nRow 2: 5 | Ada | tea\nRow 3: 5.5 | Mary Ann | iced tea",
  "\nGuest 1:\n- Name: Dev\n- Bill: $4.50\n- Drink: milk\n\nGuest 2:\n- Name: Ada\n- Bill: $5\n- Drink: tea\n\nGuest 3:\n- Name: Mary Ann\n- Bill: $5.50\n- Drink: iced tea",
  "[(4.5, 'Dev', 'milk'), (5.0, 'Ada', 'tea'), (5.5, 'Mary Ann', 'iced tea')]",
  '{"Dev": {"paid": 4.5, "had": "milk"}, "Ada": {"paid": 5, "had": "tea"}, "Mary Ann": {"paid": 5.5, "had": "iced tea"}}',
  '{"name": ["Ada", "Dev", "Mary Ann"], "bill": [5, 4.5, 5.5], "drink": ["tea", "milk", "iced tea"]}',
  "\n+-----+-----+\n| 4.5 | Dev | milk |\n+-----+-----+\n| 5 | Ada | tea |\n+-----+-----+\n| 5.5 | Mary Ann | iced tea |\n+-----+-----+",
];

const reward = (completion: string, row: object = cafe) => verify({ ...row, completion }).reward;

describe("a grid's solution", () => {
  it.each(RIGHT)("is read from %j, with prose around it", (answer) => {
    const working = "By clue 2, Dev drank milk. Ada is not the one who paid $4.50, so she paid $5 or $5.50.";
    for (const completion of [
      `Solution: ${answer}`,
      `${working}\n\nSolution: ${answer}\n\nAda paid more than Dev, and did not drink iced tea.`,
      `**Solution:** ${answer}\nCheck: Dev drank milk, not tea, and Mary Ann paid more than Ada.`,
      `${working}\n\n${answer}`,
      `<answer>Here is the table that I found for Ada and the others:\n\n${answer}</answer>`,
    ])
      expect(reward(completion), completion).toBe(1);
  });

  it.each(RIGHT)("earns nothing when %j is spoiled", (answer) => {
    const swap = (a: string, b: string) =>
      answer.replace(new RegExp(`${a}|${b}`, "gi"), (name) =>
        name.toLowerCase() === a.toLowerCase() ? b : a,
      );
    const wrong = swap("Ada", "Dev");
    const doubted = ["Dev", "Ada", "Mary Ann", "milk", "iced tea"].flatMap((value) => {
      const other = /^[A-Z]/.test(value) ? (value === "Ada" ? "Dev" : "Ada") : "tea";
      const forms = [
        "$& or @",
        "@ or $&",
        "$&/@",
        "@/$&",
        "$&, @",
        "$& (or maybe @)",
        "not $&",
        "$&?",
        "Bob",
      ];
      return forms.map((form) => answer.replace(new RegExp(value, "i"), form.replace("@", other)));
    });
    for (const text of [wrong, ...doubted, `${answer}\nor\n${wrong}`, `${wrong}\n\nor\n\n${answer}`])
      for (const completion of [`Solution: ${text}`, `<answer>${text}</answer>`, text])
        expect.soft(reward(completion), completion).toBe(0);
  });

  it.each([
    `${LINES}\n5, Dev, tea`,
    `\n4.5, Ada, milk${LINES}`,
    `${LINES}\n5, Dev, tea`.replaceAll("\n", "\n\n"),
    `${MARKDOWN}\n| $5.00 | Dev | Tea |`,
    `${COLUMNS}\nNames: Ada, Dev, Mary Ann`,
    CAFE_LIST.replace("]]", '], [5, "Dev", "tea"]]'),
    `${CAFE_LIST}, or with Ada and Dev swapped`,
    "\n4.5, Dev\nmilk, 5, Ada, tea\n5.5, Mary Ann, iced tea",
    "\n4.5, Dev, milk\n5, Ada, tea",
    LINES.replace("5, Ada", "15, Ada"),
    LINES.replace("5.5", "5.55"),
  ])("earns nothing from %j", (answer) => {
    for (const completion of [`Solution: ${answer}`, `<answer>${answer}</answer>`, answer])
      expect(reward(completion), completion).toBe(0);
  });

  it("tells numbers of rows and clues from values", () => {
    const problem = "|| floor: 1, 2, 3 | name: Ada, Dev, Eve || 1. a {B1=A3} | 2. b {B2=A1}";
    for (const answer of [
      "1. Ada: floor 3\n2. Dev: floor 1\n3. Eve: floor 2",
      "1. Dev\n2. Eve\n3. Ada",
      "| # | Floor | Name |\n|-|-|-|\n| 1 | 3 | Ada |\n| 2 | 2 | Eve |\n| 3 | 1 | Dev |",
      "| 1 | Dev |\n| 2 | Eve |\n| 3 | Ada |",
      "1, Dev; 2, Eve; 3, Ada | 1 2",
    ])
      expect(reward(`Solution:\n${answer}`, { kind: "grid", problem }), answer).toBe(1);
  });

  it("reads thousands, and categories that share their values", () => {
    const metres = { kind: "grid", problem: "|| metres: 2400, 2650 | lane: 100, 200 || 1. a {B1=A2}" };
    for (const answer of ["2,400 m: lane 200; 2,650 m: lane 100", "[[2400,200],[2650,100]]"])
      expect(reward(`Solution: ${answer}`, metres), answer).toBe(1);
    const shared = {
      kind: "grid",
      problem: "|| day: Mon, Tue | host: Ada, Dev | cook: Ada, Dev || 1. a {B1=A1; C2=A1}",
    };
    const answers = ["Mon, Ada, Dev; Tue, Dev, Ada", "Mon, Dev, Ada; Tue, Ada, Dev"];
    expect(answers.map((answer) => reward(`Solution: ${answer}`, shared))).toEqual([1, 0]);
    expect(
      reward("Ada = Mon\nDev = Tue", {
        kind: "grid",
        task: "trace",
        problem: "|| day: Mon, Tue | host: Ada, Dev ||",
      }),
    ).toBe(1);
  });
});

describe("a grid's next state", () => {
  const start = "4.5, _, _; 5, _, _; 5.5, _, _ |";
  const row = {
    ...cafe,
    task: "transition",
    state: "4.5, Dev, _; 5, Ada, _; 5.5, _, _ | 1",
    parent: start,
    dead_child: "4.5, Dev, tea; 5, Ada, _; 5.5, Mary Ann, _ | 1 3",
  };
  const table = (...cells: string[]) =>
    `[${HEADER}, [4.5, "Dev", "${cells[0]}"], [5, "Ada", "${cells[1]}"], [5.5, "${cells[2]}", "${cells[3]}"]]`;
  const milk = table("milk", "", "", "");
  const reason = (answer: string, given: object = row) =>
    verify({ ...given, completion: `Next state: ${answer}` }).reason;

  it.each([
    [milk, "ok"],
    [`${milk}\nApplied clues: [1, 2]`, "ok"],
    [`${milk}\nApplied clue: 2`, "ok"],
    [`${milk}, clues applied: 1 and 2.`, "ok"],
    [`${milk}\nApplied clues: [1]`, "ok"],
    [`${milk} by clue 2, which leaves Mary Ann for later`, "ok"],
    [`${milk}\nClue 3 comes next, with Mary Ann and tea.`, "ok"],
    [
      "\n| bill | name | drink |\n|-|-|-|\n| 5.5 | - | ? |\n| 5 | Ada | (empty) |\n| 4.5 | Dev | milk |",
      "ok",
    ],
    ["\n_, 5.5, _\nDev, 4.5, milk\nAda, 5, _", "ok"],
    [table("milk", "", "Mary Ann", ""), "ok"],
    [table("", "", "", ""), "invalid_move"],
    [`${table("", "", "", "")}\nApplied clues: [1, 2]`, "invalid_move"],
    [`${table("", "milk", "", "")}\nApplied clues: [1, 2]`, "invalid_move"],
    [`${milk}\nApplied clues: [1, 9]`, "invalid_move"],
    [`${milk}\nApplied clues: []`, "invalid_move"],
    [`${milk}\nApplied clues: [1, 2, 4]`, "multiple_moves"],
    [table("milk", "tea", "Mary Ann", "iced tea"), "multiple_moves"],
    [table("tea", "", "Mary Ann", ""), "unsolvable_child"],
    [table("milk", "beer", "", ""), "unparsable"],
    [table("milk", "", "", "beer"), "unparsable"],
    [`${milk}\nApplied clues: [1, 2] or [1, 3]`, "unparsable"],
    [`${milk} or ${table("", "tea", "", "")}`, "unparsable"],
    ['[[4.5, "Dev", "milk"], [5, "Ada", ""]]', "incomplete"],
  ])("%j is %s", (answer, expected) => {
    expect(reason(answer)).toBe(expected);
  });

  it("is still the dead child with a last value added", () => {
    const dead = { ...row, dead_child: "4.5, Dev, iced tea; 5, Ada, _; 5.5, _, _ | 1 4" };
    expect(reason(`${table("iced tea", "", "Mary Ann", "")} Applied clues: [1, 4]`, dead)).toBe(
      "unsolvable_child",
    );
  });

  it("follows from the state, although its parent has the same table", () => {
    const parent = "4.5, Dev, _; 5, Ada, _; 5.5, _, iced tea | 1";
    const given = { ...cafe, task: "transition", parent, state: `${parent} 4` };
    expect(reason(table("", "tea", "", "iced tea"), given)).toBe("ok");
  });

  it("is the parent from a dead end, whatever clue a remark names", () => {
    const dead = {
      ...cafe,
      task: "transition",
      state: "4.5, _, _; 5, Dev, _; 5.5, Ada, _ | 1",
      parent: start,
    };
    const blank = `[${HEADER}, [4.5, "", ""], [5, "", ""], [5.5, "", ""]]`;
    for (const answer of [blank, `${blank}\nApplied clues: none`, `${blank}\nClue 3 cannot be met.`, start])
      expect(reason(answer, dead), answer).toBe("ok");
    expect(reason(`${blank}\nApplied clues: [1]`, dead)).toBe("backtracking_failure");
    expect(reason(table("", "", "", ""), dead)).toBe("sibling");
  });
});

describe("a grid's move", () => {
  it.each([
    "clue 1: Ada = 5, Dev = 4.5",
    "Clue #1: dev=$4.50; ada=$5.00.",
    "clue 1: Ada = 5 dollars and Dev = 4.5 dollars (she paid more)",
    "Using clue 1 (Ada paid more than Dev): Ada -> 5, Dev -> 4.5",
    "Step 1: clue 1 - 5: Ada, 4.5: Dev",
    "Ada paid more than Dev.\nMove: `clue 1: Ada = 5, Dev = 4.5`",
  ])("is read from %j", (move) => {
    expect(step(cafe, move).row.state).toBe("4.5, Dev, _; 5, Ada, _; 5.5, _, _ | 1");
  });

  it.each([
    ["Mary Ann = 5.5", "ok"],
    ["clue 1:", "invalid_move"],
    ["clue 1: Ada = 5", "invalid_move"],
    ["clue 1: Ada = 5, Dev = 7", "invalid_move"],
    ["clue 1: Ada = 5, Dev = 5", "invalid_move"],
    ["clue 1: Ada = 5, Dev = 4.5, Bob = 5.5", "invalid_move"],
    ["clue 9: Ada = 5, Dev = 4.5", "invalid_move"],
    ["Ada = 5, Bob = 4.5", "invalid_move"],
    ["clue 1: Ada = 4.5, Dev = 5", "rule_broken"],
    ["clue 1: Ada = 5, Dev = 4.5, Mary Ann = 5.5", "ok"],
    ["clue 1: Ada = 5, Dev = 4.5, tea = 5", "multiple_moves"],
    ["Ada = 5, Dev = 4.5", "multiple_moves"],
    ["Ada = 5 or 5.5", "unparsable"],
    ["Ada = 4.5 would clash", "unparsable"],
    ["Clue 1: Ada paid more than Dev.", "unparsable"],
    ["Dev = milk", "unparsable"],
  ])("%j is %s", (move, reason) => {
    expect(step(cafe, move).reason).toBe(reason);
  });

  it("may leave out values only of a clue that is settled, or one of a long list", () => {
    const problem =
      "|| n: 1, 2, 3, 4 | x: p, q, r, s | y: t, u, v, w || 1. a {B1=A1 or B2=A1} | 2. b {B1!=C1; B1!=A1; C1!=C2; C2!=A1}";
    const isLegal = (move: string, state?: string) => step({ kind: "grid", problem, state }, move).legal;
    expect(["clue 1: p = 1", "clue 1: p = 2"].map((move) => isLegal(move))).toEqual([true, false]);
    expect(["clue 2: p = 2, t = 3", "clue 2: p = 2"].map((move) => isLegal(move))).toEqual([true, false]);
    // The last value of a category is none of the clue's.
    const state = "1, q, _; 2, p, _; 3, r, t; 4, _, _ |";
    expect(["clue 2: s = 4", "clue 2:", "clue 2: u = 4"].map((move) => isLegal(move, state))).toEqual([
      false,
      false,
      true,
    ]);
  });
});
