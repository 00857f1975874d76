/** The four shapes of chart. Each axis keeps the order in which its labels are given. */
import { printable } from "../../errors.js";
import type { Interval } from "../statistics.js";
import type { Html } from "./html.js";
import { COLORS, SERIES } from "./style.js";
import { chart, textWidth } from "./vega.js";

const PLACE_DIGITS = 6;
const LABELS = { labelExpr: `slice(datum.value, ${PLACE_DIGITS})` };
const NAMES = { ...LABELS, title: null, labelLimit: 0, labelColor: COLORS.ink };
const PERCENT = { format: ".0%", values: [0, 0.25, 0.5, 0.75, 1], title: null };
const SHARE = { type: "quantitative" as const, scale: { domain: [0, 1] }, axis: PERCENT };
const PAGE_WIDTH = 1080;
/** Four panels of this size fit side by side. */
const PANEL = { width: 200, height: 140 };
export const WIDE_PANEL = 470;
/** The gap between the panels of a dot chart leaves room for a percentage. */
const GAP = 62;

/**
 * Returns a function that prefixes a label with its position. The prefix orders the axis, and keeps a name
 * like `__proto__` out of Vega's objects. `LABELS` strips it for display.
 */
function orderPrefixer(labels: readonly string[]): (label: string) => string {
  const order = [...new Set(labels)];
  return (label) => `${order.indexOf(label)}`.padStart(PLACE_DIGITS, "0") + printable(label);
}

/** Shows every nth label, as many as fit, and always the last. */
function ordinalAxis(title: string, placed: readonly string[], width: number): object {
  const labels = [...new Set(placed)].sort();
  const widest = Math.max(...labels.map((label) => textWidth(label.slice(PLACE_DIGITS))));
  const every = Math.ceil(((widest + 6) * labels.length) / width);
  const values = labels.filter((_, place) => (labels.length - 1 - place) % every === 0);
  return { field: "x", type: "ordinal", axis: { ...LABELS, title, labelAngle: 0, values } };
}

/** A logarithmic scale is marked at a few powers of two, and at its end. */
function numericAxis(title: string, places: readonly number[], isLog: boolean): object {
  const last = Math.max(...places);
  const base = last > 16 ? 4 : 2;
  const powers = places.filter(
    (place) => Number.isInteger(Math.log2(place) / Math.log2(base)) && 2 * place <= last,
  );
  const ticks = isLog ? { values: [...new Set([...powers, last])] } : { tickCount: 5, tickMinStep: 1 };
  return {
    field: "x",
    type: "quantitative",
    scale: { ...(isLog ? { type: "log" } : { zero: false }), nice: false, padding: 10 },
    axis: { title, format: ",d", grid: false, labelFlush: false, ...ticks },
  };
}

interface Dot {
  name: string;
  panel: string;
  accuracy: number;
  interval: Interval | null;
  baseline?: number | null;
}

/** A dot with its interval for each name, and a tick at the baseline. */
export function dotChart(title: string, dots: Dot[]): Html {
  const nameOf = orderPrefixer(dots.map(({ name }) => name));
  const panels = [...new Set(dots.map(({ panel }) => panel))].sort();
  const panelOf = orderPrefixer(panels);
  const values = dots.map(({ name, panel, accuracy, interval, baseline }) => ({
    name: nameOf(name),
    panel: panelOf(panel),
    accuracy,
    figure: (100 * accuracy).toFixed(1),
    low: interval?.[0],
    high: interval?.[1],
    baseline: baseline ?? null,
  }));
  const namesWidth = Math.max(...dots.map(({ name }) => textWidth(printable(name))));
  const width = Math.max(110, Math.min(320, (PAGE_WIDTH - namesWidth) / panels.length - GAP));
  const x = (field: string): object => ({ field, ...SHARE, axis: { ...PERCENT, values: [0, 0.5, 1] } });
  return chart(title, {
    data: { values },
    facet: { column: { field: "panel", header: LABELS } },
    bounds: "flush",
    spacing: GAP,
    spec: {
      width,
      height: { step: 24 },
      encoding: { y: { field: "name", type: "nominal", axis: { ...NAMES, grid: true } } },
      layer: [
        {
          mark: { type: "rule", color: COLORS.pale, strokeWidth: 6, strokeCap: "round" },
          encoding: { x: x("low"), x2: { field: "high" } },
        },
        {
          transform: [{ filter: "isValid(datum.baseline)" }],
          mark: { type: "tick", color: COLORS.fault, thickness: 2, size: 16, opacity: 1 },
          encoding: { x: x("baseline") },
        },
        {
          mark: { type: "circle", color: COLORS.accent, size: 70, opacity: 1 },
          encoding: { x: x("accuracy") },
        },
        {
          mark: { type: "text", align: "left", x: width + 8, fontSize: 11, color: COLORS.accent },
          encoding: { text: { field: "figure" } },
        },
      ],
    },
  });
}

export interface Point {
  /** The model's place in the legend. */
  series: number;
  /** A label, or a place on a scale. */
  x: string | number;
  y: number;
  interval?: Interval;
}

export function strokeOf(series: number): { color: string; dash: number[] } {
  return { color: SERIES[series % SERIES.length], dash: series < SERIES.length ? [1, 0] : [4, 3] };
}

/** Bands of more lines than this would hide each other. */
const MAX_BANDS = 3;

export function lineChart(
  title: string,
  xTitle: string,
  points: Point[],
  { width = PANEL.width, isLog = false } = {},
): Html {
  const placeOf = orderPrefixer(points.map(({ x }) => `${x}`));
  const hasBands = new Set(points.map(({ series }) => series)).size <= MAX_BANDS;
  const values = points.map(({ series, x, y, interval }) => {
    const [low, high] = (hasBands && interval) || [y, y];
    return { series, ...strokeOf(series), x: typeof x === "number" ? x : placeOf(x), y, low, high };
  });
  const y = { field: "y", ...SHARE };
  const labels = values.flatMap(({ x }) => (typeof x === "string" ? [x] : []));
  const x =
    labels.length > 0
      ? ordinalAxis(xTitle, labels, width)
      : numericAxis(
          xTitle,
          values.map(({ x }) => Number(x)),
          isLog,
        );
  return chart(title, {
    ...PANEL,
    width,
    data: { values },
    encoding: { x, color: { field: "color", scale: null }, detail: { field: "series" } },
    layer: [
      {
        mark: { type: "area", opacity: 0.12 },
        encoding: { y: { ...y, field: "low" }, y2: { field: "high" } },
      },
      { mark: { type: "line", strokeWidth: 2, strokeDash: { expr: "datum.dash" } }, encoding: { y } },
      { mark: { type: "circle", size: 30, opacity: 1 }, encoding: { y } },
    ],
  });
}

export function barChart(
  title: string,
  xTitle: string,
  bars: { x: string; rows: number; isFault: boolean }[],
): Html {
  const placeOf = orderPrefixer(bars.map(({ x }) => x));
  const values = bars.map(({ x, rows, isFault }) => ({
    x: placeOf(x),
    rows,
    color: isFault ? COLORS.fault : COLORS.accent,
  }));
  return chart(title, {
    ...PANEL,
    height: 110,
    data: { values },
    mark: { type: "bar", cornerRadiusEnd: 2, width: { band: bars.length > 3 ? 1 : bars.length / 4 } },
    encoding: {
      x: ordinalAxis(
        xTitle,
        values.map(({ x }) => x),
        PANEL.width,
      ),
      y: {
        field: "rows",
        type: "quantitative",
        axis: { title: "traces", minExtent: 24, tickCount: 4, tickMinStep: 1, format: ",d" },
      },
      color: { field: "color", scale: null },
    },
  });
}

export interface Heat {
  /** `of` is the denominator of a share, which is shown under it. */
  cells: { x: string; y: string; share: number; of?: number }[];
  columns: string[];
  xTitle: string;
  cellWidth: number;
  /** The share that is darkest. */
  most: number;
}

const { format: compact } = new Intl.NumberFormat("en", { notation: "compact" });

export function heatMap(title: string, { cells, columns, xTitle, cellWidth, most }: Heat): Html {
  const [columnOf, rowOf] = [orderPrefixer(columns), orderPrefixer(cells.map(({ y }) => y))];
  const values = cells.map(({ x, y, share, of }) => ({
    x: columnOf(x),
    y: rowOf(y),
    share,
    text: share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`,
    of: of === undefined ? "" : `of ${compact(of)}`,
    ink: share > 0.6 * most ? "#fff" : COLORS.ink,
  }));
  const hasCounts = cells.some(({ of }) => of !== undefined);
  const ink = { field: "ink", scale: null };
  const labelExpr = `split(${LABELS.labelExpr}, '_')`;
  return chart(title, {
    width: { step: cellWidth },
    height: { step: hasCounts ? 38 : 26 },
    data: { values },
    encoding: {
      x: { field: "x", type: "ordinal", axis: { labelExpr, title: xTitle, labelAngle: 0 } },
      y: { field: "y", type: "nominal", axis: NAMES },
    },
    layer: [
      {
        mark: { type: "rect", stroke: "#fff", strokeWidth: 2, cornerRadius: 3 },
        encoding: {
          color: {
            field: "share",
            type: "quantitative",
            scale: {
              domain: [0, most],
              range: ["#fdf4ec", "#f0a062", "#9c2f0a"],
              interpolate: "lab",
              clamp: true,
            },
            legend: null,
          },
        },
      },
      {
        mark: { type: "text", fontSize: 12, dy: hasCounts ? -6 : 0 },
        encoding: { text: { field: "text" }, fill: ink },
      },
      {
        mark: { type: "text", fontSize: 9, dy: 9, opacity: 0.75 },
        encoding: { text: { field: "of" }, fill: ink },
      },
    ],
  });
}
