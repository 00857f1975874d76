// The trail: the literals that the learning search has assigned, in the order of their assignment.
//
//    a variable, "this vertex has this colour":   vertex | colour, counted from 0
//    a literal:                                   variable | 1 if negated
import { MAX_COLORS, MAX_VERTICES } from "../../../../abi";
import { Table } from "../../../../table";
import { Graph, MAX_WORDS } from "../../graph";

export const MAX_VARIABLES: i32 = MAX_VERTICES * MAX_COLORS;
export const NEGATED: i32 = 1;
export const NO_REASON: i32 = -1;

export const enum Truth {
  False = -1,
  Open = 0,
  True = 1,
}

/** A `Truth` for each literal. */
export const truth = changetype<Table<i8>>(memory.data(MAX_VARIABLES * 2, 16));
export const trail = changetype<Table<i32>>(memory.data(MAX_VARIABLES * 4, 16));
/** For each variable, the number of decisions at the time it was set, and the clause that forced it. */
export const levels = changetype<Table<i32>>(memory.data(MAX_VARIABLES * 4, 16));
export const reasons = changetype<Table<i32>>(memory.data(MAX_VARIABLES * 4, 16));
/** For each colour, the vertices known not to have it. */
export const ruledOut = changetype<Table<u64>>(memory.data(MAX_COLORS * MAX_WORDS * 8, 16));
/** For each level, the length of the trail when the next began. */
export const levelEnds = changetype<Table<i32>>(memory.data(MAX_VARIABLES * 4, 16));

@unmanaged
export class Trail {
  static length: i32 = 0;
  /** The number of literals on the trail that have been propagated. */
  static propagated: i32 = 0;
  static level: i32 = 0;
  static colorBits: i32 = 0;
  /** One more than the highest variable. */
  static variables: i32 = 0;

  static reset(): void {
    Trail.length = Trail.propagated = Trail.level = 0;
    Trail.colorBits = 32 - clz(Graph.colors - 1);
    Trail.variables = Graph.vertices << Trail.colorBits;
    truth.clear(Trail.variables * 2);
    ruledOut.clear(Graph.colors * Graph.words);
  }

  @inline static assign(literal: i32, reason: i32): void {
    truth.set(literal, <i8>Truth.True);
    truth.set(literal ^ NEGATED, <i8>Truth.False);
    levels.set(literal >> 1, Trail.level);
    reasons.set(literal >> 1, reason);
    trail.set(Trail.length++, literal);
    Trail.flipRuledOut(literal);
  }

  /** Takes back the last literal, and gives it. */
  @inline static pop(): i32 {
    const literal = trail.get(--Trail.length);
    truth.set(literal, <i8>Truth.Open);
    truth.set(literal ^ NEGATED, <i8>Truth.Open);
    Trail.flipRuledOut(literal);
    return literal;
  }

  @inline private static flipRuledOut(literal: i32): void {
    const vertex = Literal.vertex(literal);
    const at = Literal.color(literal) * Graph.words + (vertex >> 6);
    ruledOut.set(at, ruledOut.get(at) ^ (u64(literal & NEGATED) << u64(vertex)));
  }
}

@unmanaged
export class Literal {
  @inline static has(vertex: i32, color: i32): i32 {
    return ((vertex << Trail.colorBits) | color) << 1;
  }

  @inline static lacks(vertex: i32, color: i32): i32 {
    return Literal.has(vertex, color) | NEGATED;
  }

  @inline static vertex(literal: i32): i32 {
    return (literal >> 1) >> Trail.colorBits;
  }

  @inline static color(literal: i32): i32 {
    return (literal >> 1) & ((1 << Trail.colorBits) - 1);
  }
}
