// VSIDS as in MiniSat (Een and Sorensson, 2003): a heap of variables, by their part in recent conflicts.
import { Table } from "../../../../table";
import { Meter } from "../meter";
import { MAX_VARIABLES, Trail } from "./trail";

export const NO_VARIABLE: i32 = -1;

const DECAY: f64 = 0.99;
const RESCALE_AT: f64 = 1e100;
const STEPS_PER_SIFT: i32 = 6;

const activity = changetype<Table<f64>>(memory.data(MAX_VARIABLES * 8, 16));
/** Counted from 1, so that 0 in `places` means absent. */
const heap = changetype<Table<i32>>(memory.data((MAX_VARIABLES + 2) * 4, 16));
const places = changetype<Table<i32>>(memory.data(MAX_VARIABLES * 4, 16));

let size = 0;
let increment: f64 = 1;

export function resetActivity(): void {
  activity.clear(Trail.variables);
  places.clear(Trail.variables);
  size = 0;
  increment = 1;
}

/** Makes a variable a candidate for decisions. */
export function offer(variable: i32): void {
  if (places.get(variable) === 0) siftUp(variable, ++size);
}

export function bump(variable: i32): void {
  activity.set(variable, activity.get(variable) + increment);
  if (places.get(variable) !== 0) siftUp(variable, places.get(variable));
}

/** A larger increment has the same effect as decaying every activity, and takes constant time. */
export function decay(): void {
  increment /= DECAY;
  if (increment < RESCALE_AT) return;
  for (let variable = 0; variable < Trail.variables; variable++) {
    activity.set(variable, activity.get(variable) / RESCALE_AT);
  }
  increment /= RESCALE_AT;
}

export function takeMostActive(): i32 {
  if (size === 0) return NO_VARIABLE;
  const top = heap.get(1);
  const last = heap.get(size--);
  let place = 1;
  for (let child = 2; child <= size; child = place * 2) {
    child += i32(child < size) & i32(activity.get(heap.get(child + 1)) > activity.get(heap.get(child)));
    if (activity.get(heap.get(child)) <= activity.get(last)) break;
    put(heap.get(child), place);
    place = child;
  }
  put(last, place);
  places.set(top, 0);
  Meter.charge((33 - clz(place)) * STEPS_PER_SIFT);
  return top;
}

function siftUp(variable: i32, from: i32): void {
  let place = from;
  for (; place > 1 && activity.get(heap.get(place >> 1)) < activity.get(variable); place >>= 1) {
    put(heap.get(place >> 1), place);
  }
  put(variable, place);
  Meter.charge((1 + clz(place) - clz(from)) * STEPS_PER_SIFT);
}

function put(variable: i32, place: i32): void {
  heap.set(place, variable);
  places.set(variable, place);
}
