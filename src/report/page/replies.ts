/** The failing replies, under their reasons. */
import { counted } from "../../counts.js";
import { piece } from "../../kinds/drawing.js";
import { groupsOf } from "../groups.js";
import { sum } from "../statistics.js";
import type { Summary } from "../summary.js";
import { labelOf, shortened } from "../table.js";
import { placeOf, scalar, type VerdictRow } from "../verdicts.js";
import { drawingHtml } from "./drawings.js";
import { explainRow, replyText } from "./explanations.js";
import { type Content, type Html, html, note } from "./html.js";

/** The end of a reply holds its answer. */
const MAX_REPLY_LENGTH = 3000;
const MAX_REMARK_LENGTH = 300;

function endOf(reply: string): string {
  const cut = reply.length - MAX_REPLY_LENGTH;
  if (cut <= 0) return reply.trim() || "(an empty reply)";
  return `(${counted(cut, "character")} left out)\n…${reply.slice(cut)}`;
}

/** What was graded, where the explanation does not show it. */
function gradedText({ answer, reason }: VerdictRow["fields"]): string | undefined {
  const text = scalar(answer);
  if (reason === "truncated") return "The reply is cut short.";
  if (reason === "no_answer") return "No answer was found in the reply.";
  if (text === null) return undefined;
  return `${reason === "unparsable" ? "No answer can be read from" : "The reply's answer is"} “${text}”.`;
}

function card(row: VerdictRow): Html {
  const { pictures = [], remarks = [], claim, hasAnswer } = explainRow(row) ?? {};
  const faults = [claim, hasAnswer ? undefined : gradedText(row.fields)].flatMap((text) =>
    text ? [piece(text, true, false)] : [],
  );
  const reply = replyText(row);
  const figures = pictures.map(
    ({ caption, drawing }) =>
      html`<figure><figcaption>${caption}</figcaption>${drawingHtml(drawing)}</figure>`,
  );
  const remark = remarks.flatMap((text) => (text ? [shortened(text, MAX_REMARK_LENGTH)] : [])).join(" ");
  const about = [row.kind, row.task].filter((value) => value !== null).map(labelOf);
  return html`<article><header><b>${row.model !== null && labelOf(row.model)}</b><span>${[...about, placeOf(row)].join(" · ")}</span></header>
${figures}${faults.length > 0 && drawingHtml([{ lines: faults }])}${remark && html`<p>${remark}</p>`}
${reply !== undefined && html`<div class="reply" tabindex="0"><pre>${endOf(reply)}</pre></div>`}</article>\n`;
}

export function failingReplies({ examples, details }: Summary): Content {
  const parts = groupsOf(examples, ({ fields }) => [scalar(fields.reason)])
    .map(([[reason], rows]) => {
      const count = sum(details.reasons, (share) => (share.reason === reason ? share.rows : 0));
      return { reason, rows, count };
    })
    .sort((a, b) => b.count - a.count)
    .map(
      ({ reason, rows, count }) => html`<h3>${labelOf(reason)} <span>· ${counted(count, "row")}</span></h3>
<div class="examples">${rows.map(card)}</div>`,
    );
  return (
    parts.length > 0 && [
      note(
        "A few for each reason, with the fault in orange. Line numbers are those of the verdicts, and a reply is scrolled to its end.",
      ),
      parts,
    ]
  );
}
