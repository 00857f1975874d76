/** What accuracy is broken down by. */
import { type Row, scalar, type Value } from "./verdicts.js";

export const MEASURES = ["depth", "horizon", "difficulty", "size", "density"] as const;

export function measureOf(row: Row, name: string): Value {
  return scalar(row.fields[name] ?? row.record?.fields[name]);
}
