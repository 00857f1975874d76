/** The look of the page. Blue and orange stay apart for colour-blind readers. */

export const FONT = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif";

export const COLORS = {
  ink: "#1f2328",
  muted: "#59636e",
  rule: "#e4e8ec",
  accent: "#0b5cad",
  pale: "#b9d5f1",
  fault: "#c8410b",
};

export const SERIES = [
  ...["#0b5cad", "#e08a1e", "#1a9670", "#c2437f", "#7a5cc4"],
  ...["#4fb0dd", "#8c5a2b", "#8ca520", "#d9534a", "#59636e"],
];

const { ink, muted, rule, accent, fault } = COLORS;

export const STYLE = `
* { box-sizing: border-box }
body { margin: 0 auto; max-width: 1160px; padding: 40px 28px 64px; font: 15px/1.5 ${FONT}; color: ${ink}; background: #fff }
h1 { margin: 0; font-size: 28px; letter-spacing: -.02em }
h2 { margin: 48px 0 4px; padding-top: 20px; border-top: 1px solid ${rule}; font-size: 21px; letter-spacing: -.01em }
h3 { margin: 28px 0 4px; font-size: 15px; overflow-wrap: anywhere }
h3 span, .note { color: ${muted}; font-weight: 400 }
.note { margin: 4px 0 12px; max-width: 84ch; font-size: 14px }
@media print { body { padding: 0 } nav { visibility: hidden } * { print-color-adjust: exact } }
nav { display: flex; flex-wrap: wrap; gap: 4px 20px; margin-top: 20px }
a { color: ${accent}; text-decoration: none }
a:hover { text-decoration: underline }
.tiles { display: flex; flex-wrap: wrap; gap: 12px; margin: 20px 0 0 }
.tiles div { flex: 1 1 170px; padding: 12px 16px; border-radius: 8px; background: #f5f7f9; color: ${muted}; font-size: 13px }
.tiles b { display: block; color: ${ink}; font-size: 26px; line-height: 1.3; font-weight: 600 }
.panels { display: flex; flex-wrap: wrap; gap: 0 16px }
figure { margin: 0; max-width: 100% }
.chart { margin: 14px 0; overflow-x: auto; break-inside: avoid }
.chart figcaption, summary { font-size: 14px; font-weight: 600 }
.chart svg { display: block; margin-top: 4px; overflow: visible }
.panels .chart figcaption { width: 0; min-width: 100%; overflow-wrap: anywhere }
.legend { display: flex; flex-wrap: wrap; gap: 2px 18px; margin: 10px 0 0; padding: 0; list-style: none; font-size: 13px }
.legend svg { margin-right: 6px }
details { margin: 14px 0 }
summary { cursor: pointer }
.wide { overflow-x: auto }
table { border-collapse: collapse }
.data { margin-top: 6px; font-size: 13px; font-variant-numeric: tabular-nums; white-space: nowrap }
.data th, .data td { padding: 4px 12px; border-bottom: 1px solid ${rule}; text-align: left }
.data th { color: ${muted}; font-weight: 500; border-color: #b6bec7 }
.data .figure { text-align: right }
.data tbody tr:hover { background: #f5f7f9 }
.examples { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 330px), 1fr)); gap: 14px; margin-top: 10px }
article { display: flex; flex-direction: column; gap: 10px; min-width: 0; padding: 14px; border: 1px solid ${rule}; border-radius: 8px; font-size: 13px; overflow-wrap: anywhere; break-inside: avoid }
article header span, article figcaption { display: block; color: ${muted} }
article p { margin: 0 }
article figure { display: grid; gap: 6px; justify-items: start; overflow-x: auto }
article svg { max-width: 100%; height: auto }
pre { font: 12px/1.45 ui-monospace, Menlo, Consolas, monospace }
.reply { display: flex; flex-direction: column-reverse; flex: 1 1 150px; min-height: 0; contain: size; padding: 8px 10px; overflow: auto; border-radius: 6px; background: #f5f7f9 }
.reply pre { margin: 0 0 auto; white-space: pre-wrap }
.board td, .board th { padding: 2px 8px; height: 24px; border: 1px solid #cfd5dc; text-align: left; overflow-wrap: normal }
.board th { color: ${muted}; font-weight: 500 }
.boxed { border: 2px solid ${muted} }
.boxed td { width: 25px; height: 25px; padding: 0; text-align: center }
.boxed .top { border-top: 2px solid ${muted} }
.boxed .left { border-left: 2px solid ${muted} }
.cards { display: flex; flex-wrap: wrap; gap: 6px }
.cards span { min-width: 32px; padding: 4px 9px; border: 1px solid #cfd5dc; border-radius: 6px }
.lines { display: grid; gap: 2px; width: 100%; margin: 0; padding: 0; list-style: none; font-size: 12px }
.lines li { color: ${muted}; font-weight: 400 }
.lines .played { color: ${accent} }
.lines .fault { padding: 3px 8px; color: #8f2a04; box-shadow: inset 3px 0 0 ${fault} }
.given { font-weight: 600 }
.played { color: ${accent} }
.fault { color: #8f2a04; background: #fde3d3; font-weight: 600; box-shadow: inset 0 0 0 2px ${fault} }
.cards .fault { border-color: ${fault}; box-shadow: inset 0 0 0 1px ${fault} }
`;
