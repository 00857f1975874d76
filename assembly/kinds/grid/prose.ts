// Puts a generated puzzle into words. themes.ts says what each field of a theme is.
import { Random, subset } from "../../random";
import { Table } from "../../table";
import { Char } from "../../text/input";
import { Out } from "../../text/output";
import { Clues, rowNumbers } from "./clues";
import { Draft, draftOf, Form, NO_VALUE } from "./drafts";
import { MILLION, PROBLEM, parseProblem, writeCondition, writeDecimal } from "./text";
import { OTHER_CATEGORIES, Themes } from "./theme";

const enum Story {
  Noun,
  Plural,
  Relative,
  Text,
}

const enum Field {
  Name,
  Holds,
  Lacks,
  Values,
}

/** The fields of the ordered category, in place of values. */
const enum Ordered {
  Less = 3,
  More,
  Amount,
  Lowest,
  Steps,
}

/** The category of names, which stand as subjects by themselves. */
const NAMES: i32 = 1;
/** The rows' numbers start up to so many steps above the theme's lowest. */
const MOST_SHIFT: i32 = 3;
const HASH: i32 = 0x23;
const DOLLAR: i32 = 0x24;
const TILDE: i32 = 0x7e;
const LOWER_CASE_BIT: i32 = 0x20;

let story = 0;
/** The theme's line for each category, and its field for each value. */
const lineOf = changetype<Table<i32>>(memory.data(8 * 4, 16));
const nameOf = changetype<Table<i32>>(memory.data(64 * 4, 16));

/** A field that holds a number of hundredths, in millionths. */
function numberIn(field: i32): i64 {
  let value: i64 = 0;
  for (let at: usize = 0; at < Themes.length(field); at++)
    value = value * 10 + <i64>(<i32>load<u8>(Themes.start(field) + at) - Char.Zero);
  return value * (MILLION / 100);
}

/** Values keep the theme's order, which tells nothing of the solution. */
function chooseValues(category: i32, random: Random): void {
  let line = lineOf.get(category);
  let first = Themes.field(line, Field.Values);
  const shared = Themes.sharedLine(first);
  if (shared >= 0) {
    line = shared;
    first = Themes.field(shared, 1);
  }
  subset.begin(Themes.endOfLine(line) - first, Clues.rows, -1);
  for (let field = first, taken = 0; taken < Clues.rows; field++) {
    if (subset.takesNext(random)) nameOf.set(category * 8 + taken++, field);
  }
}

export function chooseTheme(random: Random): void {
  story = Themes.firstLine(random.below(Themes.count));
  lineOf.set(0, story + 1);
  lineOf.set(NAMES, story + 2);
  subset.begin(OTHER_CATEGORIES - 1, Clues.categories - 2, -1);
  for (let line = story + 3, category = 2; category < Clues.categories; line++) {
    if (subset.takesNext(random)) lineOf.set(category++, line);
  }
  for (let category = 1; category < Clues.categories; category++) chooseValues(category, random);

  const steps = Themes.field(story + 1, Ordered.Steps);
  const step = numberIn(steps + random.below(Themes.endOfLine(story + 1) - steps));
  const lowest = numberIn(steps - 1) + step * random.below(MOST_SHIFT + 1);
  for (let row = 0; row < Clues.rows; row++) rowNumbers.set(row, lowest + step * row);
}

/** Writes a field up to its `#`, and gives the place after that. */
function writeUpToHash(field: i32): usize {
  let at = Themes.start(field);
  while (<i32>load<u8>(at) !== HASH) Out.byte(load<u8>(at++));
  return at + 1;
}

/** Writes the rest of a field. A `~` is the s of a plural. */
function writeRest(field: i32, from: usize, isOne: bool): void {
  for (let at = from; at < Themes.start(field) + Themes.length(field); at++) {
    if (<i32>load<u8>(at) !== TILDE) Out.byte(load<u8>(at));
    else if (!isOne) Out.text("s");
  }
}

function writeWithNumber(field: i32, value: i64): void {
  const rest = writeUpToHash(field);
  writeDecimal(value, <i32>load<u8>(Out.at - 1) === DOLLAR ? 2 : 0);
  writeRest(field, rest, value === MILLION);
}

/** Says that the subject has a value, or with `Field.Lacks` that it does not. */
function writePredicate(value: i32, place: Field = Field.Holds): void {
  const field = Themes.field(lineOf.get(value >> 3), place);
  if (value < 8) {
    writeWithNumber(field, rowNumbers.get(value));
    return;
  }
  const rest = writeUpToHash(field);
  Themes.write(nameOf.get(value));
  writeRest(field, rest, false);
}

function writeSubject(value: i32): void {
  if (value >> 3 === NAMES) {
    Themes.write(nameOf.get(value));
    return;
  }
  Out.text("the ");
  Themes.write(Themes.field(story, Story.Noun));
  Out.text(" ");
  Themes.write(Themes.field(story, Story.Relative));
  Out.text(" ");
  writePredicate(value);
}

function writeComparison(draft: Draft): void {
  const field = Themes.field(story + 1, draft.offset < 0 ? Ordered.Less : Ordered.More);
  const rest = writeUpToHash(field);
  if (draft.form === Form.Offset) {
    Out.text("exactly ");
    writeWithNumber(Themes.field(story + 1, Ordered.Amount), abs(draft.offset));
    Out.text(" ");
  }
  writeRest(field, rest, false);
  Out.text(" ");
  writeSubject(draft.b);
}

function writeAllDifferent(draft: Draft): void {
  const hasFour = draft.d !== NO_VALUE;
  Out.text(", ");
  writeSubject(draft.b);
  Out.text(hasFour ? ", " : ", and ");
  writeSubject(draft.c);
  if (hasFour) {
    Out.text(", and ");
    writeSubject(draft.d);
  }
  Out.text(hasFour ? " are four different " : " are three different ");
  Themes.write(Themes.field(story, Story.Plural));
}

function writeChoice(draft: Draft): void {
  const isEither = draft.form === Form.Either;
  Out.text(isEither ? "either " : "neither ");
  writePredicate(draft.b);
  Out.text(isEither ? " or " : " nor ");
  writePredicate(draft.c);
  if (isEither && draft.b >> 3 !== draft.c >> 3) Out.text(", but not both");
}

function writeSentence(draft: Draft): void {
  const start = Out.at;
  const form = draft.form;
  // "Ada ordered tea" reads better than "The guest who ordered tea is Ada".
  const turned = (form === Form.Same || form === Form.Different) && draft.b >> 3 === NAMES;
  if (form === Form.OfTwo) Out.text("Of ");
  writeSubject(turned ? draft.b : draft.a);
  if (form === Form.AllDifferent) {
    writeAllDifferent(draft);
  } else if (form === Form.OfTwo) {
    Out.text(" and ");
    writeSubject(draft.b);
    Out.text(", one ");
    writePredicate(draft.c);
    Out.text(" and the other ");
    writePredicate(draft.d);
  } else {
    Out.text(" ");
    if (form === Form.Order || form === Form.Offset) writeComparison(draft);
    else if (form === Form.Either || form === Form.Neither) writeChoice(draft);
    else writePredicate(turned ? draft.a : draft.b, form === Form.Same ? Field.Holds : Field.Lacks);
  }
  Out.text(". ");
  store<u8>(start, <i32>load<u8>(start) & ~LOWER_CASE_BIT);
}

/** Writes the puzzle with these clues as the current problem, and reads it back. */
export function writePuzzle(clues: Table<i32>, count: i32): bool {
  const output = Out.at;
  Out.at = PROBLEM;
  Themes.write(Themes.field(story, Story.Text));
  for (let category = 0; category < Clues.categories; category++) {
    Out.text(category === 0 ? " || " : " | ");
    Themes.write(Themes.field(lineOf.get(category), Field.Name));
    for (let place = 0; place < Clues.rows; place++) {
      Out.text(place === 0 ? ": " : ", ");
      if (category === 0) writeDecimal(rowNumbers.get(place), 0);
      else Themes.write(nameOf.get(category * 8 + place));
    }
  }
  for (let place = 0; place < count; place++) {
    Out.text(place === 0 ? " || " : " | ");
    Out.small(place + 1);
    Out.text(". ");
    writeSentence(draftOf(clues.get(place)));
    writeCondition(clues.get(place));
  }
  const length = Out.at - PROBLEM;
  Out.at = output;
  return parseProblem(length);
}
