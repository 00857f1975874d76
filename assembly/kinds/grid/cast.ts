// The theme, categories and values that a generated puzzle is about. themes.ts says what each field is.
import { Random, subset } from "../../random";
import { Table } from "../../table";
import { Char } from "../../text/input";
import { Clues, rowNumbers } from "./clues";
import { MILLION } from "./text";
import { OTHER_CATEGORIES, Themes } from "./theme";

export const enum Story {
  Noun,
  Plural,
  Relative,
  Text,
}

export const enum Field {
  Name,
  Holds,
  Lacks,
  Values,
}

/** The ordered category has these fields where the others have `Lacks` and their values. */
export const enum Ordered {
  Less = 2,
  More,
  Amount,
  Lowest,
  Steps,
}

/** The category of names, which stand as subjects by themselves. */
export const NAMES: i32 = 1;
/** The first row's number is at most this many steps above the theme's lowest. */
const MAX_SHIFT: i32 = 3;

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
  const lowest = numberIn(steps - 1) + step * random.below(MAX_SHIFT + 1);
  for (let row = 0; row < Clues.rows; row++) rowNumbers.set(row, lowest + step * row);
}

export function storyField(place: Story): i32 {
  return Themes.field(story, place);
}

export function categoryField(category: i32, place: i32): i32 {
  return Themes.field(lineOf.get(category), place);
}

export function valueField(value: i32): i32 {
  return nameOf.get(value);
}
