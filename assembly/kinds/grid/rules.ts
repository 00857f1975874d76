import { NO_MOVE } from "../../abi";
import { Random } from "../../random";
import { samplePairs } from "../../sampler/sample";
import { Search, walkHorizon } from "../../search/search";
import { Table } from "../../table";
import { PlacingRules } from "../placing";
import { countSmallTree, forgetPlan } from "./below";
import { anyIsFalse, asWords, Clues, clearTable, named } from "./clues";
import { solution } from "./drafts";
import { fingerprint } from "./fingerprint";
import { generate, NODE_COST } from "./generator";
import { solveHorizon } from "./horizon";
import { countRounds, forgetWays } from "./lookahead";
import { boundAfter, placedValues, seekCellMove } from "./moves";
import { appliedAt, filledAt, LEVELS, playMove, tableAt } from "./nodes";
import {
  agreesWithGuide,
  features,
  followGuide,
  hashNode,
  keepGuide,
  listOpenMoves,
  spoilMove,
} from "./sampling";
import { Solver, solveTable, witness } from "./solver";
import { readApplied, readProblem, readTable, writeProblem, writeState } from "./text";
import { WAYS_BYTES, Ways } from "./ways";

/** For each depth, how far its children have got: among a clue's ways, or among a cell's values. */
const WAYS: usize = memory.data(LEVELS * WAYS_BYTES, 16);
const pending = changetype<Table<i32>>(memory.data(LEVELS * 4, 16));

const EFFORT_BUDGET: i64 = 100_000;
/** Roughly the nanoseconds that a clue takes in a round. */
const CLUE_COST: i32 = 20;

let height = 0;
/** Caches `Clues.all` for the walk's inner loop. */
let allClues: u64 = 0;
/** The clues that the root has applied although they name a value that it has not placed. */
let loose: u64 = 0;
/** Set by `generate`, whose `solution` is the only one. */
let generated: bool = false;
/** Set by `readCells`, the only reader that accepts a table with a repeated value. */
let repeats = false;

function waysAt(depth: i32): Ways {
  return changetype<Ways>(WAYS + <usize>(depth * WAYS_BYTES));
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
    forgetWays();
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
    inline.always(playMove(depth, move));
  }

  countBelow(depth: i32): bool {
    return (
      loose === 0 && countSmallTree(tableAt(depth), allClues & ~appliedAt.get(depth), filledAt.get(depth))
    );
  }

  lookahead(depth: i32): i32 {
    return countRounds(tableAt(depth));
  }

  addPairs(skip: i32, take: i32): i32 {
    return samplePairs<Grid>(this, skip, take);
  }

  horizon(depth: i32): i32 {
    if (loose !== 0) return walkHorizon<Grid>(this, depth, height);
    return solveHorizon(tableAt(depth), allClues & ~appliedAt.get(depth));
  }

  keepSolution(depth: i32): void {
    keepGuide(depth, generated ? solution : witness);
  }

  advance(depth: i32, move: i32): void {
    playMove(depth, move);
  }

  followGuide(depth: i32, random: Random): bool {
    return followGuide(depth, generated, random);
  }

  agrees(depth: i32, move: i32): bool {
    return agreesWithGuide(depth, move);
  }

  @inline hasManySolutions(): bool {
    return false;
  }

  @inline isNearGuide(_depth: i32, _move: i32): bool {
    return false;
  }

  listOpenMoves(depth: i32, rounds: i32): i32 {
    return listOpenMoves(depth, rounds, loose);
  }

  features(depth: i32): v128 {
    return features(depth);
  }

  identity(depth: i32): u64 {
    return hashNode(depth);
  }

  spoil(depth: i32, move: i32, random: Random): i32 {
    return spoilMove(depth, move, random);
  }

  roundCost(): i32 {
    return CLUE_COST * (Clues.count + Clues.categories);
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
