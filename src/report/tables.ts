/** The tables of a report. One without rows is not shown. */

import { counted, grouped } from "../counts.js";
import type { Bar, ChainDetails, StepCounts } from "./breakdowns.js";
import { groupsOf, type Rate } from "./groups.js";
import { MAX_QUESTIONS } from "./questions.js";
import type { RangeRate } from "./ranges.js";
import { ratesInRanges } from "./ranges.js";
import { median, ratio, sum } from "./statistics.js";
import { cellsOf, type Group, type Summary } from "./summary.js";
import { type Column, columnsOf, labelOf, percent, span, type Table, tableOf } from "./table.js";
import { CHECK_FIGURES } from "./tally.js";
import type { Value } from "./verdicts.js";
import { MEASURES } from "./verdicts.js";

export function notesOf({ isBare, isSampled }: Summary): string[] {
  return [
    isBare &&
      "With verify --keep all, this would also show each model, pass@k, depth and size, and the failing replies drawn.",
    isSampled &&
      `Past ${grouped(MAX_QUESTIONS)} questions, pass@k and the width of an interval come from a sample of them.`,
  ].filter((note) => note !== false);
}

const RATE: Column<Rate>[] = [
  ["rows", ({ rows }) => rows],
  ["accuracy", ({ accuracy }) => percent(accuracy)],
  ["95% interval", ({ interval }) => span(interval)],
];

export function headline({ total: { rows, right, wrong, unjudged, errors } }: Summary): string {
  const judged = `${counted(rows, "row")}: ${grouped(right)} right, ${grouped(wrong)} wrong`;
  return `${judged}; apart from those, ${grouped(unjudged)} unjudged and ${counted(errors, "error")}`;
}

/** Chooses the k of the pass@k columns: the three commonest among the groups' highest. */
function shownKs(groups: Group[]): string[] {
  const highest = groups.map(({ figures }) => Number(Object.keys(figures.pass_at).at(-1) ?? 1));
  return groupsOf(highest, (k) => [k])
    .filter(([[k]]) => k !== 1)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, 3)
    .map(([[k]]) => `${k}`)
    .sort((a, b) => Number(a) - Number(b));
}

export function accuracyTable({
  by,
  groups,
  total,
}: Pick<Summary, "by" | "groups"> & Partial<Summary>): Table {
  const labels = by.map((name, index): Column<Group> => [name, ({ values }) => values[index]]);
  const first = by.findIndex((_, index) => groups.some(({ values }) => values[index] !== null));
  const values = by.map((_, index) => (index === first ? "(all)" : null));
  const all = total && groups.length > 1 ? [{ values, figures: total }] : [];
  return tableOf("Accuracy", [...groups, ...all], labels, [
    ["rows", ({ figures }) => figures.rows],
    ["accuracy", ({ figures }) => percent(figures.accuracy)],
    ["95% interval", ({ figures }) => span(figures.interval)],
    ["blind", ({ figures }) => percent(figures.baseline)],
    ["reward", ({ figures }) => percent(figures.reward)],
    ["blind reward", ({ figures }) => percent(figures.reward_baseline)],
    ...shownKs(groups).map((k): Column<Group> => [`pass@${k}`, ({ figures }) => percent(figures.pass_at[k])]),
    ...CHECK_FIGURES.map((name): Column<Group> => [name, ({ figures }) => percent(figures[name])]),
    ["unjudged", ({ figures }) => figures.unjudged || null],
    ["errors", ({ figures }) => figures.errors || null],
  ]);
}

/** Each model's tasks by its kinds, with the means at the edges. A mean of one figure is left out. */
export function meansTable({ usual, means }: Summary): Table {
  const cells = [...cellsOf(usual), ...means];
  const kinds = groupsOf(cells, ({ kind }) => [kind]).map(([[kind]]) => kind);
  const hasSeveralKinds = kinds.length > 2;
  const lines = groupsOf(cells, ({ model }) => [model]).flatMap(([, own]) => {
    const tasks = groupsOf(own, ({ task }) => [task]).map(([, line]) => line);
    return tasks.length > 2 ? tasks : tasks.slice(0, hasSeveralKinds ? 1 : 0);
  });
  return tableOf(
    "Plain means over kinds and tasks",
    lines,
    [
      ["model", ([{ model }]) => model],
      ["task", ([{ task }]) => task ?? "(mean)"],
    ],
    (hasSeveralKinds ? kinds : kinds.slice(0, 1)).map((kind) => [
      labelOf(kind ?? "(mean)"),
      (line) => percent(line.find((cell) => cell.kind === kind)?.accuracy),
    ]),
  );
}

export function reasonTable({ details, total }: Summary): Table {
  const reasons = groupsOf(details.reasons, ({ task, reason }) => [task, reason])
    .map(([[task, reason], parts]) => ({ task, reason, rows: sum(parts, ({ rows }) => rows) }))
    .sort((a, b) => b.rows - a.rows);
  return tableOf("Why replies are wrong", reasons, columnsOf("task", "reason"), [
    ["rows", ({ rows }) => rows],
    ["of all wrong", ({ rows }) => percent(rows / total.wrong)],
  ]);
}

/** Lists the accuracy in each range, one model after another. */
function rangeTable<Name extends string>(
  title: string,
  rates: (RangeRate & Record<Name, Value>)[],
  names: Name[],
  heading: string,
): Table {
  const ordered = groupsOf(rates, ({ model }) => [model]).flatMap(([, own]) => own);
  return tableOf(
    title,
    ordered,
    [...columnsOf<"model" | Name>("model", ...names), [heading, ({ range }) => range]],
    RATE,
  );
}

export function checkTables({ details: { check } }: Summary): Table[] {
  return MEASURES.map((measure) => {
    const rates = check.filter((rate) => rate.measure === measure);
    const lines = groupsOf(rates, ({ kind }) => [kind]).flatMap(([[kind], own]) =>
      ratesInRanges(own, ({ value }) => value).map((rate) => ({ ...rate, kind })),
    );
    return rangeTable(`Check, by ${measure}`, lines, ["kind"], measure);
  });
}

export function transitionTables({ details: { transition, reasons } }: Summary): Table[] {
  const errors = reasons.filter(({ task }) => task === "transition");
  return [
    tableOf("Transition: moving on and going back", transition, columnsOf("model", "kind", "direction"), [
      ...RATE,
      ["right and still solvable", ({ keeps_solvable: kept, rows }) => percent(kept && kept / rows)],
    ]),
    tableOf("Transition: errors", errors, columnsOf("model", "kind", "reason"), [
      ["rows", ({ rows }) => rows],
      ["share", ({ share }) => percent(share)],
    ]),
  ];
}

export function traceTable({ details: { trace } }: Summary): Table {
  const middle = (bars: Bar[] | undefined, model: Value, kind: Value): Value | undefined => {
    const own = bars?.filter((bar) => bar.model === model && bar.kind === kind && bar.steps !== null);
    return median(own ?? [], ({ rows }) => rows)?.steps;
  };
  return tableOf("Traces", trace?.replies ?? [], columnsOf("model", "kind"), [
    ["rows", ({ rows }) => rows],
    ["enter a dead end", ({ dead_end, rows }) => percent(dead_end / rows)],
    ["at step (median)", ({ model, kind }) => middle(trace?.first_dead_end, model, kind)],
    ["then turn back", ({ turned_back, dead_end }) => percent(ratio(turned_back, dead_end))],
    ["after steps (median)", ({ model, kind }) => middle(trace?.before_undo, model, kind)],
  ]);
}

export function errorRate(cells: readonly StepCounts[]): number | null {
  return ratio(
    sum(cells, ({ errors }) => errors),
    sum(cells, ({ steps }) => steps),
  );
}

export function chainRepliesTable({ replies, by_position: cells }: ChainDetails): Table {
  const ofMode = ([[mode], own]: [Value[], StepCounts[]]): Column<{ model: Value }> => [
    labelOf(mode),
    ({ model }) => percent(errorRate(own.filter((cell) => cell.model === model))),
  ];
  return tableOf("Chains: steps that are wrong in themselves", replies, columnsOf("model"), [
    ["replies", ({ rows }) => rows],
    ["gave steps", ({ with_steps }) => with_steps],
    ...groupsOf(cells, ({ mode }) => [mode]).map(ofMode),
    ["inherited, left out", ({ inherited }) => inherited],
  ]);
}

export function chainLengthTable({ by_length }: ChainDetails): Table {
  return rangeTable(
    "Chains, by length",
    ratesInRanges(by_length, ({ length }) => length),
    [],
    "steps",
  );
}

export function toolTable({ details: { tools } }: Summary): Table {
  return tableOf(
    "Tool use",
    tools?.by_tool ?? [],
    [...columnsOf("model"), ["tool", ({ tool }) => tool ?? "(none)"]],
    RATE,
  );
}

export function trainingTable({ details: { training } }: Summary): Table {
  const lines = groupsOf(training, ({ model, kind, task }) => [model, kind, task]).flatMap(
    ([[, kind, task], own]) =>
      ratesInRanges(own, ({ step }) => step).map((rate) => ({ ...rate, kind, task })),
  );
  return rangeTable("Training", lines, ["kind", "task"], "step");
}

/** This does not use `tableOf`, which would shorten a message as it does a label. */
export function excludedTable({ excluded }: Summary): Table {
  return {
    title: "Counted apart",
    header: ["rows", "outcome", "first at", "cause"],
    rows: excluded.map(({ rows, outcome, first, cause }) => [grouped(rows), outcome, first, cause]),
    isFigure: [true, false, false, false],
  };
}

/** Returns every table that has rows, in the order in which a terminal shows them. */
export function allTables(summary: Summary): Table[] {
  const { chain } = summary.details;
  const chainTables = chain ? [chainRepliesTable(chain), chainLengthTable(chain)] : [];
  return [
    accuracyTable(summary),
    meansTable(summary),
    reasonTable(summary),
    ...checkTables(summary),
    ...transitionTables(summary),
    traceTable(summary),
    ...chainTables,
    toolTable(summary),
    trainingTable(summary),
    excludedTable(summary),
  ].filter(({ rows }) => rows.length > 0);
}
