/** Turns a reply's own names and numbers for vertices and colours into the puzzle's. */
import type { Assignment } from "../../assignments.js";
import { normalName } from "../color-names.js";
import type { Graph } from "../graph.js";
import type { Colors } from "../puzzle.js";
import type { Legend } from "./legend.js";
import { isSnapshot, type Mention, type Pair, pairsIn } from "./mention.js";

function hasVertex(pairs: readonly Pair[], wanted: number): boolean {
  return pairs.some(([vertex]) => vertex === wanted);
}

function hasColor(pairs: readonly Pair[], wanted: number): boolean {
  return pairs.some(([, color]) => color === String(wanted));
}

export class Numbering {
  private readonly firstVertex: number;
  private readonly firstColor: number;
  /** Whether a name that no legend explains may take the lowest free number. Colours are alike until one is used. */
  private readonly areNamesFree: boolean;
  private readonly names: Map<string, number>;

  /** `sample` holds the first mentions of the text. */
  constructor(
    text: string,
    legend: Legend,
    sample: readonly Mention[],
    private readonly graph: Graph,
    start: Colors,
  ) {
    const isBlank = start.every((color) => color === 0);
    const spoken = pairsIn(sample.filter((mention) => !isSnapshot(mention)));
    this.firstVertex = Number(
      hasVertex(spoken, graph.vertices) && !hasVertex(spoken, 0) && !/\b(?:vertex |node |v)0\b/.test(text),
    );
    const countsFromZero = spoken[0]?.[1] === "0" || (hasColor(spoken, 0) && /colou?r 0\b/.test(text));
    this.firstColor = Number(!(isBlank && countsFromZero && !hasColor(spoken, graph.colors)));
    const shift = Math.max(1 - this.firstColor, Number([...legend.numbers.values()].includes(0)));
    this.names = new Map([...legend.numbers].map(([name, color]) => [name, color + shift]));
    this.areNamesFree = isBlank && !spoken.some(([, color]) => /\d/.test(color));
  }

  /** Gives nothing if a vertex or a colour is in doubt. A snapshot's vertices without a colour are left out. */
  factsOf(mention: Mention): Assignment[] {
    const { pairs, type } = mention;
    const { vertices, colors } = this.graph;
    let { firstVertex, firstColor } = this;
    // An answer is often in the puzzle's numbering, though the working was not.
    if (isSnapshot(mention)) {
      if (hasVertex(pairs, 0)) firstVertex = 0;
      else if (pairs.length === vertices && hasVertex(pairs, vertices)) firstVertex = 1;
      if (hasColor(pairs, colors) || (pairs.length === vertices && !hasColor(pairs, 0))) firstColor = 1;
    }
    const facts: Assignment[] = [];
    for (const [vertex, color] of pairs) {
      const place = vertex - firstVertex;
      const value = /^\d/.test(color)
        ? Number(color) + 1 - firstColor
        : /^[?_]/.test(color)
          ? 0
          : this.numberOf(color);
      if (place < 0 || place >= vertices || value === undefined) return [];
      if (value > 0) facts.push({ place, value, isDenied: type === "exclusion" });
    }
    return facts;
  }

  private numberOf(written: string): number | undefined {
    const name = normalName(written);
    if (!this.names.has(name) && this.areNamesFree) {
      const taken = new Set(this.names.values());
      let color = 1;
      while (taken.has(color)) color++;
      this.names.set(name, color);
    }
    return this.names.get(name);
  }
}
