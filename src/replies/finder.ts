/**
 * The one answer finder. A kind only says what in a text could be an answer.
 *
 * It starts from the last marked answer, or else from the one that ends the reply, and then reads on as a person
 * would. A later answer takes its place if the reply announces that one, or gives it after second thoughts. An answer
 * that the reply denies or takes back is none. The choice rests on the text alone, never on which answer is right,
 * so offering several gains nothing.
 */
import { withoutStruck } from "../kinds/markup.js";
import { type Found, MOST_READ, misread, type Quarry } from "./candidates.js";
import { lastMarked, plainlyMarked } from "./marked.js";
import { corrects, isDenied, isDisowned, isJustDenied, isRestated, isTrial, reconsiders } from "./stance.js";
import { announced, ending, unmarked } from "./unmarked.js";

export type { Found, Quarry };

const NO_ANSWER: Found<never> = misread("no_answer", undefined, false);
const SAYS_NOTHING = /^[\s.*_$`"')\]}]*$/;
const CHOICE_LETTER = /\([AB]\)|\boption [AB]\b/i;
/** Second thoughts are full of numbers. Only such words make one of them the new answer. */
const NAMES_A_RESULT = /\b(?:total|answer|sum|it(?:'s| is)|should be|actually|rather)\b[^.\n]*$/i;

function isDeniedBefore<Value>({ marked, before }: Found<Value>, { form }: Quarry<Value>): boolean {
  if (before === "") return false;
  // The reader of choices has already turned a denial into the other choice.
  if (marked || form === "choice") return marked && isJustDenied(before);
  return isDenied(before) || (form === "state" && isRestated(before));
}

/** The answer that the rest of the reply puts in place of `found`, or repeats. */
function laterAnswer<Value>(
  found: Found<Value>,
  isGivenUp: boolean,
  quarry: Quarry<Value>,
): Found<Value> | undefined {
  const { after } = found;
  const isDraft = found.fault !== undefined || !found.whole || quarry.isDraft(found.value);
  const isOpen = isGivenUp || isDraft || corrects(after);
  const namesChoice = quarry.form === "choice" && CHOICE_LETTER.test(after);
  const stated = announced(after, quarry);
  if (stated || !(isOpen || namesChoice || reconsiders(after))) return stated;
  const last = ending(after, quarry);
  if (!last?.whole || last.fault || isDeniedBefore(last, quarry)) return undefined;
  if (isOpen) return last;
  return isTrial(last.before) || (quarry.form === "number" && !NAMES_A_RESULT.test(last.before))
    ? undefined
    : last;
}

/** The answer that stands at the end of the reply. */
function standing<Value>(found: Found<Value>, quarry: Quarry<Value>): Found<Value> {
  const { after } = found;
  if (after === "" || (SAYS_NOTHING.test(after) && !after.includes(".."))) {
    found.after = "";
    return isDeniedBefore(found, quarry) ? NO_ANSWER : found;
  }
  found.after = quarry.plain(
    after.length > MOST_READ ? `${after.slice(0, MOST_READ / 2)}\n${after.slice(-MOST_READ / 2)}` : after,
  );
  const isGivenUp = isDeniedBefore(found, quarry) || isDisowned(found.after, quarry.form === "solution");
  const later = laterAnswer(found, isGivenUp, quarry);
  if (!later) return isGivenUp ? NO_ANSWER : found;
  const last = standing(later, quarry);
  return !found.fault && !last.fault && quarry.same(found.value, last.value) ? found : last;
}

/** The reply holds no reasoning. */
export function findAnswer<Value>(reply: string, quarry: Quarry<Value>): Found<Value> {
  const usual = plainlyMarked(reply.trimEnd(), quarry);
  if (usual) return usual;
  const text = withoutStruck(reply);
  const found = lastMarked(text, quarry) ?? unmarked(text, quarry);
  if (!found) return NO_ANSWER;
  // A last step of the working only says how the reply fell short.
  return found.marked || found.whole ? standing(found, quarry) : found;
}
