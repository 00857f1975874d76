/** A report as one JSON object. */
import { printable } from "../errors.js";
import { named } from "./groups.js";
import type { Summary } from "./summary.js";

const CHECK_FIGURES = ["precision", "recall", "f1"];

/** JSON leaves some codes that a terminal acts on as they are. */
function inert(json: string): string {
  const unit = (half: string): string => `\\u${half.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return json.replace(/[^ -~]/gu, (code) => (printable(code) === code ? code : code.replace(/./gs, unit)));
}

export function reportJson({ total, by, groups, means, details }: Summary): string {
  const taken = [...Object.keys(total), ...CHECK_FIGURES];
  const names = by.map((name) => (taken.includes(name) ? `input_${name}` : name));
  const filled = Object.entries(details).filter(([, part]) => !Array.isArray(part) || part.length > 0);
  const report = {
    ...total,
    by: names,
    groups: groups.map(({ values, figures }) => ({ ...named(names, values), ...figures })),
    means,
    ...Object.fromEntries(filled),
  };
  return `${inert(JSON.stringify(report))}\n`;
}
