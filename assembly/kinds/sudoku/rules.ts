import { NO_MOVE } from "../../abi";
import { combine, Random } from "../../random";
import { samplePairs } from "../../sampler/sample";
import { path } from "../../search/rules";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { Char, In } from "../../text/input";
import { PlacingRules } from "../placing";
import {
  Board,
  copyGrid,
  GRID_BYTES,
  givens,
  readGrid,
  root,
  rootFitsGivens,
  UNIT_BYTES,
  writeGrid,
} from "./board";
import { countSubtree } from "./count";
import { countFeatures } from "./features";
import { fingerprint } from "./fingerprint";
import { generate, solution, space } from "./generator";
import { findHorizon } from "./horizon";
import { loadNode, Node } from "./node";
import { countRounds } from "./rounds";
import { advance, beginSampling, followGuide, listOpenMoves, node } from "./sampling";
import { solveStaged, stageGrid, takeSolution } from "./solve";
import { Solver } from "./solver";

/** The units of the node at each depth. */
const FRAMES: usize = memory.data(UNIT_BYTES * 84, 16);
/** The cell that the children of each depth fill, and the digits that it has yet to take. */
const blanks = changetype<Table<u8>>(memory.data(GRID_BYTES, 16));
const pending = changetype<Table<i32>>(memory.data(84 * 4, 16));
const scratch = changetype<Table<u8>>(memory.data(GRID_BYTES, 16));

const enum Solutions {
  Unknown,
  One,
  Other,
}

const EFFORT_BUDGET: i64 = 100_000;
/** Subtrees of this many levels mostly fit `countSubtree`. One that does not is tried a step further down. */
const BULK_LEVELS: i32 = 48;
const BULK_STEP: i32 = 8;

let height = 0;
let solutions = Solutions.Unknown;

function frame(depth: i32): usize {
  return FRAMES + <usize>(depth * UNIT_BYTES);
}

function fillScratch(depth: i32): void {
  copyGrid(root, scratch);
  for (let step = 0; step < depth; step++) scratch.set(path.get(step) >> 4, <u8>(path.get(step) & 15));
}

function startAtGivens(): void {
  copyGrid(givens, root);
  solutions = Solutions.Unknown;
}

/** A move is its cell times 16, plus its digit. */
@unmanaged
export class Sudoku extends PlacingRules {
  @inline name(): string {
    return "sudoku";
  }

  readProblem(end: usize): bool {
    if (end === In.at || !Board.resize(<i32>(end - In.at)) || !readGrid(givens)) return false;
    startAtGivens();
    return true;
  }

  readState(end: usize): bool {
    return <i32>(end - In.at) === Board.cells && readGrid(root);
  }

  readCells(at: usize, width: i32): void {
    if (width !== Board.cells) {
      Board.resize(width);
      givens.clear(GRID_BYTES);
    }
    for (let offset = 0; offset < GRID_BYTES; offset += 16) {
      v128.store(changetype<usize>(root) + offset, Board.vectorAt(at, offset));
    }
  }

  writeProblem(): void {
    writeGrid(givens);
  }

  writeState(depth: i32): void {
    const text = writeGrid(root);
    for (let step = 0; step < depth; step++) {
      store<u8>(text + (path.get(step) >> 4), Char.Zero + (path.get(step) & 15));
    }
  }

  writeWitness(): void {
    if (solutions === Solutions.One) copyGrid(solution, scratch);
    else takeSolution(scratch);
    writeGrid(scratch);
  }

  @inline prepare(): bool {
    return rootFitsGivens() && stageGrid(root);
  }

  @inline search(depth: i32): void {
    if (depth === 0 && solutions !== Solutions.One) solveStaged();
    else this.searchBelow(depth);
  }

  /** With one solution, as nearly every puzzle has, a node is solvable when it agrees with it. */
  private searchBelow(depth: i32): void {
    if (solutions === Solutions.Unknown) {
      const budget = Search.nodesLeft;
      Search.begin(2, budget);
      stageGrid(root);
      solveStaged();
      solutions = Search.count === 1 ? Solutions.One : Solutions.Other;
      if (solutions === Solutions.One) takeSolution(solution);
      Search.begin(1, budget);
    }
    if (solutions === Solutions.One) {
      let step = depth - 1;
      while (step >= 0 && <i32>solution.get(path.get(step) >> 4) === (path.get(step) & 15)) step--;
      Search.found = i64(step < 0);
      return;
    }
    fillScratch(depth);
    stageGrid(scratch);
    solveStaged();
  }

  @inline nodeCost(): i32 {
    return 300;
  }

  prepareTree(): i32 {
    memory.fill(FRAMES, 0, UNIT_BYTES);
    height = 0;
    for (let cell = 0; cell < Board.cells; cell++) {
      // An empty cell toggles bit 0, which is no digit's.
      Board.toggle(FRAMES, FRAMES, cell, root.get(cell));
      blanks.set(height, <u8>cell);
      height += i32(root.get(cell) === 0);
    }
    return height;
  }

  @inline open(depth: i32): void {
    pending.set(depth, Board.candidates(frame(depth), blanks.get(depth)));
  }

  @inline next(depth: i32): i32 {
    const digits = pending.get(depth);
    if (digits === 0) return NO_MOVE;
    pending.set(depth, digits & (digits - 1));
    return ((<i32>blanks.get(depth)) << 4) | ctz(digits);
  }

  @inline play(depth: i32, move: i32): void {
    path.set(depth, move);
    Board.toggle(frame(depth), frame(depth + 1), move >> 4, move & 15);
  }

  @inline countBelow(depth: i32): bool {
    const left = height - depth;
    return left % BULK_STEP === 0 && left <= BULK_LEVELS && countSubtree(frame(depth), blanks, depth, height);
  }

  lookahead(depth: i32): i32 {
    if (depth === 0) loadNode(root, node(0));
    return countRounds(node(depth));
  }

  horizon(depth: i32): i32 {
    if (depth === 0) loadNode(root, node(0));
    fillScratch(depth);
    return findHorizon(scratch, node(depth), height - depth);
  }

  addPairs(skip: i32, take: i32): i32 {
    return samplePairs<Sudoku>(this, skip, take);
  }

  keepSolution(depth: i32): void {
    if (solutions !== Solutions.One) takeSolution(solution);
    if (depth === 0) beginSampling(blanks, height);
  }

  @inline advance(depth: i32, move: i32): void {
    advance(depth, move);
  }

  followGuide(depth: i32, random: Random): bool {
    followGuide(depth, random);
    return true;
  }

  @inline agrees(_depth: i32, move: i32): bool {
    return <i32>solution.get(move >> 4) === (move & 15);
  }

  @inline hasManySolutions(): bool {
    return false;
  }

  @inline isNearGuide(_depth: i32, _move: i32): bool {
    return false;
  }

  listOpenMoves(depth: i32, rounds: i32): i32 {
    return listOpenMoves(depth, rounds);
  }

  features(depth: i32): v128 {
    const move = path.get(depth - 1);
    return countFeatures(node(depth - 1), node(depth), move >> 4, move & 15);
  }

  identity(depth: i32): u64 {
    let sum: u64 = 0;
    for (let step = 0; step < depth; step++) sum += combine(0, path.get(step));
    return sum;
  }

  spoil(depth: i32, move: i32, random: Random): i32 {
    const clashing = Board.allDigits & ~Node.digits(node(depth), move >> 4);
    return clashing === 0 ? NO_MOVE : (move & ~15) | random.pickBit(clashing);
  }

  @inline roundCost(): i32 {
    return 50;
  }

  space(): f64 {
    return space();
  }

  generate(rank: i32, random: Random): bool {
    if (!generate(rank, random)) return false;
    startAtGivens();
    solutions = Solutions.One;
    return true;
  }

  /** The rounds of propagation, over all guesses, that prove the solution unique. */
  effort(): f64 {
    Solver.rounds = 0;
    Search.begin(2, EFFORT_BUDGET);
    solveStaged();
    return Solver.rounds;
  }

  fingerprint(): u64 {
    return fingerprint();
  }
}
