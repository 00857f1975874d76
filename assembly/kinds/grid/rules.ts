import { NO_MOVE } from "../../abi";
import { Random } from "../../random";
import { addPairs } from "../../search/pairs";
import { moveList, path } from "../../search/rules";
import { hashPath, Search, walkHorizon } from "../../search/search";
import { Table } from "../../table";
import { PlacingRules } from "../placing";
import { countSmallTree, forgetPlan } from "./below";
import { anyIsFalse, asWords, Clues, clearTable, copyTable, isFalse, named, TABLE_BYTES } from "./clues";
import { solution } from "./drafts";
import { fingerprint } from "./fingerprint";
import { generate, NODE_COST } from "./generator";
import { countRounds, prepareRounds } from "./lookahead";
import { applyMove, boundAfter, CELL_MOVE, freeRows, placedValues, ROWS_BITS, seekCellMove } from "./moves";
import { Solver, solveTable, witness } from "./solver";
import { readApplied, readProblem, readTable, writeProblem, writeState } from "./text";
import { WAYS_BYTES, Ways } from "./ways";

/** A move for each clue and each cell, and a node to spare. */
const LEVELS: i32 = 64 + 56 + 2;
const TABLES: usize = memory.data(LEVELS * TABLE_BYTES, 16);
const appliedAt = changetype<Table<u64>>(memory.data(LEVELS * 8, 16));
/** For each depth, the set of placed values. */
const filledAt = changetype<Table<u64>>(memory.data(LEVELS * 8, 16));
/** For each depth, how far its children have got: among a clue's ways, or among a cell's values. */
const WAYS: usize = memory.data(LEVELS * WAYS_BYTES, 16);
const pending = changetype<Table<i32>>(memory.data(LEVELS * 4, 16));
const spareWays = changetype<Ways>(memory.data(WAYS_BYTES, 16));
const spoiled = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));

const EFFORT_BUDGET: i64 = 100_000;
const SPOIL_TRIES: i32 = 16;
const CHOICES_PER_CLUE: i32 = 64;

let height = 0;
/** Caches `Clues.all` for the walk's inner loop. */
let allClues: u64 = 0;
/** The clues that the root has applied although they name a value that it has not placed. */
let loose: u64 = 0;
/** Set by `generate`, whose `solution` is the only one. */
let generated: bool = false;
/** Set by `readCells`, the only reader that accepts a table with a repeated value. */
let repeats = false;
/** The rounds are prepared on first use, since a walk of the tree needs none. */
let hasRounds = false;

function tableAt(depth: i32): Table<u8> {
  return changetype<Table<u8>>(TABLES + <usize>(depth * TABLE_BYTES));
}

function waysAt(depth: i32): Ways {
  return changetype<Ways>(WAYS + <usize>(depth * WAYS_BYTES));
}

/** The ways to apply any clue at a depth, which last until the next call. */
function waysToApply(depth: i32, clue: i32): Ways {
  spareWays.open(tableAt(depth), filledAt.get(depth), clue, loose);
  return spareWays;
}

function startAtBlank(): void {
  clearTable(tableAt(0));
  appliedAt.set(0, 0);
  repeats = false;
}

/** A `checkBatch` record has a byte for each cell in row order: 0, or the value's position from 1. */
@unmanaged
export class Grid extends PlacingRules {
  @inline name(): string {
    return "grid";
  }

  readProblem(end: usize): bool {
    generated = false;
    if (!readProblem(end)) return false;
    startAtBlank();
    return true;
  }

  readState(end: usize): bool {
    if (!readTable(tableAt(0))) return false;
    appliedAt.set(0, readApplied(end));
    return true;
  }

  readCells(at: usize, _width: i32): void {
    startAtBlank();
    for (let row = 0, cell = at; row < Clues.rows; row++) {
      for (let category = 0; category < Clues.categories; category++) {
        const position = <i32>load<u8>(cell++) - 1;
        if (position < 0) continue;
        const value = category * 8 + (position & 7);
        if (position >= Clues.rows || (<i32>tableAt(0).get(value) & ~(1 << row)) !== 0) repeats = true;
        else tableAt(0).set(value, <u8>(i32(1) << row));
      }
    }
  }

  writeProblem(): void {
    writeProblem();
  }

  writeState(depth: i32): void {
    writeState(tableAt(depth), appliedAt.get(depth));
  }

  writeWitness(): void {
    writeState(generated ? solution : witness, Clues.all);
  }

  prepare(): bool {
    return !repeats && !anyIsFalse(appliedAt.get(0), tableAt(0));
  }

  search(depth: i32): void {
    if (!generated) {
      solveTable(tableAt(depth), Clues.all);
      return;
    }
    let misplaced: u64 = 0;
    for (let category = 1; category < Clues.categories; category++) {
      misplaced |= asWords(tableAt(depth)).get(category) & ~asWords(solution).get(category);
    }
    Search.found = i64(misplaced === 0);
  }

  @inline nodeCost(): i32 {
    return NODE_COST;
  }

  prepareTree(): i32 {
    const placed = placedValues(tableAt(0));
    filledAt.set(0, placed);
    let byClues = placed;
    allClues = Clues.all;
    forgetPlan();
    hasRounds = false;
    loose = 0;
    for (let clue = 0; clue < Clues.count; clue++) {
      const bit = u64(1) << u64(clue);
      if ((appliedAt.get(0) & bit) === 0) byClues |= named.get(clue);
      else if ((named.get(clue) & ~placed) !== 0) loose |= bit;
    }
    height =
      <i32>popcnt(Clues.all & ~appliedAt.get(0)) + Clues.rows * Clues.categories - <i32>popcnt(byClues);
    return height;
  }

  @inline open(depth: i32): void {
    const unapplied = allClues & ~appliedAt.get(depth);
    if (unapplied === 0) pending.set(depth, 0);
    else waysAt(depth).open(tableAt(depth), filledAt.get(depth), <i32>ctz(unapplied), loose);
  }

  @inline next(depth: i32): i32 {
    if (appliedAt.get(depth) !== allClues) return waysAt(depth).next();
    const move = seekCellMove(tableAt(depth), pending.get(depth), loose);
    if (move !== NO_MOVE) pending.set(depth, boundAfter(move));
    return move;
  }

  @inline play(depth: i32, move: i32): void {
    path.set(depth, move);
    inline.always(copyTable(tableAt(depth), tableAt(depth + 1)));
    const filled = filledAt.get(depth);
    filledAt.set(depth + 1, filled | inline.always(applyMove(tableAt(depth + 1), filled, move)));
    appliedAt.set(
      depth + 1,
      appliedAt.get(depth) | (u64((move & CELL_MOVE) === 0) << u64(move >> ROWS_BITS)),
    );
  }

  countBelow(depth: i32): bool {
    return (
      loose === 0 && countSmallTree(tableAt(depth), allClues & ~appliedAt.get(depth), filledAt.get(depth))
    );
  }

  lookahead(depth: i32): i32 {
    if (!hasRounds) prepareRounds(tableAt(0));
    hasRounds = true;
    return countRounds(tableAt(depth));
  }

  addPairs(skip: i32, take: i32): i32 {
    return addPairs<Grid>(this, skip, take);
  }

  horizon(depth: i32): i32 {
    return walkHorizon<Grid>(this, depth, height);
  }

  /** A node is blocked when some clue can no longer be made true. */
  blocked(depth: i32): bool {
    for (let rest = Clues.all & ~appliedAt.get(depth); rest !== 0; rest &= rest - 1) {
      if (waysToApply(depth, <i32>ctz(rest)).next() === NO_MOVE) return true;
    }
    return false;
  }

  /** All nodes of one depth have placed the same values, so they all look alike. */
  @inline glance(_depth: i32): i32 {
    return 0;
  }

  identity(depth: i32): u64 {
    return hashPath(depth);
  }

  deadEndQuota(): i32 {
    return 6;
  }

  listChoices(depth: i32): i32 {
    let count = 0;
    for (let rest = Clues.all & ~appliedAt.get(depth); rest !== 0; rest &= rest - 1) {
      const first = count;
      const ways = waysToApply(depth, <i32>ctz(rest));
      for (let move = ways.next(); move !== NO_MOVE && count - first < CHOICES_PER_CLUE; move = ways.next())
        moveList.set(count++, move);
      if (count - first === 1) count = first;
    }
    return count;
  }

  /** Places the same values at random until the clue is false. */
  spoil(depth: i32, move: i32, random: Random): i32 {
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

  space(): f64 {
    return 0;
  }

  generate(_rank: i32, random: Random): bool {
    generated = generate(random);
    startAtBlank();
    return generated;
  }

  /** The rounds of propagation, over all guesses, that prove the solution unique. */
  effort(): f64 {
    Solver.rounds = 0;
    Search.begin(2, EFFORT_BUDGET);
    solveTable(tableAt(0), Clues.all);
    return Solver.rounds;
  }

  fingerprint(): u64 {
    return fingerprint();
  }
}
