/** The facts that stand at one point of a reply. */
import type { Claiming, Statement } from "../../kinds/claims.js";
import type { Puzzle } from "../../kinds/kind.js";
import type { Known } from "./solutions.js";
import type { Work } from "./work.js";

export interface Entry extends Known {
  places: boolean;
  /** The offsets of the claim that brought it in, and of the latest one that stated it. */
  since: number;
  statedAt: number;
  /** Whether it is a trial, or is false and follows from one. */
  trial: "offered" | "follows" | undefined;
  /** Whether it is impossible, or broke a rule when it was claimed. */
  isFalse: boolean;
  until: number | undefined;
  /** What it took the place of, which stands again if it is undone or expires. */
  replaced: Entry[];
  /** The offset of a later claim that has taken its place for good. */
  revisedAt: number | undefined;
  /** The latest statement that has it, even as a condition. */
  seenIn: Statement | undefined;
}

/** What one statement did to the standing facts. */
export interface Change {
  stated: Entry[];
  added: Entry[];
  /** Those that a new fact contradicts, and the placements that a whole state leaves out. */
  displaced: Entry[];
  leftOut: Entry[];
}

export class Standing {
  /** In the order in which they were claimed. */
  entries: Entry[] = [];
  private readonly ids = new Map<number | string, number>();
  private readonly byId: (Entry | undefined)[] = [];
  private nextExpiry = Infinity;

  constructor(
    private readonly claiming: Claiming<unknown, Puzzle>,
    private readonly puzzle: Puzzle,
    private readonly work: Work,
  ) {}

  has({ id }: Known): boolean {
    return this.byId[id] !== undefined;
  }

  add(statement: Statement): Change {
    const { facts, start, assumed, until, isWhole } = statement;
    const change: Change = { stated: [], added: [], displaced: [], leftOut: [] };
    for (const fact of facts) {
      const id = this.idOf(fact);
      let entry = this.byId[id];
      if (!entry) {
        const places = this.claiming.places(fact);
        const trial = assumed ? "offered" : undefined;
        entry = {
          fact,
          id,
          places,
          since: start,
          statedAt: start,
          trial,
          isFalse: false,
          until,
          replaced: [],
          revisedAt: undefined,
          seenIn: undefined,
        };
        this.byId[id] = entry;
        change.added.push(entry);
      } else if (until === undefined) {
        entry.statedAt = start;
        entry.until = undefined;
      }
      if (entry.seenIn !== statement) change.stated.push(entry);
      entry.seenIn = statement;
    }
    // The facts of one statement may break a rule between them, but none takes another back.
    const others =
      isWhole || change.added.length > 0 ? this.entries.filter(({ seenIn }) => seenIn !== statement) : [];
    change.displaced = this.displacedBy(change.added, others);
    if (isWhole) change.leftOut = others.filter((entry) => entry.places && !change.displaced.includes(entry));
    const gone = isWhole ? change.displaced.concat(change.leftOut) : change.displaced;
    // A condition that brings in nothing has no entry whose end could restore them.
    if (until !== undefined && change.added.length === 0) return { ...change, leftOut: [] };
    if (gone.length > 0) this.drop(gone, until === undefined ? start : undefined);
    if (change.added.length > 0) change.added[0].replaced = gone;
    for (const entry of change.added) this.entries.push(entry);
    this.nextExpiry = Math.min(this.nextExpiry, until ?? Infinity);
    return change;
  }

  /** With `revisedAt` they go for good, and a trial takes with it the false claims that followed from it. */
  drop(gone: readonly Entry[], revisedAt: number | undefined): void {
    const isForGood = revisedAt !== undefined;
    const trialAt = gone.reduce((at, { trial, since }) => (trial ? Math.min(at, since) : at), Infinity);
    for (const { id } of gone) this.byId[id] = undefined;
    const removed = this.remove(
      (entry) => !this.has(entry) || (isForGood && entry.trial === "follows" && entry.since > trialAt),
    );
    for (const entry of removed) entry.revisedAt = revisedAt;
  }

  /** Ends the conditions that reach no further than an offset. Gives whether there were any. */
  expire(offset: number): boolean {
    if (offset < this.nextExpiry) return false;
    const ended = this.rewind(({ until = Infinity }) => until <= offset);
    this.nextExpiry = this.entries.reduce((next, { until = Infinity }) => Math.min(next, until), Infinity);
    return ended;
  }

  /** Removes some entries, and puts back what they had replaced. Gives whether there were any. */
  rewind(isGone: (entry: Entry) => boolean): boolean {
    const removed = this.remove(isGone);
    const { length } = this.entries;
    for (const queue = removed.flatMap(({ replaced }) => replaced); queue.length > 0; ) {
      const entry = queue.pop() as Entry;
      if (isGone(entry)) for (const earlier of entry.replaced) queue.push(earlier);
      else if (!this.has(entry) && this.displacedBy([entry], this.entries).length === 0) {
        entry.revisedAt = undefined;
        this.byId[entry.id] = entry;
        this.entries.push(entry);
        this.nextExpiry = Math.min(this.nextExpiry, entry.until ?? Infinity);
      }
    }
    if (this.entries.length > length) this.entries.sort((first, second) => first.since - second.since);
    return removed.length > 0;
  }

  private remove(isGone: (entry: Entry) => boolean): Entry[] {
    this.work.comparisons += this.entries.length;
    const removed: Entry[] = [];
    const kept: Entry[] = [];
    for (const entry of this.entries) (isGone(entry) ? removed : kept).push(entry);
    for (const { id } of removed) this.byId[id] = undefined;
    this.entries = kept;
    return removed;
  }

  private displacedBy(added: readonly Entry[], others: readonly Entry[]): Entry[] {
    if (added.length === 0 || others.length === 0) return [];
    this.work.comparisons += added.length * others.length;
    const facts = others.map(({ fact }) => fact);
    const gone: unknown[] = [];
    for (const { fact } of added)
      for (const other of this.claiming.displaced(this.puzzle, fact, facts)) gone.push(other);
    this.work.comparisons += gone.length * others.length;
    return gone.length === 0 ? [] : others.filter(({ fact }) => gone.includes(fact));
  }

  private idOf(fact: unknown): number {
    const key = this.claiming.key(fact);
    let id = this.ids.get(key);
    if (id === undefined) {
      id = this.ids.size;
      this.ids.set(key, id);
      this.byId.push(undefined);
    }
    return id;
  }
}
