// The sampler's view of the current path: what each term is worth, how it was built, and what a glance shows.
import { MAX_NUMBERS } from "../../abi";
import { combine } from "../../random";
import { path } from "../../search/rules";
import { Table } from "../../table";
import { nodeAt, without } from "./expressions";
import { Hand, OPERATIONS, Operation, Term, Terms } from "./hand";

/** A glance holds the last sign in its two lowest bits, and then these flags. */
export const enum Glance {
  Fraction = 4,
  Negative = 8,
}

export const SIGNS: i32 = 4;
export const GLANCES: i32 = 16;
export const MAX_MOVES: i32 = (MAX_NUMBERS * (MAX_NUMBERS - 1) * OPERATIONS) / 2;

/** A float holds every whole number below this. */
const EXACT: i64 = i64(1) << 53;

@unmanaged
export class Facts {
  value: f64 = 0;
  /** Equal for equal values. For a whole number, it is what a hand's fingerprint adds up. */
  valueHash: u64 = 0;
  /** Its numbers in the top byte, and then a hash that is equal for terms that a person would call the same. */
  identity: u64 = 0;
  flags: i32 = 0;
}

/** The hand's numbers come first, and then the term made at each depth. */
const FACTS: usize = memory.data(2 * MAX_NUMBERS * 32, 16);
/** For each depth, the terms' places in `FACTS`, a byte each. */
const lists = changetype<Table<u64>>(memory.data((MAX_NUMBERS + 1) * 8, 16));

@unmanaged
export class Nodes {
  @inline static facts(depth: i32, position: i32): Facts {
    return changetype<Facts>(FACTS + <usize>(nodeAt(lists.get(depth), position) << 5));
  }

  @inline static size(facts: Facts): i32 {
    return <i32>(facts.identity >> 56);
  }

  /** Numbers the signs +, *, - and / from 0. */
  @inline static sign(move: i32): i32 {
    const operation = Terms.operation(move);
    return select<i32>(operation, (operation >> 1) + 1, operation < Operation.Subtract);
  }
}

function evaluate(term: Term, facts: Facts): void {
  let top = term.top;
  let bottom = term.bottom;
  // Division rounds correctly, so equal fractions give one float. Larger ones must be reduced for that to hold.
  if ((abs(top) | abs(bottom)) >= EXACT) {
    let divisor = top;
    for (let rest = bottom; rest !== 0; ) {
      const next = divisor % rest;
      divisor = rest;
      rest = next;
    }
    top /= divisor;
    bottom /= divisor;
  }
  const value = <f64>top / <f64>bottom;
  const isWhole = value === Math.floor(value);
  facts.value = value;
  const bits = select<i64>(<i64>value, reinterpret<i64>(value), isWhole);
  facts.valueHash = inline.always(combine(bits, 0));
  facts.flags = i32(!isWhole) * Glance.Fraction + i32(value < 0) * Glance.Negative;
}

export function beginNodes(): void {
  lists.set(0, 0x07_06_05_04_03_02_01_00);
  for (let position = 0; position < Hand.terms; position++) {
    const facts = Nodes.facts(0, position);
    evaluate(Terms.at(0, position), facts);
    facts.identity = (u64(1) << 56) | (facts.valueHash >> 8);
  }
}

function identify(depth: i32, move: i32): u64 {
  const operation = Terms.operation(move);
  const a = Nodes.facts(depth, Terms.first(move));
  const b = Nodes.facts(depth, Terms.second(move));
  const weightA: u64 = operation === Operation.Subtract || operation === Operation.Divide ? 3 : 1;
  const weightB: u64 = operation === Operation.SubtractFrom || operation === Operation.DivideInto ? 3 : 1;
  const sum = a.identity * weightA + b.identity * weightB;
  const sign = Nodes.sign(move);
  const hash = inline.always(combine(sum, sign));
  return (u64(Nodes.size(a) + Nodes.size(b)) << 56) | (hash >> 8);
}

export function playNode(depth: i32, move: i32): void {
  const first = Terms.first(move);
  const second = Terms.second(move);
  path.set(depth, move);
  Terms.passOn(depth, first, second);
  Terms.apply(Terms.at(depth, first), Terms.at(depth, second), Terms.operation(move), Terms.at(depth + 1, 0));
  lists.set(depth + 1, (without(without(lists.get(depth), second), first) << 8) | u64(MAX_NUMBERS + depth));
  const facts = Nodes.facts(depth + 1, 0);
  evaluate(Terms.at(depth + 1, 0), facts);
  facts.identity = identify(depth, move);
}

/** Tells whether an earlier term, from `start` on, is the same as this one. */
function repeats(depth: i32, start: i32, position: i32): bool {
  for (let earlier = start; earlier < position; earlier++) {
    if (Nodes.facts(depth, earlier).identity === Nodes.facts(depth, position).identity) return true;
  }
  return false;
}

/** A bit for each operation on two terms that gives a child which no earlier move gives. */
export function findOperations(depth: i32, first: i32, second: i32): i32 {
  if (repeats(depth, 0, first) || repeats(depth, first + 1, second)) return 0;
  const a = Nodes.facts(depth, first);
  const b = Nodes.facts(depth, second);
  let barred = (i32(b.value === 0) << Operation.Divide) | (i32(a.value === 0) << Operation.DivideInto);
  if (a.identity === b.identity) barred |= (1 << Operation.SubtractFrom) | (1 << Operation.DivideInto);
  return ((1 << OPERATIONS) - 1) & ~barred;
}

/**
 * A move is canonical if its new term has the highest identity of all. Exactly one path of such moves leads to each
 * state, so none is met twice. Only the newest term until now can be higher.
 */
export function isCanonical(depth: i32, move: i32): bool {
  return depth === 0 || Terms.first(move) === 0 || identify(depth, move) >= Nodes.facts(depth, 0).identity;
}

/** Lists the moves to a node's distinct children, and gives their number. */
export function listMoves(depth: i32, moves: Table<i32>): i32 {
  const terms = Hand.terms - depth;
  let count = 0;
  for (let first = 0; first < terms - 1; first++) {
    for (let second = first + 1; second < terms; second++) {
      for (let rest = findOperations(depth, first, second); rest !== 0; rest &= rest - 1)
        moves.set(count++, Terms.move(first, second, ctz(rest)));
    }
  }
  return count;
}
