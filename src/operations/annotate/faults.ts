/** False claims, and when one only seems so because the writer has yet to change an earlier claim. */
import type { Claim } from "../../types.js";
import { setKey } from "./solutions.js";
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
 * Whether a claim's rivals were all left over from an earlier attempt.
 * Such a rival is changed before it is stated again. Either the revision had begun, or the claim's own list changes it.
 */
function isStale({ causes, lastRevision }: Fault, claim: Claim, text: string): boolean {
  if (lastRevision === undefined) return false;
  return causes.every(([, rival]) => {
    if (rival?.revisedAt === undefined || rival.statedAt >= claim.start) return false;
    if (rival.statedAt < lastRevision) return true;
    return (
      !areInOneList(text, rival.statedAt, claim.start) && areInOneList(text, claim.start, rival.revisedAt)
    );
  });
}

/** Reopens the labels of stale clashes, unless the text comes back to them for good. Gives the other faults. */
export function withoutStale(faults: readonly Fault[], claims: Claim[], text: string): Fault[] {
  const kept: Fault[] = [];
  const lasting = new Set<string>();
  for (const fault of faults.toReversed()) {
    const claim = claims[fault.index];
    const clashes = fault.lastRevision === undefined ? [] : fault.causes.map(setKey);
    if (isStale(fault, claim, text) && !clashes.some((clash) => lasting.has(clash)))
      Object.assign(claim, { valid: null, solvable: null });
    else {
      kept.push(fault);
      for (const clash of clashes) lasting.add(clash);
    }
  }
  return kept.reverse();
}
