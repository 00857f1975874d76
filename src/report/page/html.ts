/** Markup in which every value is escaped, unless it is markup itself. */
import { html as escapingHtml } from "hono/html";
import { printable } from "../../errors.js";
import type { Table } from "../table.js";

/** Markup, which is a promise while a chart inside it is being drawn. */
export type Html = ReturnType<typeof escapingHtml>;

export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** Hono escapes markup but not control codes, which could hide or reorder text. */
function withoutControls(content: Content): Content {
  if (Array.isArray(content)) return content.map(withoutControls);
  if (typeof content !== "string") return content;
  return content.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, printable);
}

export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  return escapingHtml(parts, ...values.map(withoutControls));
}

export function panels(charts: Html[]): Html {
  return html`<div class="panels">${charts}</div>`;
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
