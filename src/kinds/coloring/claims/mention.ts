/** What the text says of some vertices, in its own numbering. */
import type { Span } from "../../kind.js";

/** The colour is a number or a name, as it was written. */
export type Pair = [vertex: number, color: string];

export interface Mention extends Span {
  /** A `map` names its vertices. A `list` gives a colour for each in turn. */
  type: "placement" | "exclusion" | "map" | "list";
  pairs: Pair[];
  assumed: boolean;
  until?: number;
  /** Whether it is the first step of a new colouring, so that no earlier colour stands. */
  startsAfresh?: boolean;
}

export function isSnapshot({ type }: Mention): boolean {
  return type === "map" || type === "list";
}

/** This is several times faster than `flatMap`. */
export function pairsIn(mentions: readonly Mention[]): Pair[] {
  const all: Pair[] = [];
  for (const { pairs } of mentions) for (const pair of pairs) all.push(pair);
  return all;
}
