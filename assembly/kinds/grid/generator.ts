import { MAX_CLUES, sizeAt } from "../../abi";
import { Random } from "../../random";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { chooseTheme } from "./cast";
import { asWords, Clues, clearTable, copyTable, isFalse, TABLE_BYTES } from "./clues";
import { addCondition, draftOf, drawDraft, Form, solution, valueAt } from "./drafts";
import { writePuzzle } from "./prose";
import { lastFound, solveTable, witness } from "./solver";

const enum Size {
  Rows,
  Categories,
}

export const NODE_COST: i32 = 250;
/** A puzzle that needs a longer proof than this is passed over. */
const PROOF_BUDGET: i64 = 200_000;
const TRIES_PER_FORM: i32 = 12;
/** Forms that say little are listed twice, since their clues are more often dropped as redundant. */
const FORMS: usize = memory.data<u8>([
  <u8>Form.Same,
  <u8>Form.Different,
  <u8>Form.Different,
  <u8>Form.Either,
  <u8>Form.Either,
  <u8>Form.Neither,
  <u8>Form.Neither,
  <u8>Form.OfTwo,
  <u8>Form.AllDifferent,
  <u8>Form.AllDifferent,
  <u8>Form.Order,
  <u8>Form.Order,
  <u8>Form.Offset,
  <u8>Form.Offset,
]);
const FORM_COUNT: i32 = 14;

const blank = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));
/** A table that satisfies the clues so far, and is not the solution. */
const rival = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));
const order = changetype<Table<i32>>(memory.data(MAX_CLUES * 4, 16));

const enum Proof {
  Unique,
  HasRival,
  TooLong,
}

function isSolution(table: Table<u8>): bool {
  for (let category = 1; category < Clues.categories; category++) {
    if (asWords(table).get(category) !== asWords(solution).get(category)) return false;
  }
  return true;
}

function prove(clues: u64): Proof {
  Search.begin(2, PROOF_BUDGET);
  solveTable(blank, clues);
  Search.work += (PROOF_BUDGET - Search.nodesLeft) * NODE_COST;
  if (Search.found < 2) return Search.nodesLeft < 0 ? Proof.TooLong : Proof.Unique;
  copyTable(isSolution(witness) ? lastFound : witness, rival);
  return Proof.HasRival;
}

function drawSolution(random: Random): void {
  clearTable(blank);
  clearTable(solution);
  for (let category = 0; category < Clues.categories; category++) {
    const first = category * 8;
    for (let row = 0; row < Clues.rows; row++) valueAt.set(first + row, first + row);
    if (category > 0) random.shuffle(valueAt, first, first + Clues.rows);
    for (let row = 0; row < Clues.rows; row++) solution.set(valueAt.get(first + row), <u8>(i32(1) << row));
  }
}

/** Moves each category's values on by some rows, those of the first by at least one. */
function drawRival(random: Random): void {
  copyTable(solution, rival);
  for (let category = 1; category < Clues.categories; category++) {
    const shift = i32(category === 1) + random.below(Clues.rows - i32(category === 1));
    for (let row = 0; row < Clues.rows; row++)
      rival.set(valueAt.get(category * 8 + row), <u8>(i32(1) << ((row + shift) % Clues.rows)));
  }
}

/** Adds a clue that the rival fails, so that every clue rules something out. */
function addClue(random: Random): void {
  const clue = Clues.count;
  while (true) {
    const form = <Form>load<u8>(FORMS + random.below(FORM_COUNT));
    for (let tries = 0; tries < TRIES_PER_FORM; tries++) {
      drawDraft(draftOf(clue), form, random);
      addCondition(draftOf(clue));
      if (isFalse(clue, rival)) return;
      Clues.keep(clue);
    }
  }
}

/** Makes a puzzle with one solution and no clue to spare, and leaves its text read. */
export function generate(random: Random): bool {
  Clues.rows = <i32>sizeAt(Size.Rows);
  Clues.categories = <i32>sizeAt(Size.Categories);
  Clues.keep(0);
  chooseTheme(random);
  drawSolution(random);
  // The first clues seldom settle the puzzle, so a random table serves as their rival and saves the longest searches.
  while (3 * Clues.count < 2 * (Clues.rows - 1) * (Clues.categories - 1)) {
    drawRival(random);
    addClue(random);
  }
  const unproved = Clues.count;
  for (let proof = prove(Clues.all); proof !== Proof.Unique; proof = prove(Clues.all)) {
    if (proof === Proof.TooLong || Clues.count === MAX_CLUES) return false;
    addClue(random);
  }

  // A clue that is needed beside more clues is needed beside fewer, so one pass leaves none to spare.
  for (let clue = 0; clue < Clues.count; clue++) order.set(clue, clue);
  random.shuffle(order, 0, Clues.count);
  let kept = Clues.all;
  let count = 0;
  for (let place = 0; place < Clues.count; place++) {
    const clue = order.get(place);
    const without = kept ^ (u64(1) << u64(clue));
    // The last clue was the only one to rule out its rival, if a search found that.
    const proof = clue === Clues.count - 1 && clue >= unproved ? Proof.HasRival : prove(without);
    if (proof === Proof.TooLong) return false;
    if (proof === Proof.Unique) kept = without;
    else order.set(count++, clue);
  }
  random.shuffle(order, 0, count);
  return writePuzzle(order, count);
}
