/** Picks the lines of a reply that are plainly one placement, and labels them by brute force. */
import { type Graph, parseGraph } from "./coloring.js";

export interface PlainLine {
  /** Offsets in code points. `end` is just past the colour. */
  start: number;
  end: number;
  vertex: number;
  color: number;
  /** `valid` and `solvable` are given only where the plain lines alone show all that stands. */
  labels: { possible: boolean; valid?: boolean; solvable?: boolean };
}

const BULLET = String.raw`^\s*(?:[-*] |\d+[.)] )?(?:\*\*)?`;
const VERTEX_FIRST = new RegExp(
  String.raw`${BULLET}(?:(?:assign|give|color) )?(?:vertex|node) (\d+)(?:\*\*)?(?::| =| →| ->| is| gets| has| can be| with)? (?:assign )?colou?r (\d+)(?=\.?\s*$| \((?:since|because|connected|adjacent)[^()]*\)\.?$)`,
  "i",
);
const COLOR_FIRST = new RegExp(String.raw`${BULLET}assign colou?r (\d+) to vertex (\d+)(?=\.?\s*$)`, "i");

function clashes({ edges }: Graph, colors: Map<number, number>, vertex: number, color: number): boolean {
  return edges.some(
    ([a, b]) => (a === vertex && colors.get(b) === color) || (b === vertex && colors.get(a) === color),
  );
}

function isProper(graph: Graph, colors: Map<number, number>): boolean {
  return [...colors].every(([vertex, color]) => color <= graph.k && !clashes(graph, colors, vertex, color));
}

function canFinish(graph: Graph, colors: Map<number, number>, vertex = 0): boolean {
  if (!isProper(graph, colors)) return false;
  if (vertex === graph.n) return true;
  if (colors.has(vertex)) return canFinish(graph, colors, vertex + 1);
  for (let color = 1; color <= graph.k; color++)
    if (canFinish(graph, new Map(colors).set(vertex, color), vertex + 1)) return true;
  return false;
}

export function plainLines(problem: string, reply: string): PlainLine[] {
  const graph = parseGraph(problem);
  const found: PlainLine[] = [];
  /** The first colouring, until a line that is not plain may have changed it. */
  let first: Map<number, number> | undefined = new Map();
  let run: PlainLine[] = [];
  let offset = 0;
  for (const line of [...reply.split("\n"), ""]) {
    const start = offset;
    offset += [...line].length + 1;
    const [byVertex, byColor] = [VERTEX_FIRST.exec(line), COLOR_FIRST.exec(line)];
    const match = byVertex ?? byColor;
    if (!match) {
      if (
        /colou?r(?:ed)?\b.*\d|\d ?[:=→] ?\d/i.test(
          line.replace(/^\W*(?:step )?\d+|(?:\d|three) (?:\w+ )?colors|colors.*/gi, ""),
        )
      )
        first = undefined;
      // Each line of a whole and proper colouring is right, whatever came before.
      const whole = new Map(run.map(({ vertex, color }) => [vertex, color]));
      if (run.length === graph.n && whole.size === graph.n && isProper(graph, whole))
        for (const { labels } of run) Object.assign(labels, { valid: true, solvable: true });
      run = [];
      continue;
    }
    const [vertex, color] = (byVertex ? [match[1], match[2]] : [match[2], match[1]]).map(Number);
    const labels: PlainLine["labels"] = { possible: canFinish(graph, new Map([[vertex, color]])) };
    if (first?.has(vertex)) first = undefined;
    if (first) {
      labels.valid = color <= graph.k && !clashes(graph, first, vertex, color);
      labels.solvable = canFinish(graph, first.set(vertex, color));
    }
    const plain = { start, end: start + [...match[0]].length, vertex, color, labels };
    found.push(plain);
    run.push(plain);
  }
  return found;
}
