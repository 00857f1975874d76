import { badRow, quote } from "../../errors.js";
import type { Fault, PlayedMove, Puzzle } from "../kind.js";
import { range } from "../lists.js";
import { type Opening, placesFilled, stuckPlaces } from "../places.js";
import { edgesOf, formatGraph, type Graph } from "./graph.js";

/** The colour of each vertex, 0 for none. */
export type Colors = readonly number[];

export class Coloring implements Puzzle<Colors> {
  readonly start: Colors;
  private canonical: string | undefined;
  /** Caches the last state that broke no rule, so that `fault` checks only the vertices that differ from it. */
  private sound: Colors;

  constructor(readonly graph: Graph) {
    this.start = new Array<number>(graph.vertices).fill(0);
    this.sound = this.start;
  }

  get text(): string {
    this.canonical ??= formatGraph(this.graph.vertices, this.graph.colors, edgesOf(this.graph));
    return this.canonical;
  }

  parseState(text: string, field: string): Colors {
    const { vertices } = this.graph;
    const items = text
      .replace(/\b(?:null|None)\b/g, "0")
      .split(/[\s,;[\]"']+/, vertices + 3)
      .filter(Boolean);
    const stray = items.find((item) => !/^\d{1,15}$/.test(item));
    if (stray !== undefined) throw badRow(field, `expected a colour's number or 0, not ${quote(stray)}`);
    if (items.length === vertices) return items.map(Number);
    const found = items.length > vertices ? "more values" : `${items.length} values`;
    throw badRow(field, `has ${found}, but the graph has ${vertices} vertices`);
  }

  format(state: Colors): string {
    return state.join(" ");
  }

  toNumbers(state: Colors): number[] {
    return [...state];
  }

  fault(state: Colors): Fault | undefined {
    const { sound } = this;
    if (
      state.some(
        (color, vertex) => color !== 0 && color !== sound[vertex] && !this.allows(state, vertex, color),
      )
    )
      return "rule_broken";
    this.sound = state;
    return undefined;
  }

  isSolved(state: Colors): boolean {
    return !state.includes(0);
  }

  remaining(state: Colors): number {
    return state.reduce((blanks, color) => blanks + Number(color === 0), 0);
  }

  *moves(state: Colors): Iterable<PlayedMove<Colors>> {
    for (const { place, values } of this.openings(state, this.graph.colors)) {
      for (const color of values) yield this.play(state, place, color);
    }
  }

  children(state: Colors): PlayedMove<Colors>[] {
    const [opening] = this.openings(state, Math.max(...state) + 1);
    return opening?.values.map((color) => this.play(state, opening.place, color)) ?? [];
  }

  *lastMoves(state: Colors): Iterable<PlayedMove<Colors>> {
    for (const [vertex, color] of state.entries())
      if (color > 0) yield { move: this.moveText(vertex, color), state: state.with(vertex, 0) };
  }

  extent(): { size: number; density: number } {
    const { vertices, neighbors } = this.graph;
    const ends = neighbors.reduce((sum, others) => sum + others.length, 0);
    return { size: vertices, density: ends === 0 ? 0 : ends / (vertices * (vertices - 1)) };
  }

  distance(earlier: Colors, later: Colors): number | undefined {
    return placesFilled(earlier, later, 0);
  }

  /** The uncoloured vertices, each with its free colours up to `highest`. */
  *openings(state: Colors, highest: number): Iterable<Opening> {
    const palette = range(Math.min(highest, this.graph.colors), 1);
    for (let place = state.indexOf(0); place >= 0; place = state.indexOf(0, place + 1)) {
      yield { place, values: palette.filter((color) => this.allows(state, place, color)) };
    }
  }

  /** The uncoloured vertices that have no colour left. */
  stuck(state: Colors): number[] {
    return stuckPlaces(this.openings(state, this.graph.colors));
  }

  play(state: Colors, vertex: number, color: number): PlayedMove<Colors> {
    return { move: this.moveText(vertex, color), state: state.with(vertex, color) };
  }

  moveText(vertex: number, color: number): string {
    return `v${vertex} = ${color}`;
  }

  allows(state: Colors, vertex: number, color: number): boolean {
    const { colors, neighbors } = this.graph;
    return color >= 1 && color <= colors && neighbors[vertex].every((other) => state[other] !== color);
  }
}
