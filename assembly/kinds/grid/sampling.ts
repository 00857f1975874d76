// A grid's part in the sampler. The states of a pair apply the same clues, so they have placed the same values, and
// differ only in where one clue has put its own.
import { MAX_CLUES, NO_MOVE } from "../../abi";
import { combine, mix, Random } from "../../random";
import { MUST_MATCH } from "../../sampler/rules";
import { MAX_CHILDREN, moveList, path } from "../../search/rules";
import { Table } from "../../table";
import { asWords, Clues, copyTable, isFalse, named, TABLE_BYTES } from "./clues";
import {
  countMarks,
  countPlaced,
  countSettled,
  open,
  placeAllSingles,
  startRounds,
  strikeAhead,
  strikeByClues,
} from "./lookahead";
import { CELL_MOVE, freeRows, ROWS_BITS } from "./moves";
import { appliedAt, filledAt, playMove, tableAt } from "./nodes";
import { countWays, packRows, UNLISTED, wayCounts, waysOf } from "./supports";
import { WAYS_BYTES, Ways } from "./ways";

/** Of a clue with more ways, only the first are looked at. */
const WAYS_PER_CLUE: i32 = MAX_CHILDREN / MAX_CLUES;
const SPOIL_TRIES: i32 = 16;
const CLUES_DRAWN: i32 = 4;
/** The root of a generated grid takes one in this many of the visits that come to it. */
const ROOT_ODDS: i32 = 10;
/** A fork of a generated grid gets one visit, since the next grid is cheaper than another. A given grid has no next. */
const VISITS_OF_GIVEN: u64 = 8;

const guide = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));
/** All clues. A visit moves those that it applies to the end. */
const order = changetype<Table<i32>>(memory.data(MAX_CLUES * 4, 16));
const ways = changetype<Ways>(memory.data(WAYS_BYTES, 16));
const spoiled = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));

/** Recent forks, as their hashes with the count of their visits in the lowest byte. */
const FORK_SLOTS: i32 = 256;
const forks = changetype<Table<u64>>(memory.data(FORK_SLOTS * 8, 16));

export function keepGuide(depth: i32, solution: Table<u8>): void {
  copyTable(solution, guide);
  if (depth > 0) return;
  forks.clear(FORK_SLOTS);
  for (let clue = 0; clue < Clues.count; clue++) order.set(clue, clue);
}

/** A grid has few forks, so most visits would go to one that has already given what it has. */
function mayVisit(applied: u64, most: u64): bool {
  const hash = mix(applied + 1);
  const slot = <i32>hash & (FORK_SLOTS - 1);
  const visits = forks.get(slot) >> 8 === hash >> 8 ? forks.get(slot) & 255 : 0;
  if (visits === most) return false;
  forks.set(slot, (hash & ~u64(255)) | (visits + 1));
  return true;
}

/** The move that applies a clue as the guide has it. */
function guidedMove(depth: i32, clue: i32): i32 {
  let rows = 0;
  for (let rest = named.get(clue) & ~filledAt.get(depth); rest !== 0; rest &= rest - 1)
    rows = (rows << 3) | ctz(<i32>guide.get(<i32>ctz(rest)));
  return (clue << ROWS_BITS) | rows;
}

export function agreesWithGuide(depth: i32, move: i32): bool {
  const subject = (move >> ROWS_BITS) & 63;
  if (move & CELL_MOVE) return <i32>guide.get(subject) === 1 << (move & 7);
  return move === guidedMove(depth, subject);
}

/** Draws a few of the first `left` clues of `order`, and gives the place of the one that places the fewest new values. */
function drawClue(left: i32, filled: u64, random: Random): i32 {
  let best = i32.MAX_VALUE;
  for (let drawn = 0, bits = random.next(); drawn < CLUES_DRAWN; drawn++, bits >>= 16) {
    const place = (<i32>(bits & 0xffff) * left) >> 16;
    best = min(best, ((<i32>popcnt(named.get(order.get(place)) & ~filled)) << 16) | (drawn << 8) | place);
  }
  return best & 255;
}

/**
 * Applies clues only, since no move after the last clue can lead to a dead end. Of a few clues drawn at random it
 * takes the one that places least. Otherwise two or three clues would leave too little to look ahead through.
 */
export function followGuide(depth: i32, isGenerated: bool, random: Random): bool {
  // The root has the most dead ends, and without this most states would have one clue applied.
  if (depth >= Clues.count || (depth === 0 && isGenerated && random.below(ROOT_ODDS) > 0)) return false;
  let applied: u64 = 0;
  let filled = filledAt.get(0);
  for (let last = Clues.count - 1; last >= Clues.count - depth; last--) {
    const place = inline.always(drawClue(last + 1, filled, random));
    const clue = order.get(place);
    order.set(place, order.get(last));
    order.set(last, clue);
    applied |= u64(1) << u64(clue);
    filled |= named.get(clue);
  }
  if (!mayVisit(applied, isGenerated ? 1 : VISITS_OF_GIVEN)) return false;
  for (let step = 0; step < depth; step++)
    playMove(step, guidedMove(step, order.get(Clues.count - 1 - step)));
  return true;
}

/** Adds the moves for the listed ways that keep to the open rows, and gives where they end. */
function addListedMoves(clue: i32, filled: u64, start: i32): i32 {
  const values = named.get(clue);
  const closed = ~packRows(open, values);
  let newBytes: u64 = 0;
  for (let rest = values, shift: u64 = 0; rest !== 0; rest &= rest - 1, shift += 8)
    if ((rest & -rest & filled) === 0) newBytes |= u64(255) << shift;
  let end = start;
  for (let index = 0, count = wayCounts.get(clue); index < count; index++) {
    const way = waysOf(clue).get(index);
    if ((way & closed) !== 0) continue;
    let rows = 0;
    for (let rest = way & newBytes; rest !== 0; rest &= rest - 1) rows = (rows << 3) | (<i32>ctz(rest) & 7);
    moveList.set(end++, (clue << ROWS_BITS) | rows);
  }
  return end;
}

/** Adds the first moves that apply a clue, for when its ways are not listed or other clues must be kept true. */
function addFirstMoves(depth: i32, clue: i32, loose: u64, start: i32): i32 {
  let end = start;
  ways.open(tableAt(depth), filledAt.get(depth), clue, loose);
  for (let move = ways.next(); move !== NO_MOVE && end - start < WAYS_PER_CLUE; move = ways.next())
    moveList.set(end++, move);
  return end;
}

export function listOpenMoves(depth: i32, rounds: i32, loose: u64): i32 {
  startRounds(tableAt(depth));
  if (rounds > 0 && !strikeAhead(rounds)) return 0;
  let count = 0;
  for (let rest = Clues.all & ~appliedAt.get(depth); rest !== 0; rest &= rest - 1) {
    const clue = <i32>ctz(rest);
    const values = named.get(clue);
    // A clue has no alternative if each of its values has one open row.
    if (popcnt(packRows(open, values)) === popcnt(values)) continue;
    const first = count;
    if (loose === 0 && wayCounts.get(clue) !== UNLISTED)
      count = addListedMoves(clue, filledAt.get(depth), first);
    else count = addFirstMoves(depth, clue, loose, first);
    if (count - first === 1) count = first;
  }
  return count;
}

/** Counts the ways that the unapplied clues have, and what one round of forced moves leaves. */
export function features(depth: i32): v128 {
  startRounds(tableAt(depth));
  let product: f32 = 1;
  let forced = 0;
  let stuck = 0;
  for (let rest = Clues.all & ~appliedAt.get(depth); rest !== 0; rest &= rest - 1) {
    const clue = <i32>ctz(rest);
    const count = countWays(clue, packRows(open, named.get(clue)));
    product *= <f32>max(count, 1);
    forced += i32(count === 1);
    stuck += i32(count === 0);
  }
  const hasWays = strikeByClues();
  const marks = countMarks();
  const settled = countSettled();
  const clashes = !hasWays || !placeAllSingles();
  // The bits of a float grow with its logarithm. This takes them to half a doubling.
  const logWays = reinterpret<i32>(product) >> 22;
  return i16x8(
    <i16>((path.get(depth - 1) >> ROWS_BITS) * MUST_MATCH),
    <i16>(stuck * MUST_MATCH),
    <i16>(i32(clashes) * MUST_MATCH),
    <i16>(forced * 4),
    <i16>logWays,
    <i16>(hasWays ? marks : 0),
    <i16>(hasWays ? settled * 6 : 0),
    <i16>(clashes ? 0 : countPlaced() * 3),
  );
}

export function hashNode(depth: i32): u64 {
  let hash = appliedAt.get(depth);
  for (let category = 1; category < Clues.categories; category++)
    hash = combine(hash, asWords(tableAt(depth)).get(category));
  return hash;
}

/** Places the values of a move at random until its clue is false. */
export function spoilMove(depth: i32, move: i32, random: Random): i32 {
  if (move & CELL_MOVE) return NO_MOVE;
  const clue = move >> ROWS_BITS;
  for (let tries = 0; tries < SPOIL_TRIES; tries++) {
    copyTable(tableAt(depth), spoiled);
    let rows = 0;
    for (let rest = named.get(clue) & ~filledAt.get(depth); rest !== 0; rest &= rest - 1) {
      const row = random.pickBit(freeRows(spoiled, <i32>ctz(rest)));
      spoiled.set(<i32>ctz(rest), <u8>(i32(1) << row));
      rows = (rows << 3) | row;
    }
    if (isFalse(clue, spoiled)) return (clue << ROWS_BITS) | rows;
  }
  return NO_MOVE;
}
