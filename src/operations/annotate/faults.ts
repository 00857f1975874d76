/** False claims, and when one only seems so because the writer has yet to change an earlier claim. */
import type { Claim } from "../../types.js";
import type { Entry } from "./standing.js";

/** A claim that is false, and the sets of facts that each make it so. In a clash, the second is the earlier fact. */
export interface Fault {
  index: number;
  causes: readonly (readonly Entry[])[];
  /** The offset of the latest revision up to the claim, or -1. It is set if only its clashes make the claim false. */
  lastRevision?: number;
}

const BLANK_LINE = /\n[^\S\n]{0,20}\n/;
/** No list of placements is longer. */
const LIST_CHARS = 2000;

function areInOneList(text: string, from: number, to: number): boolean {
  return to - from < LIST_CHARS && !BLANK_LINE.test(text.slice(from, to));
}

/**
 * Reopens the labels of a claim whose rivals were all left over from an earlier attempt, and gives whether they were.
 * Such a rival is changed before it is stated again. Either the revision had begun, or the claim's own list changes it.
 */
export function excuseIfStale({ causes, lastRevision }: Fault, claim: Claim, text: string): boolean {
  if (lastRevision === undefined) return false;
  const isStale = causes.every(([, rival]) => {
    if (rival?.revisedAt === undefined || rival.statedAt >= claim.start) return false;
    if (rival.statedAt < lastRevision) return true;
    return (
      !areInOneList(text, rival.statedAt, claim.start) && areInOneList(text, claim.start, rival.revisedAt)
    );
  });
  if (isStale) Object.assign(claim, { valid: null, solvable: null });
  return isStale;
}
