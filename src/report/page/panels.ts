/** What the sections share: which models are charted, and rows of small charts. */
import { groupsOf } from "../groups.js";
import type { RangeRate } from "../ranges.js";
import { sum } from "../statistics.js";
import type { Summary } from "../summary.js";
import { labelOf } from "../table.js";
import type { Value } from "../verdicts.js";
import { legend, type Point } from "./charts.js";
import { type Content, type Html, html } from "./html.js";

export const MAX_MODELS = 20;

/** The models with the most judged rows. Each keeps its colour throughout the page. */
export class Cast {
  private readonly models: Value[];
  readonly leftOut: number;

  constructor({ usual }: Summary) {
    const all = groupsOf(usual, ({ values }) => [values[0]])
      .map(([[model], own]) => ({ model, rows: sum(own, ({ figures }) => figures.right + figures.wrong) }))
      .filter(({ rows }) => rows > 0);
    const largest = all.toSorted((a, b) => b.rows - a.rows).slice(0, MAX_MODELS);
    this.models = all.filter((one) => largest.includes(one)).map(({ model }) => model);
    this.leftOut = all.length - this.models.length;
  }

  only<Item extends { model: Value }>(items: readonly Item[]): Item[] {
    return items.filter(({ model }) => this.models.includes(model));
  }

  name(model: Value): string {
    return labelOf(model ?? (this.models.length > 1 ? "(no model)" : "all replies"));
  }

  /** Names the model only where there are several. */
  title(model: Value, rest: Value): string {
    return this.models.length > 1 ? `${this.name(model)} · ${labelOf(rest)}` : labelOf(rest);
  }

  series(model: Value): number {
    return this.models.indexOf(model);
  }

  points(rates: RangeRate[]): Point[] {
    return rates.map(({ model, range, accuracy, interval }) => ({
      series: this.series(model),
      x: range,
      y: accuracy,
      interval,
    }));
  }

  legend(shown: readonly { model: Value }[]): Content {
    const entries = groupsOf(shown, ({ model }) => [model]).map(([[model]]) => ({
      name: this.name(model),
      series: this.series(model),
    }));
    return this.models.length > 1 && legend(entries);
  }
}

export async function panels(charts: Promise<Html>[]): Promise<Html> {
  return html`<div class="panels">${await Promise.all(charts)}</div>`;
}
