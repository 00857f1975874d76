/** Choices that follow from a row alone, so that they are the same on any thread. */

import { createHash } from "node:crypto";
import type { Pick } from "../kinds/series.js";
import { scalarText } from "../kinds/values.js";
import type { Task } from "../types.js";

function hashOf(text: string): number {
  return createHash("sha256").update(text).digest().readUInt32LE();
}

/**
 * Pairs, or rows without one, take the tasks in turn, so each task gets both labels of a pair. Each round
 * starts at random, so no task goes with a depth, or with a label in a file where labels alternate.
 */
export function taskFor(tasks: readonly Task[], pair: unknown, index: number): Task | undefined {
  if (tasks.length < 2) return tasks[0];
  const name = scalarText(pair ?? index);
  const [, series, place = "0"] = /^(.*?)(\d{1,15})?$/s.exec(name) as RegExpExecArray;
  const round = Math.floor(Number(place) / tasks.length);
  return tasks[(Number(place) + hashOf(`${series} ${round}`)) % tasks.length];
}

export function pickerOf(values: readonly string[]): Pick {
  let bits = hashOf(JSON.stringify(values)) || 1;
  return (bound) => {
    // Marsaglia's xorshift.
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    bits ^= bits << 5;
    return (bits >>> 0) % bound;
  };
}

/** Shuffles in place. */
export function shuffled<Item>(items: Item[], pick: Pick): Item[] {
  for (let last = items.length - 1; last > 0; last--) {
    const other = pick(last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}
