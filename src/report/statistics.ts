/** Shares, their confidence intervals, and pass@k. */

/** So many questions each had `right` right answers among `samples`. */
export interface Samples {
  samples: number;
  right: number;
  questions: number;
}

export type Interval = [low: number, high: number];

/** For 95% confidence. */
const Z = 1.959963984540054;
const USUAL_KS = [1, 2, 4, 5, 8, 10, 16, 32, 64, 100, 128, 256, 512, 1024];

export function sum<Item>(items: readonly Item[], of: (item: Item) => number): number {
  return items.reduce((total, item) => total + of(item), 0);
}

export function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

export function wilson(share: number, trials: number): Interval {
  const pull = (Z * Z) / trials;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * share * (1 - share) + (pull * pull) / 4) / (1 + pull);
  return [share === 0 ? 0 : centre - reach, share === 1 ? 1 : centre + reach];
}

/**
 * Samples of one question are not independent. So this is Wilson's interval for the number of independent
 * trials that would vary as much as the questions do, which with one sample each is the number of rows.
 * Where `all` is only a sample of the questions, `accuracy` is that of the whole.
 */
export function intervalOver(all: readonly Samples[], accuracy?: number | null): Interval | null {
  const rows = sum(all, ({ samples, questions }) => samples * questions);
  if (rows === 0) return null;
  const share = sum(all, ({ right, questions }) => right * questions) / rows;
  const scatter = sum(all, ({ samples, right, questions }) => questions * (right - share * samples) ** 2);
  // Questions that all score alike, as a single one does, say nothing of how questions vary.
  const variesAtAll = all.some(({ samples, right }) => right * all[0].samples !== all[0].right * samples);
  const trials = variesAtAll
    ? (share * (1 - share) * rows ** 2) / scatter
    : rows ** 2 / sum(all, ({ samples, questions }) => questions * samples ** 2);
  return wilson(accuracy ?? share, Math.min(rows, trials));
}

/** The chance that `k` of the samples, drawn without putting back, hold a right one. */
function chanceIn(k: number, { samples, right }: Samples): number {
  let allWrong = 1;
  for (let drawn = 0; drawn < k && allWrong > 0; drawn++)
    allWrong *= (samples - right - drawn) / (samples - drawn);
  return 1 - allWrong;
}

/** The middle one of some counted things, which are in order. */
export function median<Item>(items: readonly Item[], count: (item: Item) => number): Item | undefined {
  let left = sum(items, count) / 2;
  return items.find((item) => {
    left -= count(item);
    return left <= 0;
  });
}

/** Up to the median number of samples, so that a few repeated rows or lost replies change nothing. */
export function passAt(all: readonly Samples[]): Record<string, number> {
  const most = median(all, ({ questions }) => questions)?.samples;
  if (most === undefined) return {};
  const entries = [...USUAL_KS.filter((k) => k < most), most].map((k) => {
    const enough = all.filter(({ samples }) => samples >= k);
    const passed = sum(enough, (alike) => alike.questions * chanceIn(k, alike));
    return [k, passed / sum(enough, ({ questions }) => questions)];
  });
  return Object.fromEntries(entries);
}
