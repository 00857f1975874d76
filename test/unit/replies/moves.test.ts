/** Next states and traces as models write them, each with the verdict of a fair reader. */
import { judges } from "../../support/judges.js";

const raw = String.raw;

const next = (texts: string[]): string[] => texts.map((text) => `Next state: ${text}`);

judges(
  "a next state",
  {
    kind: "game24",
    problem: "4 5 6 10",
    task: "transition",
    state: "(4 * 5), 6, 10",
    dead_child: "((4 * 5) + 6), 10",
  },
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
        "[10, 6 - 4 * 5]\n\nFrom there [24] may follow.",
      ]),
      "**Next State:** `[4*5-6, 10]`",
      '{"next_state": ["4*5-6", "10"]}',
    ],
    dead_end: next([raw`\([(4 \times 5), \frac{6}{10}]\)`]),
    unsolvable_child: next(["[26, 10]", "[10, 6 + 5 * 4]", "[(20 + 6), 10]"]),
    zero: next(["[4*5-6, 10] or [4*5, 10-6]", "[4*5-6]", "[4*5, 6, 10]", "[15, 10]", "[4*5-6, 10, 10]"]),
  },
);

const STEPS = ["4 * 5 = 20 (left: 6 10 20)", "10 - 6 = 4 (left: 4 20)", "4 + 20 = 24 (left: 24)"];
const steps = (form: string): string =>
  STEPS.map((line, index) => form.replace("#", `${index + 1}`).replace("@", () => line)).join("\n");

judges(
  "a trace",
  { kind: "game24", problem: "4 5 6 10", task: "trace" },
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
