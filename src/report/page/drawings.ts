/** Turns a kind's drawing of a state into markup. */
import type { Drawing, Part, Piece } from "../../kinds/drawing.js";
import { shortened } from "../table.js";
import { type Content, type Html, html } from "./html.js";
import { COLORS } from "./style.js";

const MAX_TEXT = 600;
const RADIUS = 120;
const MARGIN = 30;
/** A graph with more edges than this shows only the faulty ones, since the rest would fill the circle. */
const MAX_EDGES = 600;

function marked(tag: "td" | "li" | "span", { text, tone }: Piece, moreClasses?: Content): Html {
  return html`<${tag} class="${tone}${moreClasses}">${shortened(text, MAX_TEXT)}</${tag}>`;
}

function board({ rows, header, box }: Extract<Part, { rows: unknown }>): Html {
  const edge = (at: number, side: 0 | 1): Content => box && at % box[side] === 0 && [" top", " left"][side];
  const body = rows.map((pieces, row) => {
    const cells = pieces.map((cell, column) => marked("td", cell, [edge(row, 0), edge(column, 1)]));
    return html`<tr>${cells}</tr>`;
  });
  const head = header && html`<tr>${header.map((name) => html`<th>${name}</th>`)}</tr>`;
  return html`<table class="board${box && " boxed"}">${head}${body}</table>`;
}

/** Vertices stand on a circle, each with its colour inside and its number outside. */
function graph({ vertices, edges }: Extract<Part, { edges: unknown }>): Html {
  const size = Math.min(10, (2.6 * RADIUS) / vertices.length);
  const at = (vertex: number, radius = RADIUS): string[] => {
    const angle = (2 * Math.PI * vertex) / vertices.length;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)].map((length) => length.toFixed(1));
  };
  const lines = (isFault: boolean): string =>
    edges
      .filter((edge) => edge.isFault === isFault)
      .slice(0, MAX_EDGES)
      .map(({ ends }) => `M${at(ends[0])}L${at(ends[1])}`)
      .join("");
  const dots = vertices.map(({ color, isFault }, vertex) => {
    const [[x, y], [labelX, labelY]] = [at(vertex), at(vertex, RADIUS + size + 10)];
    const fill = color === 0 ? "#fff" : `hsl(${(75 + 137 * color) % 360} 60% 82%)`;
    const [stroke, width] = isFault ? [COLORS.fault, 3] : ["#9aa4af", 1];
    return html`<circle${isFault && html` class="fault"`} cx="${x}" cy="${y}" r="${size}" fill="${fill}" stroke="${stroke}" stroke-width="${width}"/>
<text x="${x}" y="${y}" dy=".35em" font-weight="600">${color || ""}</text>
<text x="${labelX}" y="${labelY}" dy=".35em" fill="${isFault ? COLORS.fault : COLORS.muted}">${vertex}</text>`;
  });
  const half = RADIUS + MARGIN;
  return html`<svg width="${2 * half}" height="${2 * half}" viewBox="${-half} ${-half} ${2 * half} ${2 * half}" text-anchor="middle" font-size="${1.1 * size}">
<path d="${edges.length <= MAX_EDGES && lines(false)}" stroke="#c3cad2" stroke-width=".8"/>
<path d="${lines(true)}" stroke="${COLORS.fault}" stroke-width="3"/>${dots}</svg>`;
}

export function drawingHtml(drawing: Drawing): Content {
  return drawing.map((part) => {
    if ("rows" in part) return board(part);
    if ("edges" in part) return graph(part);
    if ("lines" in part) return html`<ul class="lines">${part.lines.map((line) => marked("li", line))}</ul>`;
    return html`<div class="cards">${part.cards.map((card) => marked("span", card))}</div>`;
  });
}
