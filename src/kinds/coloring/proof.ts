/** The deductions of a colouring: a vertex with one colour left. */
import type { ProofStep } from "../../types.js";
import { range } from "../lists.js";
import { listed, trialText } from "../phrases.js";
import { firstPlace } from "../places.js";
import type { Deducer, Deduction } from "../proof.js";
import type { Coloring, Colors } from "./puzzle.js";

/** A clash has the colour 0. */
interface Step extends Deduction {
  vertex: number;
  color: number;
  isGuess: boolean;
}

function step(vertex: number, color: number, isGuess = false): Step {
  return { isMove: color > 0, vertex, color, isGuess };
}

export class ColoringDeducer implements Deducer<Step> {
  readonly solvedText = "Every vertex has a colour, and no two neighbours share one.";
  private readonly neighbors: number[][];
  private readonly palette: number[];
  private readonly first: number;
  private readonly colors: number[];
  /** The step that coloured each vertex, unless the state had it. */
  private readonly made: (Step | undefined)[];
  /** For each vertex and colour, the first neighbour that took the colour, or -1. */
  private readonly blockers: number[];
  /** For each colour, the first vertex that took it, or -1. */
  private readonly users: number[];
  /** The number of colours that each vertex has left. */
  private readonly left: number[];

  constructor(
    private readonly puzzle: Coloring,
    state: Colors,
  ) {
    const { vertices, colors, neighbors } = puzzle.graph;
    this.neighbors = neighbors;
    this.palette = range(colors, 1);
    this.colors = new Array<number>(vertices).fill(0);
    this.made = new Array<Step | undefined>(vertices);
    this.blockers = new Array<number>(vertices * colors).fill(-1);
    this.users = new Array<number>(colors + 1).fill(-1);
    this.left = new Array<number>(vertices).fill(colors);
    for (const [vertex, color] of state.entries()) if (color > 0) this.paint(vertex, color);
    this.first = firstPlace(state);
  }

  clashes(): Step[] {
    return this.withColorsLeft(0).map((vertex) => step(vertex, 0));
  }

  forced(): Step[] {
    return this.withColorsLeft(1).map((vertex) => step(vertex, this.open(vertex)[0]));
  }

  /** Among equals it takes the vertex with most uncoloured neighbours, as DSATUR does. */
  options(): Step[] {
    const { colors, left } = this;
    let [best, most] = [-1, -1];
    for (let vertex = 0; vertex < colors.length; vertex++) {
      if (colors[vertex] || left[vertex] > (left[best] ?? Infinity)) continue;
      const degree = this.neighbors[vertex].reduce((sum, other) => sum + Number(colors[other] === 0), 0);
      if (left[vertex] !== left[best] || degree > most) [best, most] = [vertex, degree];
    }
    if (best < 0) return [];
    const [unused] = this.unused();
    return this.open(best)
      .filter((color) => color === unused || this.users[color] >= 0)
      .map((color) => step(best, color, true));
  }

  take(move: Step): boolean {
    if (this.blockers[this.slot(move.vertex, move.color)] >= 0) return false;
    this.paint(move.vertex, move.color);
    this.made[move.vertex] = move;
    return true;
  }

  undo({ vertex, color }: Step): void {
    this.colors[vertex] = 0;
    this.made[vertex] = undefined;
    if (this.users[color] === vertex) this.users[color] = -1;
    for (const other of this.neighbors[vertex]) {
      if (this.blockers[this.slot(other, color)] !== vertex) continue;
      this.blockers[this.slot(other, color)] = -1;
      this.left[other]++;
    }
  }

  needs({ vertex, isGuess }: Step): Step[] {
    const needs: Step[] = [];
    for (const color of this.palette) {
      const blocker = this.blockers[this.slot(vertex, color)];
      // A colour is an option of its own only while some vertex has it.
      const reason = blocker < 0 && isGuess ? this.users[color] : blocker;
      const made = reason < 0 ? undefined : this.made[reason];
      if (made) needs.push(made);
    }
    return needs;
  }

  write({ vertex, color }: Step): ProofStep {
    const reason = this.seenFrom(vertex);
    if (color === 0)
      return { type: "clash", move: null, text: `No colour is left for v${vertex}: ${reason}.` };
    const text = reason ? `The only colour left: ${reason}.` : "The only colour there is.";
    return { type: "forced", move: this.puzzle.moveText(vertex, color), text };
  }

  writeGuess(options: readonly Step[], index: number): ProofStep {
    const { vertex, color } = options[index];
    const [unused, ...alike] = this.unused();
    const reason = this.seenFrom(vertex);
    const move = this.puzzle.moveText(vertex, color);
    if (options.length === 1) {
      const text = `It needs an unused colour${reason && `, since ${reason}`}. Those are alike, so take the lowest.`;
      return { type: "guess", move, text };
    }
    const names = options.map((option) => option.color);
    const note = index === 0 && alike.length > 0 ? ` Here ${unused} stands for any unused colour.` : "";
    return { type: "guess", move, text: trialText("this vertex", names, index, reason) + note };
  }

  private slot(vertex: number, color: number): number {
    return vertex * this.palette.length + color - 1;
  }

  private paint(vertex: number, color: number): void {
    this.colors[vertex] = color;
    if (this.users[color] < 0) this.users[color] = vertex;
    for (const other of this.neighbors[vertex]) {
      if (this.blockers[this.slot(other, color)] >= 0) continue;
      this.blockers[this.slot(other, color)] = vertex;
      this.left[other]--;
    }
  }

  private open(vertex: number): number[] {
    return this.palette.filter((color) => this.blockers[this.slot(vertex, color)] < 0);
  }

  private unused(): number[] {
    return this.palette.filter((color) => this.users[color] < 0);
  }

  private withColorsLeft(count: number): number[] {
    const { colors, left } = this;
    const found: number[] = [];
    for (let turn = 0; turn < colors.length; turn++) {
      const vertex = (this.first + turn) % colors.length;
      if (colors[vertex] === 0 && left[vertex] === count) found.push(vertex);
    }
    return found;
  }

  /** One neighbour for each colour that a vertex cannot have. */
  private seenFrom(vertex: number): string {
    const seen: string[] = [];
    for (const color of this.palette) {
      const other = this.blockers[this.slot(vertex, color)];
      if (other >= 0) seen.push(`v${other} has ${color}`);
    }
    return seen.length === 0 ? "" : `next to it ${listed(seen, "and")}`;
  }
}
