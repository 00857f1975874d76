/** How well rules that do no search can guess the labels of a data set. */

export interface Baseline {
  kind: string;
  /** `majority`, `commonest_answer`, or the one cue that the rule sees. */
  rule: string;
  accuracy: number;
}

/** With more values than this, a label for each would only learn the rows by heart. */
const MAX_LISTED_VALUES = 12;
/** Longer runs of lines count as one value, which keeps memory flat. */
const ROWS_PER_PLACE = 16;

/** For each value of a cue, how many more rows are solvable than not. */
type Margins = Map<number, number>;

/** By how many rows the best rule on one cue beats a coin, twice over. */
function bestLead(margins: Margins): number {
  const ordered = [...margins].sort(([a], [b]) => a - b).map(([, margin]) => margin);
  if (ordered.length <= MAX_LISTED_VALUES) return ordered.reduce((sum, margin) => sum + Math.abs(margin), 0);
  let above = ordered.reduce((sum, margin) => sum + margin, 0);
  let best = Math.abs(above);
  for (const margin of ordered) {
    above -= 2 * margin;
    best = Math.max(best, Math.abs(above));
  }
  return best;
}

export class BlindRules {
  private readonly kinds = new Map<string, { rows: number; cues: Map<string, Margins> }>();
  private readonly answers = new Map<string, Map<string, number>>();

  addAnswer(kind: string, answer: string): void {
    const counts = this.answers.get(kind) ?? new Map<string, number>();
    this.answers.set(kind, counts.set(answer, (counts.get(answer) ?? 0) + 1));
  }

  add(kind: string, solvable: boolean, cues: Record<string, number>): void {
    const tally = this.kinds.get(kind) ?? { rows: 0, cues: new Map<string, Margins>() };
    this.kinds.set(kind, tally);
    const place = tally.rows++;
    const all = {
      majority: 0,
      position: Math.floor(place / ROWS_PER_PLACE),
      odd_or_even_position: place % 2,
      ...cues,
    };
    for (const [name, value] of Object.entries(all)) {
      const margins = tally.cues.get(name) ?? new Map<number, number>();
      tally.cues.set(name, margins.set(value, (margins.get(value) ?? 0) + (solvable ? 1 : -1)));
    }
  }

  baselines(): Baseline[] {
    const guesses = [...this.answers].map(([kind, counts]) => {
      const [most, rows] = [...counts.values()].reduce(
        ([top, all], count) => [Math.max(top, count), all + count],
        [0, 0],
      );
      return { kind, rule: "commonest_answer", accuracy: most / rows };
    });
    return [...this.cueBaselines(), ...guesses];
  }

  private cueBaselines(): Baseline[] {
    return [...this.kinds].flatMap(([kind, { rows, cues }]) => {
      const sum = (margins: Margins | undefined): number =>
        [...(margins?.values() ?? [])].reduce((total, margin) => total + margin, 0);
      return [...cues].map(([rule, margins]) => {
        // A state that breaks a rule shows no other cue, and is known to be unsolvable.
        const unseen = Math.abs(sum(cues.get("majority")) - sum(margins));
        return { kind, rule, accuracy: (rows + bestLead(margins) + unseen) / (2 * rows) };
      });
    });
  }
}
