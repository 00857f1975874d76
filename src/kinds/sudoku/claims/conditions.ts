/**
 * A writer often weighs a digit with "if", and then writes it down plainly to see where it leads. That is still a
 * trial. A condition stays open for this until the text rejects something, concludes, or asserts something else.
 */
import type { Assignment } from "../../assignments.js";
import type { Span } from "../../kind.js";
import { NO_FAULT, REJECTION } from "../../mood.js";
import type { Stance } from "./stance.js";

const CONCLUDES = /\b(?:so|therefore|thus|hence|must|only|has to|answer|solution)\b/i;
const CHECKS = /\blet(?:'s| us| me) (?:check|examine|see)\b[^.:\n]{0,30}:\W*$/i;
const EARLIER_SENTENCES = /^.*[.!?]\s/s;
const REACH = 120;

export class Conditions {
  /** The cells and digits of the open conditions and of what follows from them. */
  private readonly open = new Set<string>();
  private lastEnd = 0;

  constructor(private readonly text: string) {}

  /** Takes each claim in turn, and gives whether it is assumed. A full grid is an answer, and takes up no condition. */
  isAssumed({ start, end }: Span, facts: readonly Assignment[], stance: Stance, isFull: boolean): boolean {
    const { open, text, lastEnd } = this;
    this.lastEnd = end;
    if (open.size === 0 && !stance.scope) return stance.assumed;
    const gap = text.slice(lastEnd, start);
    if (REJECTION.test(gap.replace(NO_FAULT, ""))) open.clear();
    const keys = facts.filter(({ isDenied }) => !isDenied).map(({ place, value }) => `${place}=${value}`);
    if (stance.scope) for (const key of keys) open.add(key);
    if (stance.assumed) return true;
    const lead = gap.slice(-REACH).replace(EARLIER_SENTENCES, "");
    const isTakenUp =
      !isFull &&
      (keys.some((key) => open.has(key)) || (open.size > 0 && CHECKS.test(lead))) &&
      !CONCLUDES.test(lead + text.slice(start, end));
    if (!isTakenUp) open.clear();
    return isTakenUp;
  }
}
