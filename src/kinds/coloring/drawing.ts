import { type Blame, type Drawing, piece } from "../drawing.js";
import { edgesOf } from "./graph.js";
import type { Coloring, Colors } from "./puzzle.js";

export function drawing(puzzle: Coloring, state: Colors, { since, unfinished }: Blame<Colors>): Drawing {
  const { graph } = puzzle;
  const stuck = puzzle.stuck(state);
  const vertices = state.map((color, vertex) => {
    const isWrong = color === 0 ? unfinished || stuck.includes(vertex) : !puzzle.allows(state, vertex, color);
    return { color, isFault: isWrong || (since ?? state)[vertex] !== color };
  });
  const edges = edgesOf(graph).map((ends) => ({
    ends,
    isFault: state[ends[0]] !== 0 && state[ends[0]] === state[ends[1]],
  }));
  return [{ vertices, edges }, { lines: [piece(`The colours are 1 to ${graph.colors}.`, false, true)] }];
}
