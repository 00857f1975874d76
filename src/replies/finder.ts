/**
 * Finds the final answer of a reply, for every kind and task. A kind only lists the candidates in a text (see
 * `AnswerForm`).
 *
 * The search has three steps. First it takes the last marked answer, such as one in tags, in a box or after `Answer:`
 * (marked.ts). If there is none, it takes an answer that the reply announces or ends with (unmarked.ts). Then it
 * reads the text that follows, as a person would (stance.ts): a later answer replaces the first if the reply
 * announces it or gives it after second thoughts, and an answer that the reply denies or takes back does not count.
 * The search never knows which answer is right, so offering several gains nothing.
 */
import { withoutStruck } from "../kinds/markup.js";
import { type AnswerForm, type Found, faultyAnswer, MAX_READ } from "./candidates.js";
import { lastMarked, simpleMarkedSolution } from "./marked.js";
import { corrects, isDenied, isDisowned, isJustDenied, isRestated, isTrial, reconsiders } from "./stance.js";
import { announcedAnswer, unmarkedAnswer } from "./unmarked.js";

const NO_ANSWER: Found<never> = faultyAnswer("no_answer", undefined, false);
const SAYS_NOTHING = /^[\s.*_$`"')\]}]*$/;
const CHOICE_LETTER = /\([AB]\)|\boption [AB]\b/i;
/** Second thoughts mention many numbers, so a number becomes the new answer only after words such as these. */
const NAMES_A_RESULT = /\b(?:total|answer|sum|it(?:'s| is)|should be|actually|rather)\b[^.\n]*$/i;

function isDeniedBefore<Value>({ marked, before }: Found<Value>, { type }: AnswerForm<Value>): boolean {
  if (before === "") return false;
  // choice.ts has already turned a denied choice into the other one.
  if (marked || type === "choice") return marked && isJustDenied(before);
  return isDenied(before) || (type === "state" && isRestated(before));
}

/** The answer that the rest of the reply puts in place of `found`, or repeats. */
function laterAnswer<Value>(
  found: Found<Value>,
  isGivenUp: boolean,
  form: AnswerForm<Value>,
): Found<Value> | undefined {
  const { after } = found;
  const isDraft = found.fault !== undefined || !found.whole || form.isDraft(found.value);
  const isOpen = isGivenUp || isDraft || corrects(after);
  const namesChoice = form.type === "choice" && CHOICE_LETTER.test(after);
  const stated = announcedAnswer(after, form);
  if (stated || !(isOpen || namesChoice || reconsiders(after))) return stated;
  const last = unmarkedAnswer(after, form, false);
  if (!last?.whole || last.fault || isDeniedBefore(last, form)) return undefined;
  if (isOpen) return last;
  return isTrial(last.before) || (form.type === "number" && !NAMES_A_RESULT.test(last.before))
    ? undefined
    : last;
}

/** Follows corrections from `found` to the end of the reply, and returns the answer that is left. */
function finalAnswer<Value>(found: Found<Value>, form: AnswerForm<Value>): Found<Value> {
  const { after } = found;
  if (after === "" || (SAYS_NOTHING.test(after) && !after.includes(".."))) {
    found.after = "";
    return isDeniedBefore(found, form) ? NO_ANSWER : found;
  }
  found.after = form.plain(
    after.length > MAX_READ ? `${after.slice(0, MAX_READ / 2)}\n${after.slice(-MAX_READ / 2)}` : after,
  );
  const isGivenUp = isDeniedBefore(found, form) || isDisowned(found.after, form.type === "solution");
  const later = laterAnswer(found, isGivenUp, form);
  if (!later) return isGivenUp ? NO_ANSWER : found;
  const last = finalAnswer(later, form);
  return !found.fault && !last.fault && form.same(found.value, last.value) ? found : last;
}

/** The caller must have removed the reasoning from `reply`. */
export function findAnswer<Value>(reply: string, form: AnswerForm<Value>): Found<Value> {
  const usual = simpleMarkedSolution(reply.trimEnd(), form);
  if (usual) return usual;
  const text = withoutStruck(reply);
  const found = lastMarked(text, form) ?? unmarkedAnswer(text, form);
  if (!found) return NO_ANSWER;
  // An unmarked fragment is only used to report what the reply lacks, so the text after it is not read.
  return found.marked || found.whole ? finalAnswer(found, form) : found;
}
