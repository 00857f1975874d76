/** Sound rows for the targets to damage. */
import { collect, QUIET, usePool } from "../support/pool.js";
import type { AnyRow } from "./trial.js";

const pool = usePool(1);
const made = new Map<string, Promise<AnyRow[]>>();

export function madeRows(command: "generate" | "label", options: object): Promise<AnyRow[]> {
  const key = JSON.stringify([command, options]);
  const rows =
    made.get(key) ?? collect<AnyRow>(pool[command]({ count: 24, seed: "fuzz", ...options, ...QUIET }));
  made.set(key, rows);
  return rows;
}
