/** OpenRLHF's remote reward: `{ query, prompts, labels }` in, `{ rewards, scores, extra_logs }` out. */
import { badRow, FinestepError } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import { listOf } from "../kinds/values.js";
import type { Answer, Verdict } from "../types.js";

const SPECIAL_TOKEN =
  /<[|｜][^<>\n]{1,40}[|｜]>|<\/?s>|<(?:pad|bos|eos|unk|start_of_turn|end_of_turn)>|\[PAD\]/g;
/** Enough of a prompt's end to find it where decoding has changed its spacing. */
const ANCHOR_LENGTH = 200;

/** What follows the prompt. To grade the whole query would grade the prompt's own words. */
function replyIn(query: string, prompt: string, index: number): string {
  const [text, asked] = [query, prompt].map((one) => one.replace(SPECIAL_TOKEN, ""));
  // The template opened the reasoning, so a reply that never closes it was cut short.
  const opening = /<think>\s*$/.test(asked.slice(-20)) ? "<think>" : "";
  const start = text.indexOf(asked.trim());
  if (start >= 0) return opening + text.slice(start + asked.trim().length);
  const anchor = asked.replace(/\s+/g, "").slice(-ANCHOR_LENGTH);
  const found = text.replace(/\s+/g, "").indexOf(anchor);
  if (found < 0) throw badRow(`query ${index}`, "does not hold its prompt");
  let at = 0;
  for (let left = found + anchor.length; left > 0; at++) if (!/\s/.test(text[at])) left--;
  return opening + text.slice(at);
}

export function rolloutsOf(request: Fields): Fields[] {
  const [queries, prompts, labels] = ["query", "prompts", "labels"].map((field) =>
    listOf(request[field], field),
  );
  if (prompts.length !== queries.length || labels.length !== queries.length)
    throw badRow("query", "must be as long as prompts and labels");
  return queries.map((query, index) => {
    const prompt = prompts[index];
    if (typeof query !== "string" || typeof prompt !== "string")
      throw badRow(`query ${index}`, "and its prompt must be text");
    return { ground_truth: labels[index], completion: replyIn(query, prompt, index) };
  });
}

/** This protocol has no way to skip a rollout, so one that cannot be judged fails the request. */
export function rewardsOf(verdicts: readonly Answer<Verdict>[]): Fields {
  const rewards = verdicts.map(({ line, error, reward }) => {
    if (typeof reward === "number") return reward;
    throw new FinestepError(
      "bad_row",
      `label ${line - 1}: ${error ?? "the budget ran out before it could be judged"}`,
    );
  });
  return {
    rewards,
    scores: rewards,
    extra_logs: { well_formed: verdicts.map(({ well_formed }) => Number(well_formed)) },
  };
}
