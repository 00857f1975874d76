/** A report as one page, which holds no script and loads nothing. */
import { raw } from "hono/html";
import { counted, grouped } from "../../counts.js";
import type { Summary } from "../summary.js";
import { NOTHING, percent, span } from "../table.js";
import { notesOf } from "../tables.js";
import { chainSection } from "./chains.js";
import { type Content, type Html, html, note } from "./html.js";
import { ChartedModels, MAX_MODELS } from "./models.js";
import {
  accuracySection,
  excludedSection,
  groupSection,
  reasonSection,
  toolSection,
  trainingSection,
} from "./overview.js";
import { failingReplies } from "./replies.js";
import { STYLE } from "./style.js";
import { checkSection, traceSection, transitionSection } from "./tasks.js";

/** A section that returns nothing is left out of the page. */
type Section = (summary: Summary, models: ChartedModels) => Content;

const SECTIONS: [id: string, title: string, section: Section][] = [
  ["groups", "Chosen groups", groupSection],
  ["training", "Training", trainingSection],
  ["accuracy", "Accuracy", accuracySection],
  ["reasons", "Why replies are wrong", reasonSection],
  ["check", "Check", checkSection],
  ["transition", "Transition", transitionSection],
  ["traces", "Traces", traceSection],
  ["chains", "Chain failure atlas", chainSection],
  ["tools", "Tool use", toolSection],
  ["replies", "Failing replies", failingReplies],
  ["apart", "Counted apart", excludedSection],
];

function tiles({ total: { rows, right, wrong, unjudged, errors, accuracy, interval } }: Summary): Html {
  const all = [
    [percent(accuracy) ?? NOTHING, `accuracy${interval ? `, 95% interval ${span(interval)}` : ""}`],
    [grouped(rows), `rows: ${grouped(right)} right, ${grouped(wrong)} wrong`],
    [grouped(unjudged), "unjudged, counted apart"],
    [grouped(errors), `${errors === 1 ? "error" : "errors"}, counted apart`],
  ];
  return html`<div class="tiles">${all.map(([figure, words]) => html`<div><b>${figure}</b>${words}</div>`)}</div>`;
}

export async function reportPage(summary: Summary): Promise<string> {
  const models = new ChartedModels(summary);
  const [links, sections]: Html[][] = [[], []];
  for (const [id, title, section] of SECTIONS) {
    const content = section(summary, models);
    if (!content) continue;
    links.push(html`<a href="#${id}">${title}</a>`);
    sections.push(html`<section id="${id}"><h2>${title}</h2>\n${content}</section>\n`);
  }
  const crowd = `Charts show the ${MAX_MODELS} models with the most rows. The tables have ${counted(models.leftOut, "other")} too.`;
  const page = await html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>finestep report</title>
<style>${raw(STYLE)}</style>
</head>
<body>
<h1>finestep report</h1>
${notesOf(summary).map(note)}${models.leftOut > 0 && note(crowd)}
${tiles(summary)}
<nav>${links}</nav>
${sections}</body>
</html>
`;
  return page.toString();
}
