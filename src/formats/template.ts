/** A user's prompt, with `{placeholders}`. */
import { badOption } from "../errors.js";

const PLACEHOLDERS = [
  ...["prompt", "rules", "puzzle", "request", "form"],
  ...["kind", "task", "problem", "state", "parent", "grandparent", "dead_child"],
] as const;

export type Placeholder = (typeof PLACEHOLDERS)[number];

/** A LaTeX command keeps its argument, as in `\boxed{answer}`. */
const PATTERN = /\\[a-z]+\{\w*\}|\{\{ ?([a-z_]{2,}) ?\}\}|\{([a-z_]{2,})\}/g;

export function checkTemplate(template: string | undefined): void {
  if (template === undefined) return;
  const names = Array.from(template.matchAll(PATTERN), (match) => match[1] ?? match[2]).filter(Boolean);
  const unknown = names.find((name) => !PLACEHOLDERS.includes(name as Placeholder));
  if (unknown === undefined && names.length > 0) return;
  const cause = unknown === undefined ? "has no placeholder" : `has the unknown placeholder {${unknown}}`;
  throw badOption("template", `${cause}; there are ${PLACEHOLDERS.map((name) => `{${name}}`).join(", ")}`);
}

/** Replaces in one pass, so a value is never searched for placeholders. */
export function fillTemplate(template: string, valueFor: (name: Placeholder) => string): string {
  return template.replace(PATTERN, (text, doubled?: string, single?: string) => {
    const name = doubled ?? single;
    return name === undefined ? text : valueFor(name as Placeholder);
  });
}
