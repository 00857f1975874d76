/** Phrases that the proofs of several kinds share. */

/** `a`, `a or b`, `a, b or c`. */
export function listed(items: readonly (string | number)[], joiner: "and" | "or"): string {
  const last = items.length - 1;
  let text = `${items[0]}`;
  for (let index = 1; index <= last; index++)
    text += (index < last ? ", " : joiner === "and" ? " and " : " or ") + items[index];
  return text;
}

/** Announces one of the `options` of a place as a trial. The first gives the `reason` why there are no others. */
export function trialText(
  place: string,
  options: readonly (string | number)[],
  index: number,
  reason?: string,
): string {
  const all = listed(options, "or");
  if (index === 0) return `A trial: ${place} can be ${all}${reason ? `, since ${reason}` : ""}.`;
  const failed = listed(options.slice(0, index), "and");
  return `The ${index === options.length - 1 ? "last" : "next"} trial: ${place} can be ${all}, and ${failed} failed.`;
}

/** Opens a line of a worked reply that names a move and does not make it. */
export const NOT_MADE = "Next would come ";
