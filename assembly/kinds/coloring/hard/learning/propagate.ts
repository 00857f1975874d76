// Unit propagation. The rules that neighbours differ and that a vertex has one colour are read from the
// graph, since as clauses they could number in the millions.
import { Graph } from "../../graph";
import { Meter } from "../meter";
import { Clauses, END, NO_WATCH, slots } from "./clauses";
import { Literal, NEGATED, ruledOut, Trail, Truth, trail, truth } from "./trail";

export const NO_CONFLICT: i32 = -1;

const STEPS_PER_LITERAL: i32 = 25;
const STEPS_PER_WATCH: i32 = 8;
const STEPS_PER_VISIT: i32 = 14;

/** Propagates the literals on the trail, and gives the conflicting clause if there is one. */
export function propagate(): i32 {
  let conflict = NO_CONFLICT;
  while (conflict === NO_CONFLICT && Trail.propagated < Trail.length) {
    const literal = trail.get(Trail.propagated++);
    if ((literal & NEGATED) === 0) conflict = spreadColor(literal);
    if (conflict === NO_CONFLICT) conflict = visitWatches(literal ^ NEGATED);
  }
  return conflict;
}

function spreadColor(cause: i32): i32 {
  const vertex = Literal.vertex(cause);
  const color = Literal.color(cause);
  Meter.charge(Graph.words * 3 + Graph.colors * 2);
  for (let word = 0; word < Graph.words; word++) {
    let rest = Graph.neighbors(vertex, word) & ~ruledOut.get(color * Graph.words + word);
    for (; rest !== 0; rest &= rest - 1) {
      const effect = Literal.lacks(word * 64 + <i32>ctz(rest), color);
      if (truth.get(effect) === Truth.False) return Clauses.edgeConflict(cause, effect);
      Trail.assign(effect, Clauses.edgeReason(cause, effect));
    }
  }
  for (let other = 0; other < Graph.colors; other++) {
    const effect = Literal.lacks(vertex, other);
    if (truth.get(effect) === Truth.True || other === color) continue;
    if (truth.get(effect) === Truth.False) return Clauses.edgeConflict(cause, effect);
    Trail.assign(effect, Clauses.edgeReason(cause, effect));
  }
  return NO_CONFLICT;
}

/** Finds another literal to watch in each clause that watches one that has become false. */
function visitWatches(falsified: i32): i32 {
  let steps = STEPS_PER_LITERAL;
  let conflict = NO_CONFLICT;
  let previous = falsified;
  for (let watch = slots.get(previous); watch !== NO_WATCH; watch = slots.get(previous)) {
    const link = Clauses.linkOf(watch);
    steps += STEPS_PER_WATCH;
    if (truth.get(slots.get(link + 1)) === Truth.True) {
      previous = link;
      continue;
    }
    const clause = watch >> 1;
    const side = watch & 1;
    const partner = slots.get(clause + 1 - side);
    if (truth.get(partner) === Truth.True) {
      slots.set(link + 1, partner);
      previous = link;
      continue;
    }
    let at = clause + 2;
    while (slots.get(at) !== END && truth.get(slots.get(at)) === Truth.False) at++;
    steps += STEPS_PER_VISIT + at - clause;
    const substitute = slots.get(at);
    if (substitute === END) {
      if (truth.get(partner) === Truth.False) {
        conflict = clause;
        break;
      }
      Trail.assign(partner, clause);
      previous = link;
    } else if (truth.get(substitute) === Truth.True) {
      slots.set(link + 1, substitute);
      previous = link;
    } else {
      slots.set(at, falsified);
      slots.set(clause + side, substitute);
      slots.set(previous, slots.get(link));
      Clauses.watch(substitute, watch, partner);
    }
  }
  Meter.charge(steps);
  return conflict;
}
