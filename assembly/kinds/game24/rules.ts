import { MAX_NUMBERS, NO_MOVE } from "../../abi";
import { combine, Random } from "../../random";
import { path } from "../../search/rules";
import { Table } from "../../table";
import { Char, In } from "../../text/input";
import { countThreeTerms } from "./count";
import { readHand, readTerms, writeHand, writeTerms } from "./expressions";
import { countHands, generateHand, measureEffort } from "./generator";
import { Hand, numbers, OPERATIONS, Operation, Terms } from "./hand";
import { addHandPairs } from "./sampler";
import { NODE_COST, solveTerms, witness } from "./solver";

const MIN_SUDOKU_DIGITS: i32 = 12;

/** For each depth, the next move to try. */
const pending = changetype<Table<i32>>(memory.data(MAX_NUMBERS * 4, 16));

/** Set by `readCells`, the one reader that lets through a state that breaks a rule. */
let broken = false;

/** A `checkBatch` record is pairs of i64, and the pair 0, 0 is no term. Its target comes from the problem. */
@unmanaged
export class Game24 {
  @inline name(): string {
    return "game24";
  }

  /** A line that starts with a long number is more likely a Sudoku followed by its rating. */
  @inline claims(): bool {
    return ctz(i8x16.bitmask(i8x16.eq(v128.load(In.at), i8x16.splat(<i8>Char.Space)))) < MIN_SUDOKU_DIGITS;
  }

  readProblem(end: usize): bool {
    broken = false;
    return readHand(end);
  }

  readState(_end: usize): bool {
    return readTerms();
  }

  readCells(at: usize, width: i32): void {
    Hand.terms = 0;
    broken = false;
    for (let pair = at; pair < at + width; pair += 16) {
      if (load<i64>(pair, 8) !== 0) v128.store(changetype<usize>(Terms.at(0, Hand.terms++)), v128.load(pair));
      else if (load<i64>(pair) !== 0) broken = true;
    }
    if (Hand.terms === 0) broken = true;
  }

  writeProblem(): void {
    writeHand();
  }

  writeState(depth: i32): void {
    writeTerms(path, depth);
  }

  writeWitness(): void {
    writeTerms(witness, Hand.terms - 1);
  }

  @inline prepare(): bool {
    return !broken;
  }

  @inline search(depth: i32): void {
    solveTerms(depth);
  }

  @inline nodeCost(): i32 {
    return NODE_COST;
  }

  prepareTree(): i32 {
    return Hand.terms - 1;
  }

  @inline open(depth: i32): void {
    pending.set(depth, Terms.move(0, 1, Operation.Add));
  }

  @inline next(depth: i32): i32 {
    while (true) {
      const move = pending.get(depth);
      const first = Terms.first(move);
      const second = Terms.second(move);
      const terms = Hand.terms - depth;
      if (first === terms - 1) return NO_MOVE;
      if (Terms.operation(move) < OPERATIONS - 1) pending.set(depth, move + 1);
      else if (second < terms - 1) pending.set(depth, Terms.move(first, second + 1, Operation.Add));
      else pending.set(depth, Terms.move(first + 1, (first + 2) & 7, Operation.Add));
      if (!Terms.dividesByZero(Terms.at(depth, first), Terms.at(depth, second), Terms.operation(move)))
        return move;
    }
  }

  @inline play(depth: i32, move: i32): void {
    path.set(depth, move);
    const first = Terms.first(move);
    const second = Terms.second(move);
    Terms.passOn(depth, first, second);
    Terms.apply(
      Terms.at(depth, first),
      Terms.at(depth, second),
      Terms.operation(move),
      Terms.at(depth + 1, 0),
    );
  }

  @inline solved(depth: i32): bool {
    return Terms.isTarget(Terms.at(depth, 0).top, Terms.at(depth, 0).bottom);
  }

  @inline countBelow(depth: i32): bool {
    if (Hand.terms - depth !== 3) return false;
    countThreeTerms(depth);
    return true;
  }

  /** No move is forced before the last, so a dead end shows only when every term is used. */
  lookahead(depth: i32): i32 {
    return Hand.terms - depth - 1;
  }

  addPairs(skip: i32, take: i32): i32 {
    return addHandPairs<Game24>(this, skip, take);
  }

  /** Any two terms can be added, so every dead end can be played to the last level. */
  horizon(depth: i32): i32 {
    return Hand.terms - depth - 1;
  }

  space(): f64 {
    return countHands();
  }

  generate(rank: i32, random: Random): bool {
    broken = false;
    return generateHand(rank, random);
  }

  effort(): f64 {
    return measureEffort();
  }

  fingerprint(): u64 {
    let sum: u64 = 0;
    for (let position = 0; position < Hand.count; position++) sum += combine(numbers.get(position), 0);
    return combine(sum, Hand.target);
  }
}
