/** Checks a grid's proof by reading its sentences. A step must follow from the facts that it names, and from no others. */
import { type Open, openRows, waysToMeet } from "./grid-rounds.js";
import { EMPTY, rulesOf, type Table } from "./grid-rules.js";
import type { Grid, Value } from "./grid-text.js";
import { range } from "./random.js";
import type { PlainStep, Puzzle } from "./types.js";

interface Known {
  table: Table;
  open: Open;
}

/** That a value has one of these rows. */
interface Claim extends Value {
  rows: number[];
}

interface Trial {
  before: Known;
  options: Claim;
  tried: number;
}

function insist<T>(condition: T, fault: string): asserts condition {
  if (!condition) throw new Error(fault);
}

function narrowed(open: Open, { category, position, rows }: Claim): Open {
  const left = open[category][position].filter((row) => rows.includes(row));
  return open.with(category, open[category].with(position, left));
}

class Replay {
  private readonly rows: number[];
  private readonly rules: Puzzle<Table>;
  private readonly trials: Trial[] = [];
  /** Set after a clash, when the latest trial must go on with its next option. */
  private mustRetry = false;
  label: boolean | undefined;

  constructor(
    private readonly grid: Grid,
    private known: Known,
  ) {
    this.rows = range(grid.categories[0].values.length);
    this.rules = rulesOf(grid);
  }

  take({ type, move, text }: PlainStep): void {
    insist(this.label === undefined, "the proof has ended");
    insist(type === "guess" || !this.mustRetry, "the next option must follow a clash");
    insist(
      (move !== null) === (type === "forced" || type === "guess"),
      "only a forced move or a guess has a move",
    );
    insist(text.endsWith("."), "no sentence");
    const [head, because] = text.slice(0, -1).split(", since ");
    if (type === "excluded") this.exclude(head, because);
    else if (type === "forced") this.force(move as string, head, because);
    else if (type === "guess") this.guess(move as string, head);
    else if (type === "clash") this.clash(head, because);
    else {
      insist(type === "solved" && this.rules.solved(this.known.table), "not solved");
      this.label = true;
    }
  }

  private value(name: string): Value | undefined {
    const category = this.grid.categories.findIndex(
      ({ values }, index) => index > 0 && values.includes(name),
    );
    return category < 0
      ? undefined
      : { category, position: this.grid.categories[category].values.indexOf(name) };
  }

  private row(name: string): number {
    return this.grid.categories[0].values.indexOf(name);
  }

  private claim(text: string): Claim | undefined {
    const [, name, verb, list = ""] = /^(.+?) (is|is not|can only be|must be) at (.+)$/.exec(text) ?? [];
    const value = this.value(name);
    const rows = list.split(" or ").map((row) => this.row(row));
    if (!value || rows.includes(-1)) return undefined;
    return { ...value, rows: this.rows.filter((row) => rows.includes(row) !== (verb === "is not")) };
  }

  /** Reads `A, B and C`, where a name may have an "and" of its own. */
  private claims(text: string): Claim[] {
    return text.split(", ").flatMap((part) => {
      const cuts = Array.from(part.matchAll(/ and /g), ({ index }) => [
        part.slice(0, index),
        part.slice(index + 5),
      ]);
      const claims = [[part], ...cuts]
        .map((pieces) => pieces.map((piece) => this.claim(piece)))
        .find((pieces) => pieces.every((claim) => claim !== undefined));
      insist(claims, `cannot read "${part}"`);
      return claims;
    });
  }

  /** The rows that are open to someone who knows only these premises, each of which must have been shown. */
  private granted(because: string | undefined): Open {
    const premises = because === undefined ? [] : this.claims(because);
    for (const { category, position, rows } of premises)
      insist(
        this.known.open[category][position].every((row) => rows.includes(row)),
        "a premise is not known",
      );
    return premises.reduce(narrowed, openRows(this.rules.start));
  }

  private hasNoWay(clue: string, open: Open): boolean {
    return waysToMeet(this.grid, this.grid.clues[Number(clue) - 1], open).length === 0;
  }

  /** Checks `By clue N, CLAIM`. */
  private byClue(head: string, because: string | undefined): Claim {
    const [, clue, text] = /^By clue (\d+), (.+)$/.exec(head) ?? [];
    const [claim] = this.claims(text);
    const opposite = { ...claim, rows: this.rows.filter((row) => !claim.rows.includes(row)) };
    const open = narrowed(this.granted(because), opposite);
    insist(this.hasNoWay(clue, open), "the clue does not force it");
    return claim;
  }

  private exclude(head: string, because: string | undefined): void {
    const claim = this.byClue(head, because);
    this.known = { ...this.known, open: narrowed(this.known.open, claim) };
  }

  private force(move: string, head: string, because: string | undefined): void {
    const [name, rowName] = move.split(" = ");
    const [placing] = this.claims(`${name} is at ${rowName}`);
    const { category, position, rows } = placing;
    if (head.startsWith("By clue")) {
      insist(
        JSON.stringify(this.byClue(head, because)) === JSON.stringify(placing),
        "the text has another move",
      );
    } else if (because === "the other rows are taken") {
      insist(head === `Only ${rowName} is left for ${name}`, "the text has another move");
      insist(
        this.known.table.columns[category].filter((held) => held === EMPTY).length === 1,
        "they are not",
      );
    } else {
      insist(head === `Only ${name} is left for ${rowName}`, "the text has another move");
      const rivals = this.granted(because)[category].toSpliced(position, 1);
      insist(!rivals.flat().includes(rows[0]), "another value fits");
    }
    this.place(placing, rows[0]);
  }

  private guess(move: string, head: string): void {
    const [name, rowName] = move.split(" = ");
    const [{ category, position }] = this.claims(`${name} is at ${rowName}`);
    const rows = (this.mustRetry ? this.trials[this.trials.length - 1].before : this.known).open[category][
      position
    ];
    const options = { category, position, rows };
    if (!this.mustRetry) this.trials.push({ before: this.known, options, tried: 0 });
    const trial = this.trials[this.trials.length - 1];
    insist(JSON.stringify(options) === JSON.stringify(trial.options), "not the place of the latest guess");
    insist(rows.length > 1 && rows[trial.tried++] === this.row(rowName), "not the next of several options");
    const names = rows.map((row) => this.grid.categories[0].values[row]);
    const list = `trial: the row of ${name} can be ${names.slice(0, -1).join(", ")} or ${names.at(-1)},`;
    insist(`${head},`.includes(list), "the text has other options");
    [this.known, this.mustRetry] = [trial.before, false];
    this.place(options, this.row(rowName));
  }

  private clash(head: string, because: string | undefined): void {
    const open = this.granted(because);
    const [, clue] = /^There is no way to meet clue (\d+)$/.exec(head) ?? [];
    if (clue) insist(this.hasNoWay(clue, open), "the clue has a way");
    else {
      const [, row, name] = /^Nothing is left for (.+?) under (.+)$/.exec(head) ?? [];
      const values = open[this.grid.categories.findIndex((category) => category.name === name)];
      insist(this.row(row) >= 0 && !values.flat().includes(this.row(row)), "a value fits");
    }
    this.trials.length = this.trials.findLastIndex(({ options, tried }) => tried < options.rows.length) + 1;
    if (this.trials.length === 0) this.label = false;
    else this.mustRetry = true;
  }

  private place({ category, position }: Value, row: number): void {
    const { table, open } = this.known;
    insist(table.columns[category][row] === EMPTY, "the cell is taken");
    const next = {
      ...table,
      columns: table.columns.with(category, table.columns[category].with(row, position)),
    };
    insist(!this.rules.breaksRule(next), "the move breaks a rule");
    const values = open[category].map((rows, one) =>
      one === position ? [row] : rows.filter((at) => at !== row),
    );
    this.known = { table: next, open: open.with(category, values) };
  }
}

export function replay(grid: Grid, table: Table, proof: readonly PlainStep[]): boolean {
  const player = new Replay(grid, { table, open: openRows(table) });
  for (const [index, step] of proof.entries()) {
    try {
      player.take(step);
    } catch (cause) {
      throw new Error(`step ${index + 1}, "${step.text}": ${cause}`, { cause });
    }
  }
  insist(player.label !== undefined, "the proof has no end");
  return player.label;
}
