// Puts a generated puzzle into words.
import { Table } from "../../table";
import { Out } from "../../text/output";
import { categoryField, Field, Story, storyField, valueField } from "./cast";
import { Clues, rowNumbers } from "./clues";
import { Draft, draftOf, Form, NO_VALUE } from "./drafts";
import { isName, writeAlternatives, writeComparison, writePredicate, writeSubject } from "./phrases";
import { PROBLEM, parseProblem, writeCondition, writeDecimal } from "./text";
import { Themes } from "./theme";

const LOWER_CASE_BIT: i32 = 0x20;

/** A number is never denied, since "did not wait 5 minutes" can mean "waited less". */
function isNumber(value: i32): bool {
  return value < 8;
}

/** A name goes first, or "the dog that belongs to Ada or Rex" would have two readings. */
function writeBoth(first: i32, joint: string, second: i32): void {
  writeSubject(isName(second) ? second : first);
  Out.text(joint);
  writeSubject(isName(second) ? first : second);
}

function writeFact(a: i32, b: i32, holds: bool): void {
  // "Ada ordered tea" reads better than "The guest who ordered tea is Ada".
  const turned = holds ? isName(b) : isNumber(b) || (isName(b) && !isNumber(a));
  writeSubject(turned ? b : a);
  Out.text(" ");
  writePredicate(turned ? a : b, holds ? Field.Holds : Field.Lacks);
}

function writeChoice(a: i32, b: i32, c: i32, isEither: bool): void {
  if (b >> 3 === c >> 3) {
    writeSubject(a);
    Out.text(" ");
    writeAlternatives(min(b, c), max(b, c), isEither);
  } else if (isEither || isName(a) || isNumber(a)) {
    writeSubject(a);
    Out.text(isEither ? " is either " : " is neither ");
    writeBoth(b, isEither ? " or " : " nor ", c);
    if (isEither) Out.text(", but not both");
  } else {
    Out.text("Neither ");
    writeBoth(b, " nor ", c);
    Out.text(" ");
    writePredicate(a);
  }
}

function writeOfTwo(draft: Draft): void {
  Out.text("Of ");
  writeBoth(draft.a, " and ", draft.b);
  Out.text(", one ");
  writePredicate(draft.c);
  Out.text(" and the other ");
  writePredicate(draft.d);
}

/** The list uses semicolons, since with commas "Ada, the one who ordered tea," would read as one guest. */
function writeAllDifferent(draft: Draft): void {
  const hasFour = draft.d !== NO_VALUE;
  Out.text(hasFour ? "These are four different " : "These are three different ");
  Themes.write(storyField(Story.Plural));
  Out.text(": ");
  writeSubject(draft.a, true);
  Out.text("; ");
  writeSubject(draft.b, true);
  if (hasFour) {
    Out.text("; ");
    writeSubject(draft.d, true);
  }
  Out.text("; and ");
  writeSubject(draft.c, true);
}

function writeSentence(draft: Draft): void {
  const start = Out.at;
  const form = draft.form;
  if (form === Form.Same || form === Form.Different) {
    writeFact(draft.a, draft.b, form === Form.Same);
  } else if (form === Form.Either || form === Form.Neither) {
    writeChoice(draft.a, draft.b, draft.c, form === Form.Either);
  } else if (form === Form.OfTwo) {
    writeOfTwo(draft);
  } else if (form === Form.AllDifferent) {
    writeAllDifferent(draft);
  } else {
    writeSubject(draft.a);
    Out.text(" ");
    writeComparison(draft.offset, form === Form.Offset);
    Out.text(" ");
    writeSubject(draft.b);
  }
  Out.text(". ");
  store<u8>(start, <i32>load<u8>(start) & ~LOWER_CASE_BIT);
}

/** Writes the puzzle with these clues as the current problem, and reads it back. */
export function writePuzzle(clues: Table<i32>, count: i32): bool {
  const output = Out.at;
  Out.at = PROBLEM;
  Themes.write(storyField(Story.Text));
  for (let category = 0; category < Clues.categories; category++) {
    Out.text(category === 0 ? " || " : " | ");
    Themes.write(categoryField(category, Field.Name));
    for (let place = 0; place < Clues.rows; place++) {
      Out.text(place === 0 ? ": " : ", ");
      if (category === 0) writeDecimal(rowNumbers.get(place), 0);
      else Themes.write(valueField(category * 8 + place));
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
