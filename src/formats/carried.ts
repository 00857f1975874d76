/** The input's columns that `convert` passes on unasked, as the text that they were. */

import type { Fields } from "../kinds/kind.js";
import { ENDING_COLUMNS, REPLY_COLUMNS } from "../replies/reply.js";
import { keptMembers, rawColumns } from "../rows/columns.js";
import type { ConvertSettings } from "./settings.js";

/** What makes a row a rollout, which a change of layout should not lose. */
const ROLLOUT_COLUMNS = [...REPLY_COLUMNS, ...ENDING_COLUMNS, "model"];

/** Whether a row is a rollout. The `completions` of a `prm` row are no replies. */
export function holdsReply(fields: Fields): boolean {
  return (
    !Array.isArray(fields.labels) &&
    REPLY_COLUMNS.some((name) => fields[name] !== undefined && fields[name] !== null)
  );
}

/** Whether a row holds a reply that the format keeps in its own column. */
export function keepsReply(fields: Fields, { format }: ConvertSettings): boolean {
  return format !== "sft" && format !== "prm" && holdsReply(fields);
}

/** As JSON members, each after a comma: all of a finestep row that stays one, or else a rollout's reply. */
export function carriedMembers(
  input: string,
  fields: Fields,
  written: readonly string[],
  settings: ConvertSettings,
): string {
  const { format, keep } = settings;
  const isRollout = keepsReply(fields, settings);
  if (input[0] !== "{" || keep === "all" || (format !== "rows" && !isRollout)) return "";
  const columns = rawColumns(input);
  for (const name of Object.keys(settings.map ?? {})) {
    if (ROLLOUT_COLUMNS.includes(name)) columns.set(name, JSON.stringify(fields[name]));
  }
  const wanted = (name: string): boolean =>
    (format === "rows" && columns.has("problem")) || (isRollout && ROLLOUT_COLUMNS.includes(name));
  const names = [...columns.keys()].filter(
    (name) => wanted(name) && !written.includes(name) && !keep?.includes(name),
  );
  return keptMembers(columns, names, []);
}
