/** Draws a Vega-Lite chart now, so that the page needs no script. */
import { raw } from "hono/html";
import * as vega from "vega";
import { type Config, compile, type TopLevelSpec } from "vega-lite";
import { sum } from "../statistics.js";
import { type Html, html } from "./html.js";
import { COLORS, FONT } from "./style.js";

const LABEL_SIZE = 12;

const CONFIG: Config = {
  font: FONT,
  aria: false,
  background: "transparent",
  view: { stroke: null },
  axis: {
    domain: false,
    ticks: false,
    gridColor: COLORS.rule,
    labelColor: COLORS.muted,
    labelFontSize: LABEL_SIZE,
    labelPadding: 7,
    titleColor: COLORS.muted,
    titleFontSize: 12,
    titleFontWeight: "normal",
    titlePadding: 8,
  },
  header: { title: null, labelColor: COLORS.ink, labelFontSize: 13, labelFontWeight: 600 },
};

/** Estimates a width in ems that is enough for DejaVu Sans, the widest of the usual system fonts. */
function widthOfLetter(letter: string): number {
  if (/[ijlI.,:;'| ·]/.test(letter)) return 0.34;
  if (/[frt()/-]/.test(letter)) return 0.42;
  return /[mwMW%@]|[^\0-\u2e7f]/u.test(letter) ? 1 : /[A-Z]/.test(letter) ? 0.72 : 0.63;
}

export function textWidth(text: string, fontSize = LABEL_SIZE): number {
  return Math.ceil(fontSize * sum([...text], widthOfLetter));
}

// Without a canvas Vega takes every letter for 0.8 em, which leaves a third of a long label's room empty.
// Its types leave `textMetrics` out, and the only other way is to install a native canvas.
(vega as unknown as { textMetrics: { width: unknown } }).textMetrics.width = (
  { fontSize }: { fontSize?: number },
  text: unknown,
): number => textWidth(String(text ?? ""), fontSize);

export async function chart(title: string, spec: TopLevelSpec): Promise<Awaited<Html>> {
  const view = new vega.View(vega.parse(compile(spec, { config: CONFIG }).spec), { renderer: "none" });
  // Vega escapes the text that it draws.
  const svg = raw(await view.toSVG());
  view.finalize();
  return html`<figure class="chart"><figcaption>${title}</figcaption>${svg}</figure>\n`;
}
