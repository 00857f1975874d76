// Two states of one hand can seldom share a cue such as the newest term's value, so a block is balanced over it.
//
// For each value of a cue, a ledger holds the block's solvable rows less its dead ends. The sum of the positive entries
// is the cue's lead: no rule that sees only the cue gets more of the block's rows right than half, plus the lead. The
// sampler prefers the pairs that even the ledger out, and drops a pair that would take a lead past its allowance.
import { Param, param } from "../../abi";
import { Block } from "../../rows/block";
import { path } from "../../search/rules";
import { Table } from "../../table";
import { Hand, numbers } from "./hand";
import { Facts, Glance, Nodes } from "./nodes";

const enum Cue {
  Newest,
  Largest,
  /** Which terms divide the target. */
  Divisors,
  /** How the newest term is built: from how many numbers, or in a hand of three with which sign. */
  Shape,
}

const CUES: i32 = 4;
const ENTRY_BITS: i32 = 11;
/** Small whole numbers are their own entries. The others are hashed into one of these two ranges. */
const SHARED: i32 = 1 << 9;
const RARE: i32 = 1 << 10;
/** Small cards with a small target make few values, so each gets its own entry. Elsewhere, large values share. */
const SMALL_CARD: i64 = 16;
const SMALL_VALUE: f64 = 48;
/**
 * A lead may reach this share of the pairs so far plus a head start of 3/4 of all the block's pairs. In a block of
 * 128 pairs that comes to 20 and 12, so a rule gets at most 57.9% of the rows by the newest value, and 54.7% by others.
 */
const NEWEST_SHARE: f32 = 0.09;
const OTHER_SHARE: f32 = 0.057;
/** A block of few pairs cannot be balanced, and that of a given file may get far fewer than it asks for. */
const MIN_HEAD_START: f64 = 40;
const MAX_HEAD_START: f64 = 96;
/** One part in so many of an allowance may go to rare values. */
const RARE_PARTS: i32 = 4;
const GROWTH_COST: i32 = 2;
/** After so many solvable states without a twin, one pair passes regardless, so that a tiny space fills its block. */
const MAX_REFUSALS: i32 = 200;

export const REFUSED: i32 = i32.MAX_VALUE;

/** What shows of a state without any search. */
@unmanaged
export class Look {
  /** The two states of a pair must agree on this. */
  glance: i32 = 0;
  /** Each cue's entry in a ledger, in 16 bits. */
  entries: u64 = 0;

  /** Looks at the current node. */
  take(depth: i32): void {
    const newest = Nodes.facts(depth, 0);
    const sign = Nodes.sign(path.get(depth - 1));
    // A hand of three has too few states for twins to share their sign, so there the ledger balances it.
    const isTiny = Hand.terms === 3;
    let glance = isTiny ? 0 : sign;
    let largest = newest.value;
    let divisors = 0;
    for (let position = 0; position < Hand.terms - depth; position++) {
      const facts = Nodes.facts(depth, position);
      glance |= facts.flags;
      largest = max(largest, facts.value);
      divisors += dividesTarget(facts);
    }
    this.glance = glance;
    this.entries =
      findEntry(newest.value) |
      (findEntry(largest) << 16) |
      (u64(2 * divisors + dividesTarget(newest)) << 32) |
      (u64(isTiny ? sign : Nodes.size(newest)) << 48);
  }

  @inline get newest(): i32 {
    return this.entry(Cue.Newest);
  }

  @inline entry(cue: i32): i32 {
    return (cue << ENTRY_BITS) | <i32>(<u16>(this.entries >> u64(16 * cue)));
  }
}

let fewValues = false;
let block = -1;
let pairs = 0;
let headStart = 0;
let refusals = 0;

function dividesTarget(facts: Facts): i32 {
  const share = <f64>Hand.target / facts.value;
  return (
    i32((facts.flags & Glance.Fraction) === 0) & i32(facts.value !== 0) & i32(share === Math.floor(share))
  );
}

function findEntry(value: f64): u64 {
  const isWhole = value === Math.floor(value);
  if (isWhole && value >= 0 && value <= SMALL_VALUE) return <u64>(<i32>value);
  let bits = reinterpret<u64>(value);
  if (!fewValues) {
    // Shared entries go by the sign, the exponent, two binary digits, and whether the target divides the value.
    const times = value / <f64>Hand.target;
    bits = (bits >> 50) * 4 + u64(isWhole) + 2 * u64(times === Math.floor(times));
  }
  const hash = ((bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15) >> 55;
  return hash | u64(fewValues ? RARE : SHARED);
}

const LEADS: i32 = CUES << ENTRY_BITS;
const RARE_LEADS: i32 = LEADS + CUES;
const LEDGER_SLOTS: i32 = RARE_LEADS + CUES;

/** Its entries are followed by each cue's lead, and by the part of that which is on rare values. */
@unmanaged
export class Ledger {
  /** Gives how much a pair would unbalance the block, or `REFUSED`. */
  cost(solvable: Look, dead: Look): i32 {
    const table = changetype<Table<i32>>(this);
    let cost = 0;
    for (let cue = 0; cue < CUES; cue++) {
      const raised = solvable.entry(cue);
      const lowered = dead.entry(cue);
      if (raised === lowered) continue;
      const gain = i32(table.get(raised) >= 0);
      const loss = i32(table.get(lowered) > 0);
      const rareGrowth = gain * i32((raised & RARE) !== 0) - loss * i32((lowered & RARE) !== 0);
      const allowed = this.allowance(cue);
      if (gain > loss && table.get(LEADS + cue) >= allowed) return REFUSED;
      // A lead on a rare value is seldom evened out again, so it would soon take up the whole allowance.
      if (rareGrowth > 0 && table.get(RARE_LEADS + cue) * RARE_PARTS >= allowed) return REFUSED;
      cost += table.get(raised) - table.get(lowered) + 1 + GROWTH_COST * (gain - loss);
    }
    return cost;
  }

  record(solvable: Look, dead: Look): void {
    for (let cue = 0; cue < CUES; cue++) {
      this.add(cue, solvable.entry(cue), 1);
      this.add(cue, dead.entry(cue), -1);
    }
  }

  private add(cue: i32, entry: i32, rows: i32): void {
    const table = changetype<Table<i32>>(this);
    const growth = max(0, table.get(entry) + rows) - max(0, table.get(entry));
    table.set(entry, table.get(entry) + rows);
    table.set(LEADS + cue, table.get(LEADS + cue) + growth);
    if (entry & RARE) table.set(RARE_LEADS + cue, table.get(RARE_LEADS + cue) + growth);
  }

  private allowance(cue: i32): i32 {
    if (refusals >= MAX_REFUSALS) return i32.MAX_VALUE;
    // A child of one term has the same value for both cues.
    const isNewest = cue === Cue.Newest || (cue === Cue.Largest && this === childLedger);
    return <i32>(<f32>(headStart + pairs) * (isNewest ? NEWEST_SHARE : OTHER_SHARE));
  }
}

export const stateLedger = changetype<Ledger>(memory.data(LEDGER_SLOTS * 4, 16));
export const childLedger = changetype<Ledger>(memory.data(LEDGER_SLOTS * 4, 16));

/** Readies the ledgers for a hand. Each block starts afresh, so that it follows from its own index alone. */
export function beginBalance(): void {
  fewValues = abs(<f64>Hand.target) <= SMALL_VALUE;
  for (let position = 0; position < Hand.count; position++) {
    if (abs(numbers.get(position)) > SMALL_CARD) fewValues = false;
  }
  if (block === Block.begun) return;
  block = Block.begun;
  pairs = refusals = 0;
  headStart = <i32>min(max(0.75 * param(Param.PairsLeft), MIN_HEAD_START), MAX_HEAD_START);
  changetype<Table<i32>>(stateLedger).clear(LEDGER_SLOTS);
  changetype<Table<i32>>(childLedger).clear(LEDGER_SLOTS);
}

/** Counts a solvable state that was offered, and whether it got a twin. */
export function countOffer(paired: bool): void {
  pairs += i32(paired);
  refusals = paired ? 0 : refusals + 1;
}
