/** How often each question was asked and answered rightly, in bounded memory. */
import type { Samples } from "./statistics.js";

/** A slot is the two halves of a hash, then the samples and the right ones. */
const [LOW, HIGH, SAMPLES, RIGHT, SLOT] = [0, 1, 2, 3, 4];

/** Past this many, only a fair sample of the questions is followed. They then take 8 MiB. */
export const MAX_QUESTIONS = 375_000;

function mixed(hash: number): number {
  const spread = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return spread ^ (spread >>> 13);
}

function hashOf(text: string): [low: number, high: number] {
  let [low, high] = [0x811c9dc5, 0x41c6ce57];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    low = Math.imul(low ^ code, 0x9e3779b1);
    high = mixed(high + code);
  }
  return [mixed(low), high];
}

/** An open hash table, since a `Map` takes several times the room. */
export class Questions {
  private slots = new Int32Array(2 * SLOT);
  private used = 0;
  /** One question in this many is followed, with all its samples. Its hash decides. */
  private stride = 1;
  /** The rows that name no question, each of which is one of its own. */
  private readonly lone = { wrong: 0, right: 0 };

  add(question: string | undefined, isRight: boolean): void {
    if (question === undefined) {
      this.lone[isRight ? "right" : "wrong"]++;
      return;
    }
    const [low, high] = hashOf(question);
    if (high % this.stride !== 0) return;
    const at = this.slotFor(low, high);
    if (this.slots[at + SAMPLES]++ === 0) this.used++;
    if (isRight) this.slots[at + RIGHT]++;
    if (this.used > MAX_QUESTIONS) {
      this.stride *= 2;
      this.refill(this.slots.length);
    } else if (this.used * SLOT > 0.75 * this.slots.length) this.refill(2 * this.slots.length);
  }

  get isSampled(): boolean {
    return this.stride > 1;
  }

  /** The questions, counted by their results. */
  samples(): Samples[] {
    const alike = new Map<string, Samples>();
    const count = (samples: number, right: number, questions: number): void => {
      if (samples === 0 || questions === 0) return;
      const key = `${right}/${samples}`;
      alike.set(key, { samples, right, questions: questions + (alike.get(key)?.questions ?? 0) });
    };
    count(1, 0, this.lone.wrong);
    count(1, 1, this.lone.right);
    for (let at = 0; at < this.slots.length; at += SLOT)
      count(this.slots[at + SAMPLES], this.slots[at + RIGHT], this.stride);
    return [...alike.values()].sort((a, b) => a.samples - b.samples || a.right - b.right);
  }

  private slotFor(low: number, high: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let at = (low * SLOT) & mask;
    while (slots[at + SAMPLES] > 0 && (slots[at + LOW] !== low || slots[at + HIGH] !== high))
      at = (at + SLOT) & mask;
    slots[at + LOW] = low;
    slots[at + HIGH] = high;
    return at;
  }

  private refill(length: number): void {
    const old = this.slots;
    this.slots = new Int32Array(length);
    this.used = 0;
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + SAMPLES] === 0 || old[at + HIGH] % this.stride !== 0) continue;
      this.slots.set(old.subarray(at, at + SLOT), this.slotFor(old[at + LOW], old[at + HIGH]));
      this.used++;
    }
  }
}
