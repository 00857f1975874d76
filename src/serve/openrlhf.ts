/** OpenRLHF's remote reward: `{ query, prompts, labels }` in, `{ rewards, scores, extra_logs }` out. */
import { badRow, FinestepError } from "../errors.js";
import type { Fields } from "../kinds/kind.js";
import { listOf } from "../kinds/values.js";
import { hasEndToken } from "../replies/reasoning.js";
import type { Answer, Verdict } from "../types.js";

/** Enough of a prompt's end to find it where decoding has changed its spacing or its special tokens. */
const ANCHOR_LENGTH = 200;
const SPECIAL_TOKEN = String.raw`<[|｜][^<>\n]{1,40}[|｜]>|<\/?s>|<(?:pad|bos|eos|unk|start_of_turn|end_of_turn)>|\[PAD\]`;
const UNSTEADY = new RegExp(String.raw`${SPECIAL_TOKEN}|\s`, "g");
const STEADY_CHARACTER = new RegExp(String.raw`(?:${SPECIAL_TOKEN}|\s)*[^]`, "y");
/** What a chat template puts after the prompt's last word. */
const TEMPLATE_END = new RegExp(String.raw`(?:${SPECIAL_TOKEN}|\s)*$`);

/** What follows the prompt, with its special tokens. To grade the whole query would grade the prompt's own words. */
function replyIn(query: string, prompt: string, index: number): string {
  const start = query.indexOf(prompt);
  if (start >= 0) return query.slice(start + prompt.length);
  const anchor = prompt.replace(UNSTEADY, "").slice(-ANCHOR_LENGTH);
  const found = query.replace(UNSTEADY, "").indexOf(anchor);
  if (found < 0) throw badRow(`query ${index}`, "does not hold its prompt");
  STEADY_CHARACTER.lastIndex = 0;
  for (let left = found + anchor.length; left > 0; left--) STEADY_CHARACTER.test(query);
  let reply = query.slice(STEADY_CHARACTER.lastIndex);
  // The end of the user's turn is not the end of the model's.
  for (const token of TEMPLATE_END.exec(prompt.slice(-ANCHOR_LENGTH))?.[0].match(UNSTEADY) ?? [])
    if (reply.trimStart().startsWith(token)) reply = reply.trimStart().slice(token.length);
  return reply;
}

export function rolloutsOf(request: Fields): Fields[] {
  const [queries, prompts, labels] = ["query", "prompts", "labels"].map((field) =>
    listOf(request[field], field),
  );
  if (prompts.length !== queries.length || labels.length !== queries.length)
    throw badRow("query", "must be as long as prompts and labels");
  const rollouts = queries.map((query, index) => {
    const prompt = prompts[index];
    if (typeof query !== "string" || typeof prompt !== "string")
      throw badRow(`query ${index}`, "and its prompt must be text");
    const completion = replyIn(query, prompt, index);
    return { ground_truth: labels[index], prompt, completion, hasEnded: hasEndToken(completion) };
  });
  // A reply without an end token was cut off, unless this trainer's decoder drops them.
  const otherwise = rollouts.some(({ hasEnded }) => hasEnded) ? "length" : "unknown";
  return rollouts.map(({ hasEnded, ...rollout }) => ({
    ...rollout,
    finish_reason: hasEnded ? "stop" : otherwise,
  }));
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
