/** The sections on `check`, `transition` and `trace`. */
import { groupsOf } from "../groups.js";
import { MEASURES } from "../measures.js";
import { ranger, ratesInRanges } from "../ranges.js";
import { sum } from "../statistics.js";
import { cellsOf, type Summary, USUAL_COLUMNS } from "../summary.js";
import { labelOf } from "../table.js";
import { accuracyTable, checkTables, traceTable, transitionTables } from "../tables.js";
import type { Bar } from "../traces.js";
import { barChart, dotChart, lineChart } from "./charts.js";
import { type Content, html, note, tableHtml } from "./html.js";
import { reasonMap } from "./overview.js";
import { type Cast, panels } from "./panels.js";

const MAX_BARS = 10;

export async function checkSection(summary: Summary, cast: Cast): Promise<Content> {
  const checks = summary.usual.filter(({ values }) => values[2] === "check");
  if (cellsOf(checks).length === 0) return undefined;
  const rates = cast.only(summary.details.check);
  const steady: string[] = [];
  const parts = MEASURES.map(async (measure): Promise<Content> => {
    const measured = rates.filter((rate) => rate.measure === measure);
    const charts = groupsOf(measured, ({ kind }) => [kind])
      .filter(([, own]) => own.some(({ value }) => value !== own[0].value))
      .map(([[kind], own]) =>
        lineChart(labelOf(kind), measure, cast.points(ratesInRanges(own, ({ value }) => value))),
      );
    if (charts.length === 0 && measured.length > 0) steady.push(measure);
    return (
      charts.length > 0 && [
        html`<h3>Accuracy by ${measure}</h3>`,
        cast.legend(measured),
        await panels(charts),
      ]
    );
  });
  const figures = accuracyTable({ by: USUAL_COLUMNS, groups: checks });
  return [
    note(
      "Unsolvable is the positive class. Only a dead end has a horizon: the moves that can still be played.",
    ),
    tableHtml({ ...figures, title: "Precision, recall and F1" }),
    await Promise.all(parts),
    steady.length > 0 && note(`No chart by ${steady.join(" or ")}: each kind has only one value.`),
    checkTables(summary).map((table) => tableHtml(table, false)),
  ];
}

export async function transitionSection(summary: Summary, cast: Cast): Promise<Content> {
  const { transition, reasons } = summary.details;
  if (transition.length === 0) return undefined;
  const dots = cast.only(transition).map((rate) => ({
    ...rate,
    name: cast.title(rate.model, rate.kind),
    panel: labelOf(rate.direction).replace("_", " "),
  }));
  const errors = cast
    .only(reasons)
    .filter(({ task }) => task === "transition")
    .map(({ model, kind, reason, rows }) => ({
      name: cast.title(model, kind),
      reason: labelOf(reason),
      rows,
    }));
  return [
    note("From a solvable state the model should move on, and from an unsolvable one go back."),
    await dotChart("Accuracy", dots),
    errors.length > 0 && (await reasonMap("Errors, as shares of the wrong replies", errors)),
    transitionTables(summary).map((table) => tableHtml(table, false)),
  ];
}

/** The models share the bars of a kind, and an empty range keeps its place. */
async function histograms(bars: Bar[], xTitle: string, cast: Cast): Promise<Content> {
  const charts = groupsOf(cast.only(bars), ({ kind }) => [kind]).flatMap(([[kind], ofKind]) => {
    const numbers = ofKind.flatMap(({ steps }) => (typeof steps === "number" ? [steps] : []));
    const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
    const steps = Array.from({ length: most - least + 1 }, (_, extra) => least + extra);
    const rangeOf = ranger(steps, MAX_BARS);
    const labels = new Set([...steps, ...ofKind.map((bar) => bar.steps)].map((one) => rangeOf(one).label));
    return groupsOf(ofKind, ({ model }) => [model]).map(([[model], own]) => {
      const counts = [...labels].map((label) => ({
        x: label === "null" ? "never" : label,
        rows: sum(own, (bar) => (rangeOf(bar.steps).label === label ? bar.rows : 0)),
        isFault: label === "null",
      }));
      return { model, chart: barChart(cast.title(model, kind), xTitle, counts) };
    });
  });
  return Promise.all(
    groupsOf(charts, ({ model }) => [model]).map(([, own]) => panels(own.map(({ chart }) => chart))),
  );
}

export async function traceSection(summary: Summary, cast: Cast): Promise<Content> {
  const { trace } = summary.details;
  if (!trace) return undefined;
  return [
    tableHtml({ ...traceTable(summary), title: "Figures" }),
    trace.first_dead_end.length > 0 && [
      html`<h3>Where the first dead end falls</h3>`,
      await histograms(trace.first_dead_end, "step", cast),
      html`<h3>How long the model goes on before it turns back</h3>`,
      note(
        "The steps between the first dead end and the next undo. Orange counts the traces that never turn back.",
      ),
      await histograms(trace.before_undo, "steps", cast),
    ],
  ];
}
