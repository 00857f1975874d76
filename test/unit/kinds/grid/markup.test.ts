/** Grids whose values look like markup. */
import { judges } from "../../../support/judges.js";

function table(first: string[], third: string[]): { row: object; lines: (cells: string[]) => string } {
  const problem = `|| key: ${first.join(", ")} | name: Ada, Dev, Kim | tip: ${third.join(", ")} || 1. a {B1=A1; B2=A2} | 2. b {C2=A1; C1=A2}`;
  const lines = (cells: string[]): string =>
    ["Ada", "Dev", "Kim"].map((name, row) => `${first[row]} | ${name} | ${cells[row]}`).join("\n");
  return { row: { kind: "grid", problem }, lines };
}

for (const [first, third] of [
  [
    ["$5", "$8", "$11"],
    ["cat", "dog", "fish"],
  ],
  [
    ["1", "2", "3"],
    ["$1", "$2", "$3"],
  ],
  [
    ["Mon", "Tue", "Wed"],
    ["$1.50", "$1000", "US$7"],
  ],
  [
    ["Mon", "Tue", "Wed"],
    ["$", "$$", "$$$"],
  ],
  [
    ["Mon", "Tue", "Wed"],
    ["Bob’s", "2×4", "A–Z"],
  ],
]) {
  const { row, lines } = table(first, third);
  const right = lines([third[1], third[0], third[2]]);
  judges(`a grid of ${[...first, ...third].join(" ")}`, row, {
    paid: [
      `Solution:\n${right}`,
      `${right}\n\nAll clues hold.`,
      `Solution:\n${right.replaceAll("$", "\\$")}`,
    ],
    rule_broken: [`Solution:\n${lines(third)}`],
  });
}

judges("a grid in dollars", table(["1", "2", "3"], ["$1", "$2", "$3"]).row, {
  paid: [
    "Solution:\n1 | Ada | 2\n2 | Dev | 1\n3 | Kim | 3",
    "Solution:\nAda: $2, key 1\nDev: $1, key 2\nKim: $3, key 3",
  ],
});

judges(
  "a trace in dollars",
  { ...table(["$5", "$8", "$11"], ["cat", "dog", "fish"]).row, task: "trace" },
  { ok: ["Ada = $5\nDev = $8\nKim = 11\ndog = $5\ncat = $8\nfish = $11"] },
);
