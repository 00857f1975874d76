/** Colourings that call their colours by name. */
import { judges } from "../../support/judges.js";

const GRAPH = { kind: "coloring", problem: "n=5 k=3 0-1 0-2 1-2 2-3 3-4 1-4" };
const NAMES = ["Red", "Green", "Blue", "Red", "Blue"];
const each = (form: string, between = "\n", names = NAMES): string =>
  names.map((name, vertex) => form.replace("#", `${vertex}`).replace("@", name)).join(between);
const notations = (names: string[]): string[] => [
  ...["# @", "#: @", "- Vertex #: @", "Vertex # is colored @.", "v# = @", "**Node #** → @", "# - @"].map(
    (form) => each(form, "\n", names),
  ),
  each("Vertex #: @ (unlike its neighbours)", "\n", names),
  each("# @", ", ", names),
  `| Vertex | Colour |\n|---|---|\n${each("| # | @ |", "\n", names)}`,
  `[${each("(#, '@')", ", ", names)}]`,
  names.join(", ").toLowerCase(),
  JSON.stringify(names),
  JSON.stringify({ ...names }, null, 2),
  JSON.stringify(names.map((color, vertex) => ({ vertex, color }))),
  [...new Set(names)]
    .map((name) => `${name}: ${[...names.keys()].filter((vertex) => names[vertex] === name).join(", ")}`)
    .join("\n"),
];
const marked = (answers: string[]): string[] => answers.map((answer) => `Solution:\n${answer}`);

judges("a colouring in names", GRAPH, {
  ok: [
    ...marked(notations(NAMES)),
    ...marked(notations(["light blue", "dark blue", "grey", "light blue", "gray"]).slice(0, 2)),
    "Solution:\nv0 = 1 (red)\nv1 = 2 (green)\nv2 = 3 (blue)\nv3 = 1 (red)\nv4 = 3 (blue)",
    "Solution: [1, 2, 3, 1, 3], with 1 = red, 2 = green and 3 = blue",
  ],
  bare: notations(NAMES).map(
    (answer) => `I first thought of purple and pink.\n\n${answer}\n\nNo edge clashes.`,
  ),
  rule_broken: marked([...notations(NAMES.with(4, "Red")), ...notations(NAMES.with(4, "Yellow"))]),
  zero: marked([
    ...notations(NAMES.slice(0, 4)),
    ...notations([...NAMES, "Green"]),
    ...notations(NAMES.with(4, "Blue or Red")).slice(0, -1),
    `${each("# @")}\n4 Red`,
  ]),
});

judges(
  "a next state in names",
  { ...GRAPH, task: "transition", state: "2 1 0 0 0" },
  {
    ok: ["Next state: [red, green, blue, 0, 0]", "Next state: [red, green, blue, none, none]"],
    invalid_move: ["Next state: [red, green, red, 0, 0]"],
  },
);
