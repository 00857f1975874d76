// The parts of a clue's sentence: who is meant, and what is said of them.
import { Out } from "../../text/output";
import { categoryField, Field, NAMES, Ordered, Story, storyField, valueField } from "./cast";
import { rowNumbers } from "./clues";
import { MILLION, writeDecimal } from "./text";
import { Themes } from "./theme";

const HASH: i32 = 0x23;
const DOLLAR: i32 = 0x24;
const CARET: i32 = 0x5e;
const TILDE: i32 = 0x7e;

/** Writes up to a `#` or `stop`, and gives that place. */
function writeUpTo(from: usize, stop: i32): usize {
  let at = from;
  for (let code = <i32>load<u8>(at); code !== HASH && code !== stop; code = load<u8>(++at)) {
    if (code !== CARET) Out.byte(code);
  }
  return at;
}

/** Writes what follows a field's `#`. A `~` is the s of a plural. */
function writeRest(field: i32, hash: usize, isOne: bool): void {
  const end = Themes.start(field) + Themes.length(field);
  for (let at = hash + 1; at < end; at++) {
    if (<i32>load<u8>(at) !== TILDE) Out.byte(load<u8>(at));
    else if (!isOne) Out.text("s");
  }
}

function writeWithNumber(field: i32, from: usize, number: i64): void {
  const hash = writeUpTo(from, HASH);
  writeDecimal(number, <i32>load<u8>(Out.at - 1) === DOLLAR ? 2 : 0);
  writeRest(field, hash, number === MILLION);
}

function writeWithValue(field: i32, from: usize, value: i32): void {
  if (value < 8) {
    writeWithNumber(field, from, rowNumbers.get(value));
    return;
  }
  const hash = writeUpTo(from, HASH);
  Themes.write(valueField(value));
  writeRest(field, hash, false);
}

export function isName(value: i32): bool {
  return value >> 3 === NAMES;
}

/** Says that the subject has a value, or with `Field.Lacks` that it does not. */
export function writePredicate(value: i32, place: Field = Field.Holds): void {
  const field = categoryField(value >> 3, place);
  writeWithValue(field, Themes.start(field), value);
}

/** Two values of one category under one verb: "wore either the red coat or the blue coat". */
export function writeAlternatives(first: i32, second: i32, isEither: bool): void {
  const field = categoryField(first >> 3, Field.Holds);
  const object = writeUpTo(Themes.start(field), CARET);
  Out.text(isEither ? "either " : "neither ");
  writeWithValue(field, object, first);
  Out.text(isEither ? " or " : " nor ");
  writeWithValue(field, object, second);
}

/** "Ada", or "the guest who ordered tea". Where the noun has just been said, "the one who ordered tea". */
export function writeSubject(value: i32, repeatsNoun: bool = false): void {
  if (isName(value)) {
    Themes.write(valueField(value));
    return;
  }
  Out.text("the ");
  if (repeatsNoun) Out.text("one");
  else Themes.write(storyField(Story.Noun));
  Out.text(" ");
  Themes.write(storyField(Story.Relative));
  Out.text(" ");
  writePredicate(value);
}

/** "paid less than", or with the amount "paid exactly $2 less than". */
export function writeComparison(offset: i64, isExact: bool): void {
  const field = categoryField(0, offset < 0 ? Ordered.Less : Ordered.More);
  const hash = writeUpTo(Themes.start(field), HASH);
  if (isExact) {
    const amount = categoryField(0, Ordered.Amount);
    Out.text("exactly ");
    writeWithNumber(amount, Themes.start(amount), abs(offset));
    Out.text(" ");
  }
  writeRest(field, hash, isExact && abs(offset) === MILLION);
}
