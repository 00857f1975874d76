/** What accuracy is broken down by: a row's own columns, or else what its puzzle shows. */

import { searchSettings } from "../options/settings.js";
import { type Measures, measuresOf } from "../rows/measures.js";
import { ifReadable, scalar, type Value, type VerdictRow } from "./verdicts.js";

export const MEASURES = ["depth", "horizon", "difficulty", "size", "density"] as const;

/** Only a horizon takes a search. A few hard rows go without one, rather than hold up the report. */
export const SETTINGS = searchSettings({ budget: 100_000 });

let last: { row: VerdictRow; measures: Partial<Measures> | undefined } | undefined;

export function measureOf(row: VerdictRow, name: (typeof MEASURES)[number]): Value {
  const { fields, record } = row;
  const given = fields[name] === undefined ? record?.fields[name] : fields[name];
  if (given !== undefined || !record || name === "difficulty") return scalar(given);
  if (last?.row !== row) last = { row, measures: ifReadable(() => measuresOf(record, SETTINGS)) };
  return scalar(last.measures?.[name]);
}
