/** Keeps the key out of what a server sends back, since that is printed and stored. */

const HIDDEN = "[key]";
/** A shorter key is a placeholder such as `none`, which a model may well write. */
const TELLING_LENGTH = 8;

/** For an error's text. It also hides a word with a part of the key, as when that is cut short or escaped. */
export function withoutTraceOf(key: string | undefined, text: string): string {
  if (key === undefined) return text;
  const tells = (word: string): boolean => {
    for (let at = 0; at + TELLING_LENGTH <= word.length; at++)
      if (key.includes(word.slice(at, at + TELLING_LENGTH))) return true;
    return false;
  };
  if (key.length >= TELLING_LENGTH)
    return text.replaceAll(key, HIDDEN).replace(/\S+/g, (word) => (tells(word) ? HIDDEN : word));
  const escaped = key.replace(/\W/g, "\\$&");
  return text.replace(new RegExp(`(?<!\\w)${escaped}(?!\\w)`, "g"), HIDDEN);
}

/** For a reply, which is otherwise left as it is. */
export function withoutKey<Value>(key: string | undefined, value: Value): Value {
  if (key === undefined || key.length < TELLING_LENGTH) return value;
  return JSON.parse(JSON.stringify(value), (_name, part) =>
    typeof part === "string" ? part.replaceAll(key, HIDDEN) : part,
  );
}
