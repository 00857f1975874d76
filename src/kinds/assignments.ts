/** The meaning of "this place has this value" and of its denial, for kinds whose neighbours must differ. */
import type { Claiming } from "./claims.js";
import type { Puzzle } from "./kind.js";
import { range } from "./lists.js";

/** Places count from 0 and values from 1. */
export interface Assignment {
  place: number;
  value: number;
  isDenied: boolean;
}

export interface Places<State, Rules> {
  highest(puzzle: Rules): number;
  /** The value in a place, or 0 for none. */
  valueAt(state: State, place: number): number;
  put(puzzle: Rules, state: State, place: number, value: number): State;
  /** The other places that may not hold the same value as this one. */
  neighbors(puzzle: Rules, place: number): readonly number[];
}

/** No puzzle has this many places, so no two facts share a key. */
const PLACE_LIMIT = 2 ** 20;

function contradicts(one: Assignment, other: Assignment): boolean {
  if (one.place !== other.place || (one.isDenied && other.isDenied)) return false;
  return one.isDenied === other.isDenied ? one.value !== other.value : one.value === other.value;
}

/** All of a kind's `Claiming` but its reader. */
export function assignments<State, Rules extends Puzzle<State>>(
  places: Places<State, Rules>,
): Omit<Claiming<State, Rules, Assignment>, "read"> {
  const { highest, valueAt, put, neighbors } = places;

  function holds(_puzzle: Rules, { place, value, isDenied }: Assignment, state: State): boolean {
    const held = valueAt(state, place);
    return held !== 0 && (held === value) !== isDenied;
  }

  return {
    key: ({ place, value, isDenied }) => 2 * (value * PLACE_LIMIT + place) + Number(isDenied),
    places: (fact) => !fact.isDenied,
    displaced: (_puzzle, fact, standing) => standing.filter((other) => contradicts(fact, other)),
    holds,

    breaksRule(puzzle, start, fact, standing) {
      const { place, value, isDenied } = fact;
      if (valueAt(start, place) !== 0) return !holds(puzzle, fact, start);
      if (isDenied) return false;
      if (value < 1 || value > highest(puzzle)) return true;
      const near = neighbors(puzzle, place);
      return (
        near.some((other) => valueAt(start, other) === value) ||
        standing.some((other) => other.value === value && !other.isDenied && near.includes(other.place))
      );
    },

    remaining(puzzle, start, placements) {
      const filled = new Set(
        placements.map(({ place }) => place).filter((place) => valueAt(start, place) === 0),
      );
      return puzzle.remaining(start) - filled.size;
    },

    ways(puzzle, fact, state) {
      const { place, value, isDenied } = fact;
      if (valueAt(state, place) !== 0) return holds(puzzle, fact, state) ? [state] : [];
      return range(highest(puzzle), 1)
        .filter((one) => (one === value) !== isDenied)
        .map((one) => put(puzzle, state, place, one));
    },
  };
}
