/** Markup in which every value is escaped, unless it is markup itself. */
import { printable } from "../../errors.js";
import type { Table } from "../table.js";

export class Html {
  constructor(readonly source: string) {}
}

export type Content = Html | string | number | false | null | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Html) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content)
    .replaceAll("\r\n", "\n")
    .replace(/[^\n\t]+/g, printable)
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(parts.map((part, index) => part + sourceOf(values[index])).join(""));
}

export function note(text: string): Html {
  return html`<p class="note">${text}</p>`;
}

/** A longer table starts folded. */
const MAX_OPEN_ROWS = 16;

export function tableHtml(
  { title, header, rows, isFigure }: Table,
  isOpen = rows.length <= MAX_OPEN_ROWS,
): Content {
  const side = (at: number): Content => isFigure[at] && html` class="figure"`;
  const head = header.map((cell, at) => html`<th${side(at)}>${cell}</th>`);
  const body = rows.map(
    (row) => html`<tr>${row.map((cell, at) => html`<td${side(at)}>${cell}</td>`)}</tr>\n`,
  );
  return (
    rows.length > 0 &&
    html`<details${isOpen && html` open`}><summary>${title}</summary><div class="wide"><table class="data">
<thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div></details>\n`
  );
}
