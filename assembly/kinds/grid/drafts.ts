// The clues that the generator draws. A draft is the one source of a clue's condition and of its words.
import { MAX_CLUES } from "../../abi";
import { Random } from "../../random";
import { Table } from "../../table";
import { Clues, Comparison, Ends, rowNumbers, TABLE_BYTES } from "./clues";

export const enum Form {
  /** a is b. */
  Same,
  /** a is not b. */
  Different,
  /** a is b or c, and not both. */
  Either,
  /** a is neither b nor c. */
  Neither,
  /** Of a and b, one is c and the other d. */
  OfTwo,
  /** a, b, c, and d if there is one, are all different. */
  AllDifferent,
  /** a's number is below b's, or above it. */
  Order,
  /** a's number is b's plus `offset`. */
  Offset,
}

export const NO_VALUE: i32 = -1;

@unmanaged
export class Draft {
  form: Form = Form.Same;
  a: i32 = 0;
  b: i32 = 0;
  c: i32 = 0;
  d: i32 = 0;
  /** The number of a's row less that of b's. */
  offset: i64 = 0;
}

const DRAFTS: usize = memory.data(MAX_CLUES * offsetof<Draft>(), 16);
/** The table that every clue is true of. */
export const solution = changetype<Table<u8>>(memory.data(TABLE_BYTES, 16));
/** For each category and row, the solution's value there. */
export const valueAt = changetype<Table<i32>>(memory.data(64 * 4, 16));
const categories = changetype<Table<i32>>(memory.data(8 * 4, 16));
const rows = changetype<Table<i32>>(memory.data(8 * 4, 16));

export function draftOf(clue: i32): Draft {
  return changetype<Draft>(DRAFTS + <usize>clue * offsetof<Draft>());
}

function shuffled(items: Table<i32>, count: i32, random: Random): void {
  for (let index = 0; index < count; index++) items.set(index, index);
  random.shuffle(items, 0, count);
}

/** Gives the solution's value for these indices into the shuffled categories and rows. */
function pick(category: i32, row: i32): i32 {
  return valueAt.get(categories.get(category) * 8 + rows.get(row));
}

/** Draws a clue that is true of the solution, and says nothing that the categories alone imply. */
export function drawDraft(draft: Draft, form: Form, random: Random): void {
  const count = Clues.categories;
  shuffled(categories, count, random);
  shuffled(rows, Clues.rows, random);
  const another = 1 + random.below(count - 1);
  const swap = random.below(2);
  draft.form = form;
  draft.a = pick(0, 0);
  draft.c = draft.d = NO_VALUE;
  if (form === Form.Same || form === Form.Different) {
    draft.b = pick(1, i32(form === Form.Different));
  } else if (form === Form.Either) {
    draft.b = pick(1, swap);
    draft.c = pick(another, 1 - swap);
  } else if (form === Form.Neither) {
    // Puzzle books take "neither b nor c" to name two rows. The condition does not say so, but it is always true.
    draft.b = pick(1, 1);
    draft.c = pick(another, 2);
  } else if (form === Form.OfTwo) {
    draft.b = pick(random.below(2), 1);
    draft.c = pick(2, swap);
    draft.d = pick(2 + random.below(count - 2), 1 - swap);
  } else if (form === Form.AllDifferent) {
    draft.b = pick(1, 1);
    draft.c = pick(2, 2);
    if (min(count, Clues.rows) > 3 && swap === 1) draft.d = pick(3, 3);
  } else {
    // To name a row by its number would only say where the other value stands.
    draft.a = valueAt.get((1 + random.below(count - 1)) * 8 + rows.get(0));
    draft.b = valueAt.get(another * 8 + rows.get(1));
    draft.offset = rowNumbers.get(rows.get(0)) - rowNumbers.get(rows.get(1));
  }
}

function same(first: i32, second: i32, ends: Ends): void {
  Clues.addSameness(first, second, Comparison.Equal, ends);
}

/** Adds nothing for two values of one category, which are in different rows anyway. */
function different(first: i32, second: i32): void {
  if (second !== NO_VALUE && first >> 3 !== second >> 3)
    Clues.addSameness(first, second, Comparison.Unequal, Ends.Group);
}

/** Adds the draft's condition as the next clue. */
export function addCondition(draft: Draft): void {
  const form = draft.form;
  const a = draft.a;
  const b = draft.b;
  const c = draft.c;
  const d = draft.d;
  if (form === Form.Same) {
    same(a, b, Ends.Group);
  } else if (form === Form.Either) {
    same(a, b, Ends.Term);
    same(a, c, Ends.Group);
    different(b, c);
  } else if (form === Form.OfTwo) {
    same(a, c, Ends.Nothing);
    same(b, d, Ends.Term);
    same(a, d, Ends.Nothing);
    same(b, c, Ends.Group);
    different(a, b);
  } else if (form === Form.Order) {
    Clues.addDifference(a, b, draft.offset < 0 ? Comparison.Below : Comparison.Above, 0, Ends.Group);
  } else if (form === Form.Offset) {
    Clues.addDifference(a, b, Comparison.Equal, draft.offset, Ends.Group);
  } else {
    different(a, b);
    different(a, c);
    if (form === Form.AllDifferent) {
      different(a, d);
      different(b, c);
      different(b, d);
      different(c, d);
    }
  }
  Clues.close();
}
