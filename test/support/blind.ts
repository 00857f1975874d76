/** Rules that guess a label from one number, fitted on some rows and scored on others. */
import { groupBy } from "./pool.js";

export interface Example {
  cue: number;
  label: boolean;
}

type Rule = (cue: number) => boolean;

function accuracy(rule: Rule, examples: Example[]): number {
  return examples.filter(({ cue, label }) => rule(cue) === label).length / examples.length;
}

/** For each value of the cue, how many more rows are solvable than not. */
function margins(examples: Example[]): Map<number, number> {
  const groups = [...groupBy(examples, ({ cue }) => cue)];
  return new Map(
    groups.map(([cue, group]) => [cue, 2 * group.filter(({ label }) => label).length - group.length]),
  );
}

function lookupTable(examples: Example[]): Rule {
  const table = margins(examples);
  return (cue) => (table.get(cue) ?? 0) > 0;
}

function threshold(examples: Example[]): Rule {
  const table = [...margins(examples)].sort(([a], [b]) => a - b);
  // Rows above the cut less rows below it: the larger its size, the more rows the cut gets right.
  let lead = table.reduce((sum, [, margin]) => sum + margin, 0);
  let best = { cut: -Infinity, lead };
  for (const [cut, margin] of table) {
    lead -= 2 * margin;
    if (Math.abs(lead) > Math.abs(best.lead)) best = { cut, lead };
  }
  return (cue) => cue > best.cut === best.lead > 0;
}

export function blindScores(train: Example[], heldOut: Example[]) {
  return {
    lookupTable: accuracy(lookupTable(train), heldOut),
    threshold: accuracy(threshold(train), heldOut),
  };
}
