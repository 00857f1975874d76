/** Draws a search tree from left to right, as one self-contained SVG. */

import { html } from "hono/html";
import { counted, grouped } from "../../counts.js";
import { printable } from "../../errors.js";
import { COLORS } from "../page/style.js";
import { shortened } from "../table.js";
import { type Box, heightOf, layOut } from "./layout.js";
import type { Status, Tree } from "./shape.js";

const MARGIN = 32;
const HEADER_HEIGHT = 128;
const ROW_HEIGHT = 27;
const BOX_HEIGHT = 21;
const MIN_WIDTH = 1000;
const COLUMN_GAP = { least: 22, most: 150 };
/** Labels are set in a fixed-width font, so their widths are known without measuring. */
const CHAR_WIDTH = 7.3;
const MAX_LABEL = 28;
const MONO = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="12"';

/** Blue and orange stay apart for colour-blind readers; shape and weight repeat the difference for print. */
const STYLES: Record<Status, { name: string; fill: string; line: string; ink: string; radius: number }> = {
  solved: { name: "solved", fill: COLORS.accent, line: COLORS.accent, ink: "#ffffff", radius: 10.5 },
  solvable: { name: "solvable", fill: "#dcecfb", line: "#2b7bc9", ink: "#0a3a6b", radius: 10.5 },
  dead: { name: "dead end", fill: "#fdeee2", line: "#e39a63", ink: "#8a3f0a", radius: 2 },
  unknown: { name: "unknown (budget spent)", fill: "#eceef1", line: "#7d8590", ink: "#3d444d", radius: 6 },
};

interface Placed {
  box: Box;
  column: number;
  row: number;
  parent?: Placed;
}

/** XML forbids lone surrogates, U+FFFE and U+FFFF, even as entities. */
function escaped(text: string): string {
  return html`${printable(text).replace(/[\p{Cs}\ufffe\uffff]/gu, "\ufffd")}`.toString();
}

function textOf({ label, nodes }: Box): string {
  if (label === undefined) return `+${grouped(nodes)}`;
  return shortened(label, MAX_LABEL) + (nodes > 1 ? ` »${nodes - 1}` : "");
}

function widthOf(box: Box): number {
  return Math.round(textOf(box).length * CHAR_WIDTH) + 16;
}

function place(box: Box, column: number, row: number, parent?: Placed): Placed[] {
  const placed = { box, column, row, parent };
  return [placed, ...box.children.flatMap((child) => place(child, column + 1, row + child.offset, placed))];
}

function drawBox(box: Box, x: number, y: number): string {
  const { fill, line, ink, radius } = STYLES[box.status];
  const isFold = box.label === undefined;
  const width = widthOf(box);
  const paint = isFold
    ? `fill="#ffffff" stroke="${line}" stroke-dasharray="3 2"`
    : `fill="${fill}" stroke="${line}"`;
  const weight = box.status === "solved" ? ' font-weight="bold"' : "";
  return (
    `<rect x="${x}" y="${y - BOX_HEIGHT / 2}" width="${width}" height="${BOX_HEIGHT}" rx="${radius}" ${paint}/>` +
    `<text x="${x + width / 2}" y="${y + 4}" fill="${ink}" text-anchor="middle" ${MONO}${weight}>` +
    `${escaped(textOf(box))}</text>`
  );
}

/** Runs level to the end of the parent's column, so that it cannot cut through a wider box there. */
function drawEdge(box: Box, [x0, bend, x1]: number[], y0: number, y1: number): string {
  const middle = (bend + x1) / 2;
  const width = box.status === "dead" || box.label === undefined ? 1.1 : 2.2;
  const dashes = box.label === undefined ? ' stroke-dasharray="3 3"' : "";
  const path = `M${x0} ${y0}H${bend}C${middle} ${y0} ${middle} ${y1} ${x1} ${y1}`;
  return `<path d="${path}" fill="none" stroke="${STYLES[box.status].line}" stroke-width="${width}"${dashes}/>`;
}

function drawLegend(boxes: Box[], { nodes, complete }: Tree): { parts: string[]; right: number } {
  const sample = (status: Status, label?: string, count = 1): Box => ({
    label,
    status,
    nodes: count,
    offset: 0,
    children: [],
  });
  const entries: [Box, string][] = (Object.keys(STYLES) as Status[])
    .filter((status) => status !== "unknown" || nodes.unknown > 0)
    .map((status) => [sample(status, grouped(nodes[status])), STYLES[status].name]);
  const fold = boxes.find((box) => box.label === undefined);
  if (fold) entries.push([fold, "nodes not drawn"]);
  const run = boxes.find((box) => box.label !== undefined && box.nodes > 1);
  // Where the walk stopped early, a node with one child may have others.
  if (run) entries.push([run, `then ${counted(run.nodes - 1, complete ? "forced move" : "more move")}`]);
  const y = MARGIN + 68;
  let x = MARGIN;
  const parts = entries.map(([box, name]) => {
    const [left, nameLeft] = [x, x + widthOf(box) + 8];
    x = Math.round(nameLeft + name.length * CHAR_WIDTH + 22);
    return `${drawBox(box, left, y)}<text x="${nameLeft}" y="${y + 4.5}" font-size="13" fill="#3d444d">${name}</text>`;
  });
  return { parts, right: x };
}

function drawTitle({ row, root, complete }: Tree, width: number): string[] {
  const extent = complete ? counted(root.size, "node") : `the first ${counted(root.size, "node")}`;
  const title = escaped(`Search tree of ${row.kind}: ${extent}`);
  const isStart =
    row.state.replace(/[\s,]/g, "") === row.problem.replace(/[\s,]|=.*/g, "") || /^[0 ]*$/.test(row.state);
  const subject = isStart ? row.problem : `${shortened(row.problem, 81)}  from  ${row.state}`;
  const fits = Math.floor((width - 2 * MARGIN) / CHAR_WIDTH);
  return [
    `<title>${title}</title>`,
    `<text x="${MARGIN}" y="${MARGIN + 14}" font-size="22" font-weight="bold" fill="${COLORS.ink}">${title}</text>`,
    `<text x="${MARGIN}" y="${MARGIN + 38}" fill="${COLORS.muted}" ${MONO}>${escaped(shortened(subject, fits))}</text>`,
  ];
}

export function treeSvg(tree: Tree): string {
  const outline = layOut(tree.root);
  const placed = place(outline.box, 0, -Math.min(...outline.top));
  const widths = outline.top.map(() => 0);
  for (const { box, column } of placed) widths[column] = Math.max(widths[column], widthOf(box));
  // A shallow tree spreads out to fill the page.
  const spare = MIN_WIDTH - 2 * MARGIN - widths.reduce((sum, width) => sum + width);
  const gap = Math.min(
    COLUMN_GAP.most,
    Math.max(COLUMN_GAP.least, Math.floor(spare / Math.max(1, widths.length - 1))),
  );
  const lefts = [MARGIN];
  for (const [column, width] of widths.entries()) lefts.push(lefts[column] + width + gap);
  const yOf = ({ row }: Placed): number => Math.round(HEADER_HEIGHT + (row + 0.5) * ROW_HEIGHT);

  const edges = placed.flatMap((child) => {
    const { parent, box, column } = child;
    if (!parent) return [];
    const xs = [lefts[parent.column] + widthOf(parent.box), lefts[column] - gap, lefts[column]];
    return drawEdge(box, xs, yOf(parent), yOf(child));
  });
  const legend = drawLegend(
    placed.map(({ box }) => box),
    tree,
  );
  const width = Math.max(MIN_WIDTH, legend.right, lefts[widths.length] - gap + MARGIN);
  const height = Math.ceil(HEADER_HEIGHT + heightOf(outline) * ROW_HEIGHT + MARGIN);
  const [title, ...heading] = drawTitle(tree, width);
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"` +
      ' role="img" font-family="Helvetica, Arial, DejaVu Sans, sans-serif">',
    title,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    ...heading,
    '<g id="legend">',
    ...legend.parts,
    '</g>\n<g id="tree">',
    ...edges,
    ...placed.map((item) => drawBox(item.box, lefts[item.column], yOf(item))),
    "</g>\n</svg>\n",
  ].join("\n");
}
