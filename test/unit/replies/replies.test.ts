/** Replies as models write them, each with the verdict of a fair reader. */
import { describe, expect, it } from "vitest";
import { verify } from "../../../dist/index.js";

const raw = String.raw;

/** `ok` is right and marked, `bare` right and unmarked, `zero` wrong for any reason. Others are reasons. */
function judges(name: string, row: object, replies: Record<string, string[]>): void {
  describe(name, () => {
    for (const [outcome, texts] of Object.entries(replies)) {
      const expected = {
        ok: { reward: 1, well_formed: true },
        bare: { reward: 1, well_formed: false },
        zero: { reward: 0 },
      }[outcome] ?? { reward: 0, reason: outcome };
      it.each(texts)(`${outcome}: %j`, (completion) => {
        expect(verify({ ...row, completion })).toMatchObject(expected);
      });
    }
  });
}

const E = "(10 - 4) * 5 - 6";
const TEX = raw`(10 - 4) \times 5 - 6`;
const WRONG = "4 + 5 + 6 + 10";

judges(
  "an expression",
  { kind: "game24", problem: "4 5 6 10" },
  {
    ok: [
      ...[
        "**Solution**:",
        "__Solution:__",
        "*Solution:*",
        "_Solution_:",
        "***Solution:***",
        "SOLUTION :",
      ].map((cue) => `${cue} ${E}`),
      ...["### Final Answer:\n\n", "> Answer: ", "✅ **Final answer:** ", "Solution：", "- Solution: "].map(
        (cue) => `${cue}${E}\n\nEvery number is used once.`,
      ),
      ...[
        " = 24 ✓",
        " = 24!",
        " = 24 🎉",
        " equals 24.",
        ", which is 24.",
        " (which equals 24)",
        " (= 24)",
        " = 24 (uses 4, 5, 6 and 10 once each)",
        " = 24 (6 * 5 = 30, 30 - 6 = 24)",
        " = 6 * 5 - 6 = 30 - 6 = 24",
        " = 24, since 10 - 4 = 6 and 6 * 5 = 30",
        " = 24 — all 4 numbers are used",
        " = 24 - all numbers are used",
        " == 24",
        " → 24",
        " = 24.0",
        " = **24**",
        "。",
        "  # 24",
        "<|im_end|>",
        "<｜end▁of▁sentence｜>",
        "\r\n\r\nDone.",
        "\n\nCheck: 6 * 5 = 30, and 30 - 6 = 24.",
        "\n\nLet me verify the solution:\n10 - 4 = 6\n6 * 5 = 30",
        "\n\n**Explanation of the solution:**\n1. 10 - 4 = 6",
        "\n\nHere is how I got this answer: first 10 - 4 = 6, then times 5.",
        "\n\nSteps of the solution:\n- 10 - 4 = 6\n- 6 * 5 = 30\n- 30 - 6 = 24",
        "\n\nI put it in <answer></answer> tags as asked.",
        raw` = \boxed{24}`,
        raw` = $\boxed{24}$`,
        raw` = \boxed{\mathbf{24}}`,
      ].map((after) => `Solution: ${E}${after}`),
      ...["**", "*", "_", "__", "`", '"', "'", "$", "$$"].map((sign) => `Solution: ${sign}${E}${sign}`),
      `**Solution: ${E} = 24**`,
      `Solution: 24 = ${E}`,
      `Solution: The expression is ${E}.`,
      `Solution: Using 4, 5, 6, 10 we get ${E} = 24`,
      `Solution: <${E}>`,
      `Solution: [${E}]`,
      `Solution: ["${E}"]`,
      `Solution:\n\`\`\`python\n${E}\n\`\`\``,
      `Solution:\n\`\`\`python\nresult = ${E}\n\`\`\`\nDone.`,
      `Solution:\n- ${E} = 24`,
      `Solution:\nOne expression that works is\n${E} = 24\nIt uses each number once.`,
      `{"reasoning": "try ${WRONG}", "answer": "${E}"}`,
      `{"answer": "${E}", "reasoning": "not ${WRONG}"}`,
      "Solution: (10-4)x5-6",
      "Solution: 5(10 − 4) − 6",
      "Solution: (10 – 4)·5 – 6",
      "Solution: [(10 - 4) * 5] - 6",
      "Solution: {(10 - 4) * 5} - 6",
      "Solution: （１０－４）＊５－６",
      "Solution: (10 ➖ 4) ✖️ 5 ➖ 6",
      "Solution: (10\u00a0-\u00a04)\u202f×\u202f5 - 6",
      "Solution: -6 + (10 - 4) * 5",
      "Solution: (10 minus 4) times 5 minus 6",
      "Solution: (10 - 4) &times; 5 - 6",
      raw`Solution: (10 - 4) \* 5 - 6`,
      raw`Solution: \( ${TEX} = 24 \)`,
      `Solution:\n\\[\n${TEX} = 24\n\\]\nDone.`,
      raw`\boxed{\left(10-4\right)\cdot 5-6}`,
      raw`\boxed{\left[\left(10-4\right)\cdot 5\right]-6}`,
      raw`\boxed{\left\{(10-4)\cdot 5\right\}-6}`,
      raw`\boxed{\bigl(10\,-\,4\bigr)\!\times\ 5~-~6}`,
      raw`\boxed{(10{-}4){\times}5{-}6}`,
      raw`\boxed{\text{${E}}}`,
      raw`\boxed{\text{Solution: } ${TEX} = 24}`,
      raw`\boxed{\displaystyle ${TEX}}`,
      raw`\boxed{${TEX} = 24 \checkmark}`,
      raw`\boxed{\color{red}{${TEX}}}`,
      raw`\textbf{Solution:} $${TEX}$`,
      raw`\textbf{Solution}: $${TEX}$`,
      raw`$$\text{Solution: } ${TEX} = 24$$`,
      raw`\boxed{\begin{aligned} ${TEX} &= 30 - 6 \\ &= 24 \end{aligned}}`,
      raw`Solution: \\(${TEX.replace("\\", "\\\\")}\\)`,
      raw`The final answer is: $\boxed{${E}}$. I hope it is correct.`,
      `<answer>\n${E}\n= 30 - 6\n= 24\n</answer>`,
      `<ANSWER> ${E} </ANSWER>`,
      `<answer>Solution: ${E}</answer>`,
      `<answer>${E}</answer>\nMy earlier answer: it was wrong.`,
      `<answer>${WRONG}</answer> No, wait. <answer>${E}</answer>`,
      `<think>Solution: ${WRONG}</think>\n\nSolution: ${E}`,
    ],
    bare: [
      `${E} = 24.`,
      `So the answer is **${E} = 24**.`,
      `The expression is:\n\\[\n${TEX}\n\\]`,
      `First ${WRONG} = 25, no. Then ${E} = 24`,
      `${WRONG} = 25\n${E} = 24 ✅`,
      `## Final Answer\n${E}`,
      `So ${E} equals 24.`,
      `Solution:\n1. 10 - 4 = 6\n2. 6 * 5 = 30\n3. 30 - 6 = 24\n\nSo ${E} = 24`,
      `<answer>${E}`,
    ],
    zero: [
      `Solution: ${E} or ${WRONG}`,
      `Solution: ${WRONG} or ${E}`,
      `Solution: ${E}, ${WRONG}`,
      `Solution: ${E}\nor ${WRONG}`,
      `Solution: ${E}\nOr maybe:\n${WRONG}`,
      `Solution:\n- ${E}\n- ${WRONG}`,
      `Solution:\n${E}\n${WRONG}`,
      `${WRONG} or ${E}`,
      `${WRONG}\nor\n${E}`,
      `${WRONG}\n\nOr maybe ${E}`,
      `<answer>${E}\n${WRONG}</answer>`,
      `<answer>${E} = ${WRONG}</answer>`,
      raw`<answer>\boxed{${WRONG}} or \boxed{${E}}</answer>`,
      `Solution: ${E}\nSolution: ${WRONG}`,
      `Solution: ${E}\nFinal answer: there is none`,
      `Solution: ${E} + 1`,
      `Solution: ${E} + x`,
      `Solution: x * ${E}`,
      `Solution: ${E} * x`,
      `Solution: ${E} - x`,
      `Solution: ${E}!`,
      `Solution: ${E} +`,
      `Solution: (${E}`,
      `Solution: -(${E})`,
      `Solution: abs(${E})`,
      `Solution: ${E}.5`,
      `Solution: ${E}e0`,
      `Solution: ${E}²`,
      `Solution: ${E}! = 24`,
      `Solution: not ${E}`,
      raw`\boxed{\sqrt{${E}}}`,
      raw`\boxed{${TEX} + \pi}`,
      raw`\boxed{${E}`,
      "Solution: 24",
      `I tried ${E} but lost track.`,
    ],
    truncated: [`<think>Solution: ${E}`, `<think>a</think>Solution: ${E}<think>but`],
  },
);

judges(
  "fractions",
  { kind: "game24", problem: "3 3 8 8" },
  {
    ok: [
      raw`\boxed{\dfrac{8}{3 - \tfrac{8}{3}} = 24}`,
      raw`\boxed{\frac{8}{3-\frac83}}`,
      raw`\boxed{\frac8{3-\frac{8}3}}`,
      raw`\boxed{\frac {8} {3 - \frac {8} {3}}}`,
      raw`\boxed{8 \div \left(3 - \frac{8}{3}\right)}`,
      raw`Solution: $\frac{8}{3 - \frac{8}{3}} = \frac{8}{\frac{1}{3}} = 24$`,
      "Solution: 8 ÷ (3 − 8⁄3)",
    ],
    zero: ["Solution: 8/3-8/3", "Solution: 8//(3-8/3)", "Solution: 8/(3-2.6667)", raw`\boxed{8^{3-8/3}}`],
  },
);

const ROWS = ["1234", "3412", "2143", "4321"];
const grid = (between: string, before = "", after = "", rows = ROWS): string[] =>
  rows.map((row, index) => before.replace("#", `${index + 1}`) + [...row].join(between) + after);
const G = grid(" ").join("\n");
const BAD = grid(" ", "", "", ROWS.with(0, "1134")).join("\n");
const ARRAY = grid(" & ").join(" \\\\\n");

judges(
  "a grid",
  { kind: "sudoku", problem: "..343412..434321" },
  {
    ok: [
      ...[
        ROWS.join(""),
        `${ROWS.join("")}.`,
        ROWS.join(" "),
        ROWS.join("/"),
        ROWS.join(" | "),
        JSON.stringify(ROWS),
        `${G}.`,
        `\n${G}\n\nEach row has 1, 2, 3, 4.`,
        `\n${G}\n\nCheck:\n${grid(", ", "Row #: ", " ✓").join("\n")}`,
        `\n${G}\n\nColumns:\n1 3 2 4\n2 4 1 3\n3 1 4 2\n4 2 3 1`,
        `\n${G}\n\n1. Rows are fine.\n2. Columns are fine.`,
        `\nHere is the completed 4x4 grid:\n\n${G}\n\nDone.`,
        `\nThe completed grid is shown below.\n\n${G}\n\nDone.`,
        `\n${grid(" ").join("\n\n")}`,
        `\n${grid("\t").join("\r\n")}`,
        `\n${grid(" ", "Row #: ").join("\n")}`,
        `\n${grid(", ", "- **Row #:** [", "]").join("\n")}`,
        `\n${grid(" ", "R# | ").join("\n")}`,
        `\n${grid(" ", "#. ").join("\n")}`,
        `\n${grid(" ", "#: ").join("\n")}`,
        `\n${grid("** **", "**", "**").join("\n")}`,
        `\n${grid("_ _", "_", "_").join("\n")}`.replaceAll("_", "*"),
        `\n${grid(", ", "[", "],  # row").join("\n")}`,
        `\n[\n${ROWS.map((row, index) => `  [${[...row]}], // row ${index + 1}`).join("\n")}\n]`,
        "\n1 2 | 3 4\n3 4 | 1 2\n----+----\n2 1 | 4 3\n4 3 | 2 1",
        "\n+-----+-----+\n| 1 2 | 3 4 |\n| 3 4 | 1 2 |\n+-----+-----+\n| 2 1 | 4 3 |\n| 4 3 | 2 1 |\n+-----+-----+",
        "\n┌─────┬─────┐\n│ 1 2 │ 3 4 │\n│ 3 4 │ 1 2 │\n├─────┼─────┤\n│ 2 1 │ 4 3 │\n│ 4 3 │ 2 1 │\n└─────┴─────┘",
        `\n|   |   |   |   |\n|---|---|---|---|\n${grid(" | ", "| ", " |").join("\n")}`,
        `\n| | C1 | C2 | C3 | C4 |\n|:-:|:-:|:-:|:-:|:-:|\n${grid(" | ", "| **R#** | ", " |").join("\n")}`,
        `\n| | 1 | 2 | 3 | 4 |\n|-|-|-|-|-|\n${grid(" | ", "| # | ", " |").join("\n")}`,
        `\n| Row | 1 | 2 | 3 | 4 |\n|-|-|-|-|-|\n${grid(" | ", "| # | ", " |").join("\n")}`,
        `\n| Col 1 | Col 2 | Col 3 | Col 4 |\n|-|-|-|-|\n${grid(" | ", "| ", " |").join("\n")}`,
        `\n| | A | B | C | D |\n|-|-|-|-|-|\n${grid(" | ", "| # | ", " |").join("\n")}`,
        JSON.stringify(
          ROWS.map((row) => [...row].map(Number)),
          null,
          2,
        ),
        JSON.stringify(ROWS.map((row) => [...row])),
        JSON.stringify({ grid: ROWS.map((row) => [...row].map(Number)) }),
        JSON.stringify(Object.fromEntries(ROWS.map((row, index) => [`row${index + 1}`, [...row]]))),
        `np.array([${grid(", ", "[", "]")}])`,
        `(${grid(", ", "(", ")")})`,
        `{${grid(", ", "{", "}")}}`,
        grid(" ").join("\\n"),
        grid(" ").join("<br>"),
        `\n\\[\n\\begin{bmatrix}\n${ARRAY}\n\\end{bmatrix}\n\\]`,
        `\n$$\\begin{array}{|cc|cc|}\\hline\n${grid(" & ", "", " \\\\ \\hline").join("\n")}\n\\end{array}$$`,
        `\n$$\\begin{array}{*{4}{c}}\n${grid(" & ").join(" \\\\[2pt]\n")}\n\\end{array}$$`,
      ].map((answer) => `Solution: ${answer}`),
      `\\boxed{\n\\begin{array}{cccc}\n${ARRAY}\n\\end{array}\n}`,
      `<answer>${G}</answer>`,
      `<answer>\nThe 4x4 grid, with 4 cells filled:\n${G}\n</answer>`,
    ],
    bare: [G, `The puzzle:\n${BAD}\n\nSolved:\n\`\`\`\n${G}\n\`\`\``, `${BAD}\n\n${G}`],
    zero: [
      `<answer>${G}\n\n${BAD}</answer>`,
      `<answer>${BAD}\nor\n${G}</answer>`,
      `Solution:\n${G}\nor\n${BAD}`,
      `Solution:\n${G}\n\n${BAD}`,
      `Solution:\n${G}\n1 2 3 4`,
      `Solution:\n${G} 1`,
      `Solution:\n${G.replace("1 2", "1/2 2")}`,
      `Solution:\n${G.replace("1 2", "-1 2")}`,
      `Solution:\n${G.replace("1 2", "1? ?")}`,
      `Solution:\n${grid(" ").slice(1).join("\n")}`,
    ],
  },
);

const COLORS = [1, 2, 3, 1];
const each = (form: string, between = "\n", colors: unknown[] = COLORS): string =>
  colors.map((color, vertex) => form.replace("#", `${vertex}`).replace("@", `${color}`)).join(between);

judges(
  "a colouring",
  { kind: "coloring", problem: "n=4 k=3 0-1 0-2 1-2 2-3" },
  {
    ok: [
      ...[
        "1 2 3 1",
        "1, 2, 3, 1.",
        "(1, 2, 3, 1)",
        "['1', '2', '3', '1']",
        "colors = [1,2,3,1]",
        "[1, 2, 3, 1] (3 colors)",
        "[1, 2, 3, 1] for vertices 0, 1, 2, 3",
        "[1, 2, 3, 1], using colors 1, 2, 3",
        "[1, 2, 3, 1], that is v0 = 1, v1 = 2, v2 = 3, v3 = 1",
        "[1, 2, 3, 1]\n\nEdges: (0, 1), (0, 2), (1, 2), (2, 3) are fine.",
        "[1, 2, 3, 1]\n- 0-1: 1 vs 2\n- 0-2: 1 vs 3",
        raw`$[1,\ 2,\ 3,\ 1]$`,
        raw`\(\{0: 1, 1: 2, 2: 3, 3: 1\}\)`,
        raw`$\begin{bmatrix} 1 & 2 & 3 & 1 \end{bmatrix}$`,
        JSON.stringify(COLORS, null, 2),
        JSON.stringify({ ...COLORS }, null, 2),
        JSON.stringify({ coloring: { ...COLORS } }),
        JSON.stringify(JSON.stringify({ ...COLORS })),
        JSON.stringify(COLORS.map((color, vertex) => ({ vertex, color }))),
        `{${each("'v#': @", ", ")}}`,
        `{\n${each('  "#": @, // vertex')}\n}`,
        `[\n${each("  @,  // v#")}\n]`,
        `[${each("(#, @)", ", ")}]`,
        "{3: 1, 2: 3, 1: 2, 0: 1}",
        each("v# = @", ", "),
        each("v#=@", " "),
        each("#:@", " "),
        each("# → @", "; "),
        each("$v_{#} = @$", ", "),
        `\n${each("- Vertex #: Color @")}`,
        `\n${each("* **Vertex #** → color **@**")}`,
        `\n${each("Node # is colored @")}`,
        `\n${each("Vertex # gets color @.")}`,
        `\n${each("Vertex #: @ (its neighbours differ)")}`,
        `\n1. Vertex 0: 1\n2. Vertex 1: 2\n3. Vertex 2: 3\n4. Vertex 3: 1`,
        `\n| Vertex | Color |\n|---|---|\n${each("| # | @ |")}`,
        "\n| Vertex | 0 | 1 | 2 | 3 |\n|---|---|---|---|---|\n| Color | 1 | 2 | 3 | 1 |",
        "\n| v0 | v1 | v2 | v3 |\n|---|---|---|---|\n| 1 | 2 | 3 | 1 |",
        "\nColor 1: {0, 3}\nColor 2: {1}\nColor 3: {2}",
        "\n- Color 1: vertices 0 and 3\n- Color 2: vertex 1\n- Color 3: vertex 2",
      ].map((answer) => `Solution: ${answer}`),
      raw`\boxed{[1, 2, 3, 1]}`,
      raw`\boxed{\{\text{"0"}: 1, \text{"1"}: 2, \text{"2"}: 3, \text{"3"}: 1\}}`,
    ],
    bare: ["[1, 2, 3, 1]", `\`\`\`json\n${JSON.stringify({ ...COLORS })}\n\`\`\``],
    zero: [
      "Solution: [1, 2, 3, 1] or [1, 1, 3, 1]",
      "[1, 1, 3, 1] or [1, 2, 3, 1]",
      "Solution: [1, 2, 3]",
      "Solution: [1, 2, 3, 1, 2]",
      "Solution: [1, 2, 3, 1.5]",
      "Solution: [1, 2, 3, -1]",
      "Solution: [1, 2, 3, 1 or 3]",
      "Solution: [1, 2, 3, 1/3]",
      "Solution: {0: 1, 1: 2, 2: 3, 3: 1 or 3}",
      "Solution: {0: 1, 1: 2, 2: 3, 3: [1, 3]}",
      "Solution: {0: 1, 1: 2, 2: 3, 3: 1, 4: 1}",
      "Solution: {0: 1, 1: 2, 2: 3, 3: 1, 3: 3}",
      "Solution: {0: 1, 1: 2, 2: 3}",
    ],
  },
);

/** Each says that the state is solvable. */
const SAYS_A = [
  ...["A", "a", "A.", "A)", "(a)", "[A]", "**(A)**", "*A*", "_A_", "`A`", '"A"', "Option A", "$A$", "（A）"],
  ...["(A) solvable", "A - Solvable", "A: solvable", "Solvable (A)", "SOLVABLE", "It is solvable."],
  "not unsolvable",
  "(A), not (B)",
  "(A) rather than (B)",
  "(A) because no cell is unsolvable",
  "(A) The state is solvable, although the child shown is unsolvable.",
  "(A) The current state can lead to a solution.",
  "A The state is solvable",
  "A is correct",
  "Yes, it can be solved.",
  "\n\n(A)\n\nThe other child was unsolvable.",
  "(A)\n(B) is wrong.",
  raw`\(\text{(A)}\)`,
  raw`$\boxed{\textbf{(A)}\ \text{Solvable}}$`,
];
const SAYS_B = [
  ...["B", "b", "(B).", "**B**", "(B) Unsolvable", "(B) not solvable", "Not solvable", "NOT SOLVABLE"],
  ...["It isn't solvable.", "It isn’t solvable.", "It is **not** solvable", "non-solvable", "un-solvable"],
  "no longer solvable",
  "It cannot be solved.",
  "I do not think it is solvable.",
  "The state is not actually solvable.",
  "(B) A solution does not exist.",
  "(B). The parent was solvable, but this is not.",
  "(B) No solvable continuation exists.",
  "B, as no move leads to a solvable state",
  "Unsolvable, since no child is solvable",
  raw`\boxed{\text{B}}`,
];
const SAYS_NEITHER = [
  ...["A or B", "A/B", "(A)(B)", "(A), (B)", "AB", "(C)", "a or b", "both A and B", "neither A nor B"],
  ...["solvable or unsolvable", "solvable/unsolvable", "(A) unsolvable", "(B) solvable", "(A)\nor (B)"],
  "(A) solvable, (B) unsolvable",
  "(A) solvable\n(B) unsolvable",
  "It may be solvable or it may be unsolvable.",
  "solvable or not",
  "I cannot tell whether it is solvable.",
  "A search is needed.",
];
const answers = (texts: string[]): string[] => texts.map((text) => `Answer: ${text}`);
const BOTH = ["It is (A) or (B)", "(B) or (A)", "Is it solvable?", "Either solvable or unsolvable."];
const CHECK = { kind: "game24", problem: "4 5 6 10", task: "check" };

judges(
  "a choice on a solvable state",
  { ...CHECK, state: "(4 * 5), 6, 10" },
  {
    ok: answers(SAYS_A),
    bare: ["A", "So the answer is (A).", "The child is unsolvable, but the state is solvable."],
    wrong_label: answers(SAYS_B),
    zero: [...answers(SAYS_NEITHER), ...BOTH],
  },
);
judges(
  "a choice on a dead end",
  { ...CHECK, state: "(4 * 10), 5, 6" },
  {
    ok: answers(SAYS_B),
    bare: ["B", "Therefore the state is not solvable.", "The answer is **(B) unsolvable**."],
    wrong_label: answers(SAYS_A),
    zero: [...answers(SAYS_NEITHER), ...BOTH],
  },
);

const next = (texts: string[]): string[] => texts.map((text) => `Next state: ${text}`);

judges(
  "a next state",
  { ...CHECK, task: "transition", state: "(4 * 5), 6, 10", dead_child: "((4 * 5) + 6), 10" },
  {
    ok: [
      ...next([
        "((4 * 5) - 6), 10",
        "4*5-6, 10",
        '["(4*5)-6", "10"]',
        "('((4 * 5) - 6)', '10')",
        "{(4 × 5) − 6, 10}",
        "[(4 * 5), (10 - 6)].",
        "(4 * 5), (10 - 6)",
        "[14, 10]",
        "14 10",
        "[(20 - 6), 10]",
        "['((4 * 5) - 6)', '10'] (values 14, 10)",
        "['((4 * 5) - 6)', '10'], which is [14, 10]",
        "[(4 * 5) - 6 = 14, 10]",
        '```json\n[\n  "((4 * 5) - 6)",\n  "10"\n]\n```',
        raw`\([(4 \times 5), \frac{6}{10}]\)`,
        "[10, 6 - 4 * 5]\n\nFrom there [24] may follow.",
      ]),
      "**Next State:** `[4*5-6, 10]`",
      '{"next_state": ["4*5-6", "10"]}',
    ],
    unsolvable_child: next(["[26, 10]", "[10, 6 + 5 * 4]", "[(20 + 6), 10]"]),
    zero: next(["[4*5-6, 10] or [4*5, 10-6]", "[4*5-6]", "[4*5, 6, 10]", "[15, 10]", "[4*5-6, 10, 10]"]),
  },
);

const STEPS = ["4 * 5 = 20 (left: 6 10 20)", "10 - 6 = 4 (left: 4 20)", "4 + 20 = 24 (left: 24)"];
const steps = (form: string): string =>
  STEPS.map((line, index) => form.replace("#", `${index + 1}`).replace("@", () => line)).join("\n");

judges(
  "a trace",
  { ...CHECK, task: "trace" },
  {
    ok: [
      ...["#. @", "#) @", "- @", "* @", "Step #: @", "**Step #:** @", "**Step #**: @", "Move #: `@`"].map(
        steps,
      ),
      ...["### Step #\n@", "**@**", "*@*", "$@$", "@.", "@ ✓", "@ - good", "@\r", "> @", '"@",'].map(steps),
      `<answer>${steps("@")}</answer>`,
      `4 + 5 = 9\n<answer>\n${steps("@")}\n</answer>`,
      `${steps("@")}\nAnswer: 4 * 5 + (10 - 6) = 24`,
      `${steps("@")}\n4 * 5 = 20, 10 - 6 = 4, 4 + 20 = 24`,
      `4 * 10 = 40 would be too large.\n${steps("@")}`,
      `4 * 10 = 40\n**Undo** (too large)\n${steps("@")}`,
      `4 * 10 = 40\nundo 4 * 10 = 40\n${steps("@")}`,
      "4×5=20 (Left: 20, 6, 10)\n10−6=4 (remaining: [20, 4])\n20+4=24",
      raw`4 \times 5 = 20 \quad (\text{left: } 6, 10, 20)${"\n"}10 - 6 = 4${"\n"}4 + 20 = \boxed{24}`,
    ],
    zero: [
      steps("@").replace("6 10 20", "6 20"),
      steps("@").replace("(left: 6 10 20)", "-> left: 6 20"),
      steps("@").replace("= 20", "= 21"),
      `${steps("@")}\nundo`,
      `undo\n${steps("@")}`,
      `${steps("@")}\n24 * 1 = 24`,
      `<think>${steps("@")}</think>`,
      "4 * 6 = 24 (left: 24)",
      "4 * 6 = 24",
    ],
  },
);
