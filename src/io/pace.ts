/** Lets long work on the main thread give way to timers, signals and a server's other clients. */
import { setImmediate as nextTurn } from "node:timers/promises";

const TURN_MS = 10;

let turnEnd = 0;

/** Waits for the event loop to go round, unless it did so a moment ago. */
export async function giveWay(): Promise<void> {
  if (performance.now() < turnEnd) return;
  await nextTurn();
  turnEnd = performance.now() + TURN_MS;
}
