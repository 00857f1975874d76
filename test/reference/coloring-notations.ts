import { parseGraph } from "./coloring.js";
import type { Notations } from "./notations.js";

const colors = (state: string) => state.split(" ").map(Number);
const pairs = (state: string, form: string, between: string) =>
  colors(state)
    .map((color, vertex) => form.replace("#", `${vertex}`).replace("@", `${color}`))
    .join(between);
const move = (form: string) => (text: string) => text.replace(/v(\d+) = (\d+)/, form);

export const notations: Notations = {
  states: [
    (state) => state,
    (state) => `[${colors(state).join(", ")}]`,
    (state) => `$\\left[${colors(state).join(",\\ ")}\\right]$`,
    (state) => JSON.stringify({ ...colors(state) }),
    (state) => `\n\`\`\`json\n${JSON.stringify({ ...state.split(" ") }, null, 2)}\n\`\`\``,
    (state) => `{${pairs(state, "#: @", ", ")}}`,
    (state) => pairs(state, "v# = @", ", "),
    (state) => `\n${pairs(state, "- **Vertex #**: colour @", "\n")}`,
    (state) => `\n| Vertex | Colour |\n|---|---|\n${pairs(state, "| # | @ |", "\n")}`,
  ],
  solutions: [],
  moves: ["$&", "V$1=$2", "Vertex $1: colour $2", "node $1 → $2", "$$v_{$1} = $2$$"].map(move),
  change(state, problem, random) {
    const { n, k } = parseGraph(problem);
    return colors(state)
      .with(random.int(0, n - 1), random.int(0, k + 1))
      .join(" ");
  },
  slip(_move, problem, random) {
    const { n, k } = parseGraph(problem);
    return `v${random.int(0, n)} = ${random.int(0, k + 1)}`;
  },
};
