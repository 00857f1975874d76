/**
 * The claims of a reply to a series of steps: the result under each `Step N:` label. One is `valid` if it follows from
 * the reply's own earlier results, and `possible` if it is right. A new result for a step takes back the old one, and
 * those of the steps after it.
 */
import type { Span } from "../../kinds/kind.js";
import { withoutStruck } from "../../kinds/markup.js";
import type { Stated, Steps } from "../../kinds/series.js";
import { LIMITS } from "../../limits.js";
import { numberedSections, plainLines } from "../../replies/numbered.js";
import type { ChainStep, Claim } from "../../types.js";
import type { Credit } from "./credit.js";
import type { Tracked } from "./tracked.js";
import { Work } from "./work.js";

/** To work out one step costs about as much as so many comparisons. */
const STEP_COST = 100;
const RUNS_ON = /^[-+*/=a-z]/;

interface Result extends Span {
  /** From 0. */
  step: number;
  value: Stated["value"];
}

/** A result that stands, with the number of the claim that first stated it. */
type Held = Result & ChainStep & { claim: number };

/** A step's last section is read as `verify` reads it. An earlier one may be a plan or a draft, so it must name its result. */
function* resultsIn(text: string, steps: Steps): Iterable<Result> {
  const blanked = withoutStruck(text, (whole, struck) =>
    whole.replace(struck, ({ length }) => " ".repeat(length)),
  );
  const sections = [...numberedSections(blanked, steps.length)];
  const last = new Map(sections.map((section) => [section.step, section]));
  for (const section of sections) {
    const lines = plainLines(section);
    const step = section.step - 1;
    const texts = lines.map((line) => line.text);
    const stated = steps.stated(step, texts);
    if (!stated || !(stated.isNamed || last.get(section.step) === section)) continue;
    // A value whose sentence or sum runs on to another one may be the step's input.
    const below = texts.slice(stated.line + 1);
    const later = RUNS_ON.test(below[0] ?? "") ? steps.stated(step, below) : undefined;
    if (later && later.value !== stated.value) continue;
    const { start, end } = lines[stated.line];
    const line = text.slice(start, end);
    yield {
      step,
      value: stated.value,
      start: end - line.trimStart().length,
      end: start + line.trimEnd().length,
    };
  }
}

/** The earliest wrong result that the last step takes, directly or through results that are not known to be right. */
function blameIn(standing: readonly (Held | undefined)[], steps: Steps): number | null {
  const reached = new Set([steps.length - 1]);
  let blame = Infinity;
  for (const step of reached) {
    const held = standing[step];
    if (held?.correct) continue;
    blame = Math.min(blame, held?.claim ?? Infinity);
    for (const source of steps.sources(step)) reached.add(source);
  }
  return blame === Infinity ? null : blame;
}

export function trackSteps(text: string, steps: Steps, credit?: Credit): Tracked {
  const tracked: Tracked = {
    claims: [],
    blame: null,
    solvedAt: null,
    backtracks: 0,
    repeats: 0,
    isReadToEnd: true,
  };
  const { claims } = tracked;
  if (credit) credit.way = steps.length;
  const work = new Work();
  const standing: (Held | undefined)[] = [];
  const wrongResults = new Set<string>();
  let isRepeating = false;
  for (const result of resultsIn(text, steps)) {
    tracked.isReadToEnd = claims.length < LIMITS.claims && !work.isSpent;
    if (!tracked.isReadToEnd) break;
    const { step, value, start, end } = result;
    const key = `${step} ${value}`;
    let held = standing[step];
    if (held?.value !== value) {
      if (held) {
        tracked.backtracks++;
        standing.length = step;
        isRepeating = false;
      }
      const earlier = Array.from({ length: step }, (_, index) => standing[index]?.value);
      work.comparisons += STEP_COST * step;
      held = { ...result, ...steps.judgeResults([...earlier, value])[step], claim: claims.length + 1 };
      standing[step] = held;
      const isSeen = wrongResults.has(key);
      if (isSeen && !isRepeating) tracked.repeats++;
      isRepeating = isSeen;
      if (!held.correct) wrongResults.add(key);
    }
    const solvable = standing.every((other) => other?.correct !== false);
    const claim: Claim = {
      start,
      end,
      type: "result",
      assumed: false,
      valid: held.follows,
      possible: held.correct,
      solvable,
    };
    claims.push(claim);
    if (claim.possible && claim.valid !== false) credit?.reach(claim, key, [step]);
    else {
      credit?.miss(key, [step]);
      credit?.fault(claim, [key]);
    }
    if (solvable && standing[steps.length - 1]) tracked.solvedAt ??= claims.length;
  }
  tracked.blame = steps.length === 0 ? null : blameIn(standing, steps);
  return tracked;
}
