/** OpenRLHF's remote reward: `{ query, prompts, labels }` in, `{ rewards, scores, extra_logs }` out. */
import { badRow, quote } from "../errors.js";
import type { Batch } from "../io/batch.js";
import { release } from "../io/batch.js";
import { giveWay } from "../io/pace.js";
import { WrittenRow } from "../io/read/rows.js";
import type { Fields } from "../kinds/kind.js";
import { LIMITS } from "../limits.js";
import { hasEndToken } from "../replies/reasoning.js";
import type { Answer, Verdict } from "../types.js";
import { type Outline, QUOTE } from "./outline.js";
import { parseJson, type Request, RowList } from "./request.js";
import { listItems, type Rows } from "./service.js";

/**
 * Where decoding has changed a prompt's spacing or special tokens, this many of its last characters find it.
 */
const ANCHOR_LENGTH = 200;
/** That search takes much memory, so it reads only this much of a query's start and of a prompt's end. */
const SEARCHED_LENGTH = 2 ** 21;
const MAX_FALSE_STARTS = 16;
const SPECIAL_TOKEN = String.raw`<[|｜][^<>\n]{1,40}[|｜]>|<\/?s>|<(?:pad|bos|eos|unk|start_of_turn|end_of_turn)>|\[PAD\]`;
const IGNORED = new RegExp(String.raw`${SPECIAL_TOKEN}|\s`, "g");
const KEPT_CHARACTER = new RegExp(String.raw`(?:${SPECIAL_TOKEN}|\s)*[^]`, "y");
/** What a chat template puts after the prompt's last word. */
const TEMPLATE_END = new RegExp(String.raw`(?:${SPECIAL_TOKEN}|\s)*$`);

/** Finds the prompt by its opening, because `indexOf` with a long needle can take quadratic time. */
function placeOf(prompt: string, query: string): number {
  const opening = prompt.slice(0, ANCHOR_LENGTH);
  let start = query.indexOf(opening);
  for (let tries = 0; start >= 0 && tries < MAX_FALSE_STARTS; tries++) {
    if (query.slice(start, start + prompt.length) === prompt) return start;
    start = query.indexOf(opening, start + 1);
  }
  return -1;
}

/**
 * Returns what follows the prompt in the query. Grading the whole query would grade the prompt's own words.
 */
function replyIn(query: string, prompt: string, index: number): string {
  const start = placeOf(prompt, query);
  if (start >= 0) return query.slice(start + prompt.length);
  const anchor = prompt.slice(-SEARCHED_LENGTH).replace(IGNORED, "").slice(-ANCHOR_LENGTH);
  const found = query.slice(0, SEARCHED_LENGTH).replace(IGNORED, "").indexOf(anchor);
  if (found < 0) throw badRow(`query ${index}`, "does not hold its prompt");
  KEPT_CHARACTER.lastIndex = 0;
  for (let left = found + anchor.length; left > 0; left--) KEPT_CHARACTER.test(query);
  let reply = query.slice(KEPT_CHARACTER.lastIndex);
  // The template's end token closes the user's turn, and must not be taken for the end of the reply.
  for (const token of TEMPLATE_END.exec(prompt.slice(-ANCHOR_LENGTH))?.[0].match(IGNORED) ?? [])
    if (reply.trimStart().startsWith(token)) reply = reply.trimStart().slice(token.length);
  return reply;
}

const [PROMPT_NAME, LABEL_NAME, ROW_END] = [',"prompt":', ',"ground_truth":', "}"].map((text) =>
  Buffer.from(text),
);

async function listNamed(request: Request, name: string): Promise<Outline> {
  const list = await request.list(name);
  if (list instanceof RowList) return list.items;
  throw badRow(name, list === undefined ? "is missing" : `expected a list, not ${quote(list)}`);
}

/** The rows to verify, each made when its turn comes. A label goes on as its text, for a worker to parse. */
export async function rolloutsOf(request: Request): Promise<Rows> {
  const queries = await listNamed(request, "query");
  const prompts = await listNamed(request, "prompts");
  const labels = await listNamed(request, "labels");
  const { length } = queries;
  if (prompts.length !== length || labels.length !== length)
    throw badRow("query", "must be as long as prompts and labels");
  for (const [index, excess] of labels.oversized) throw badRow(`label ${index}`, excess);

  async function replyAt(index: number): Promise<string> {
    const [query, prompt] = [queries.part(index), prompts.part(index)];
    if (query[0] !== QUOTE || prompt[0] !== QUOTE)
      throw badRow(`query ${index}`, "and its prompt must be text");
    if (query.length + prompt.length > LIMITS.rowBytes)
      throw badRow(
        `query ${index}`,
        `and its prompt are longer than the limit of ${LIMITS.rowBytes / 2 ** 20} MiB`,
      );
    await giveWay();
    return replyIn(parseJson(query) as string, parseJson(prompt) as string, index);
  }

  // A reply without an end token was cut off, unless this trainer's decoder drops them.
  let someEnded = false;
  let last = { index: -1, reply: "" };
  while (!someEnded && last.index + 1 < length) {
    last = { index: last.index + 1, reply: await replyAt(last.index + 1) };
    someEnded = hasEndToken(last.reply);
  }

  async function* rollouts(): AsyncGenerator<WrittenRow> {
    for (let index = 0; index < length; index++) {
      const completion = index === last.index ? last.reply : await replyAt(index);
      const ending = someEnded ? (hasEndToken(completion) ? "stop" : "length") : "unknown";
      await giveWay();
      // Joined as bytes, since joining the texts would copy a long reply once more.
      const reply = Buffer.from(JSON.stringify(completion));
      const row = Buffer.concat([
        Buffer.from(`{"finish_reason":"${ending}","completion":`),
        reply,
        PROMPT_NAME,
        prompts.part(index),
        LABEL_NAME,
        labels.part(index),
        ROW_END,
      ]);
      release(reply);
      yield new WrittenRow(row);
    }
  }
  return { length, [Symbol.asyncIterator]: rollouts };
}

/** This protocol has no way to skip a rollout, so one that cannot be judged fails the request. */
export async function rewardsOf(batches: AsyncIterable<Batch>): Promise<Fields> {
  const rewards: number[] = [];
  const wellFormed: number[] = [];
  for await (const batch of batches) {
    const verdicts: Answer<Verdict>[] = JSON.parse(`[${listItems(batch)}]`);
    for (const { line, error, reward, well_formed } of verdicts) {
      if (typeof reward !== "number")
        throw badRow(`label ${line - 1}`, error ?? "the budget ran out before it could be judged");
      rewards.push(reward);
      wellFormed.push(Number(well_formed));
    }
  }
  return { rewards, scores: rewards, extra_logs: { well_formed: wellFormed } };
}
