// Reads the table in themes.ts, once, into the places of its fields.
import { Table } from "../../table";
import { Out } from "../../text/output";
import { THEMES } from "./themes";

const TEXT_ROOM: i32 = 1 << 15;
const MAX_FIELDS: i32 = 4096;
const MAX_LINES: i32 = 512;
const NEWLINE: i32 = 0x0a;
const BAR: i32 = 0x7c;
const COMMA: i32 = 0x2c;
const AT: i32 = 0x40;

const TEXT: usize = memory.data(TEXT_ROOM + 64, 16);
const starts = changetype<Table<usize>>(memory.data(MAX_FIELDS * 4, 16));
/** The first field of each line that is not empty. */
const lines = changetype<Table<i32>>(memory.data(MAX_LINES * 4, 16));
const themes = changetype<Table<i32>>(memory.data(MAX_LINES * 4, 16));
let lineCount = 0;
let themeCount = 0;

/** The lines of a theme: its story, its ordered category, and five others. */
export const OTHER_CATEGORIES: i32 = 5;

function readThemes(): void {
  let fields = 0;
  let inStory = false;
  for (let index = 0, previous = NEWLINE; index < THEMES.length; index++) {
    const code = THEMES.charCodeAt(index);
    store<u8>(TEXT + index, code);
    if (previous === NEWLINE && code !== NEWLINE) {
      inStory = index < 2 || THEMES.charCodeAt(index - 2) === NEWLINE;
      if (inStory && code !== AT) themes.set(themeCount++, lineCount);
      lines.set(lineCount++, fields);
      starts.set(fields++, TEXT + index);
    } else if (previous === BAR || (previous === COMMA && code !== 0x20)) {
      starts.set(fields++, TEXT + index);
    }
    previous = code;
  }
  lines.set(lineCount, fields);
  starts.set(fields, TEXT + THEMES.length);
}

@unmanaged
export class Themes {
  static get count(): i32 {
    if (themeCount === 0) readThemes();
    return themeCount;
  }

  static firstLine(theme: i32): i32 {
    return themes.get(theme);
  }

  static field(line: i32, place: i32): i32 {
    return lines.get(line) + place;
  }

  static endOfLine(line: i32): i32 {
    return lines.get(line + 1);
  }

  static start(field: i32): usize {
    return starts.get(field);
  }

  static length(field: i32): usize {
    const length = starts.get(field + 1) - starts.get(field) - 1;
    // An empty line follows the last field of a theme.
    return length - usize(length > 0 && <i32>load<u8>(starts.get(field) + length - 1) === NEWLINE);
  }

  static write(field: i32): void {
    Out.bytes(Themes.start(field), Themes.length(field));
  }

  /** The shared line that a field such as `@towns` names, or -1 for any other field. */
  static sharedLine(field: i32): i32 {
    const length = Themes.length(field);
    if (<i32>load<u8>(Themes.start(field)) !== AT) return -1;
    for (let line = themes.get(0) - 1; line >= 0; line--) {
      const name = lines.get(line);
      if (
        Themes.length(name) === length &&
        memory.compare(Themes.start(name), Themes.start(field), length) === 0
      )
        return line;
    }
    return -1;
  }
}
