/** Removes a reply's reasoning, and whatever follows its end token. */

/** Each pair opens and closes a block of reasoning. */
const BLOCKS: readonly [opener: string, closer: string][] = [
  ["<think>", "</think>"],
  ["<thinking>", "</thinking>"],
  ["<thought>", "</thought>"],
  ["<reasoning>", "</reasoning>"],
  ["<seed:think>", "</seed:think>"],
  ["[think]", "[/think]"],
  ["◁think▷", "◁/think▷"],
  ["<|begin_of_thought|>", "<|end_of_thought|>"],
  ["<|start_thinking|>", "<|end_thinking|>"],
  ["<|channel>thought", "<channel|>"],
  // gpt-oss answers in its final channel, and in no other.
  ["<|channel|>analysis", "<|channel|>final"],
  ["<|channel|>commentary", "<|channel|>final"],
];

/** Text after one of these is ignored, because a base model may go on with a question of its own. */
const END_TOKENS = [
  ...["<|endoftext|>", "<|end_of_text|>", "<|im_end|>", "<|eot_id|>", "<|return|>", "<|end|>", "<|user|>"],
  ...["<｜end▁of▁sentence｜>", "<end_of_turn>", "<turn|>", "<eos>", "<seed:eos>", "</s>"],
];

/** The channels of gpt-oss once a decoder has dropped the special tokens: `analysis...assistantfinal...`. */
const BARE_START =
  /^(?:\s*(?:assistant)?(?:analysis|commentary)(?:(?![\s:,.])| [A-Z])|(final)(?=[^\sa-z:,.]))/;
const BARE_CLOSER = "assistantfinal";
/** On transformers before 5.13, TRL's parser drops the first channel's header, and calls the final one `analysis`. */
const RENAMED_FINAL = "<|end|><|start|>assistant<|channel|>analysis<|message|>";

/** `<|end|>` before another message of the same reply, and `</s>` after struck-out words, end nothing. */
const NO_END = /<\|end\|>\s*<\|start\|>assistant|<\/s>(?<=[^\n]<s>[^\n<]{0,400}<\/s>)/iy;
const CLOSERS = new Map(BLOCKS);
const ANY_BLOCK = "</think>";
const MARK = new RegExp(
  [...BLOCKS.flat(), ...END_TOKENS].map((mark) => mark.replace(/[|[\]]/g, "\\$&")).join("|"),
  "gi",
);
/** This much of a prompt's end holds the end of its chat template and a few prefilled words. */
const PROMPT_END = 200;

/** Where the first mark may be, or -1. Looking for fixed text is several times as fast as a pattern. */
function firstSign(text: string): number {
  return (text.includes("K]") && text.includes("THINK]")) || text.includes("◁") ? 0 : text.indexOf("<");
}

interface Scan {
  /** The text between the last reasoning and the end of the reply. */
  start: number;
  end: number;
  isOpen: boolean;
}

function scan(text: string, thinking: boolean): Scan {
  const found = { start: 0, end: text.length, isOpen: thinking };
  /** Inside a block, the marks of other blocks are plain text. `</think>` closes any block, since models mix them up. */
  let awaited: string | undefined;
  const first = firstSign(text);
  if (first < 0) return found;
  MARK.lastIndex = first;
  for (let match = MARK.exec(text); match; match = MARK.exec(text)) {
    const mark = match[0].toLowerCase();
    if (END_TOKENS.includes(mark)) {
      NO_END.lastIndex = match.index;
      if (NO_END.test(text)) continue;
      found.end = match.index;
      break;
    }
    if (CLOSERS.has(mark)) {
      awaited ??= CLOSERS.get(mark);
      found.isOpen = true;
    } else if (awaited === undefined || mark === awaited || mark === ANY_BLOCK) {
      awaited = undefined;
      found.isOpen = false;
      found.start = MARK.lastIndex;
    }
  }
  return found;
}

/**
 * Returns the text between the reasoning and the reply's end, or undefined if the reasoning never ends. `thinking`
 * says that the prompt opened the reasoning.
 */
export function afterReasoning(reply: string, thinking: boolean): string | undefined {
  const { start, end, isOpen } = scan(reply, thinking);
  const first = isOpen && !thinking ? reply.indexOf("<|") : -1;
  if (first >= 0 && reply.startsWith(RENAMED_FINAL, first))
    return afterReasoning(ANY_BLOCK + reply.slice(first + RENAMED_FINAL.length), true);
  const text = reply.slice(start, end);
  const bare = text.includes("final") && text.includes(BARE_CLOSER) ? text.lastIndexOf(BARE_CLOSER) : -1;
  if (bare >= 0) return text.slice(bare + BARE_CLOSER.length);
  if (isOpen) return undefined;
  const opener = start === 0 ? BARE_START.exec(text) : null;
  return opener === null ? text : opener[1] && text.slice(opener[1].length);
}

export function beforeEndToken(reply: string): string {
  return reply.slice(0, scan(reply, false).end);
}

export function hasEndToken(reply: string): boolean {
  return scan(reply, false).end < reply.length;
}

/** Whether a prompt leaves the model inside reasoning. A tag in the middle of a sentence is only a mention. */
export function opensReasoning(prompt: string): boolean {
  const end = prompt.slice(-PROMPT_END);
  MARK.lastIndex = 0;
  const last = [...end.matchAll(MARK)].at(-1);
  if (!last || !CLOSERS.has(last[0].toLowerCase())) return false;
  const after = end.slice(last.index + last[0].length);
  return after.trim() === "" || /(?:>|>assistant\n|assistant: ?)$/i.test(end.slice(0, last.index));
}
