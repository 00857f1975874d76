// Turns JSON Lines into Arrow's columns. `scanRows` notes where each value lies, under the path of names that leads to
// it, and `gatherColumn` writes one path's values as buffers. The text is finestep's own output, so it is not checked.
import { Form, Sort } from "../abi";
import { Char, In } from "../text/input";
import { Out } from "../text/output";

/** The values at one path. src/kernel/columns.ts reads the fields up to `sorts`, in this order. */
@unmanaged
class Column {
  name: usize = 0;
  nameEnd: usize = 0;
  /** The first member of its records, the next member of the record that it is in, and the items of its lists. */
  member: usize = 0;
  next: usize = 0;
  item: usize = 0;
  /** How many items its lists have had, and how many of its values are not null. */
  items: i32 = 0;
  count: i32 = 0;
  sorts: i32 = 0;
  /** One more than the slot in which its name last stood. */
  named: i32 = 0;
  /** Its values, as a linked list. */
  first: usize = 0;
  lastLink: usize = 0;
}

/** A value that is not null. Its slot is that of its record, or else its place among all the items of its column. */
@unmanaged
class Value {
  next: usize = 0;
  slot: i32 = 0;
  start: usize = 0;
  end: usize = 0;
  /** Its column's `items`, once it has been read. */
  items: i32 = 0;
}

/** What lies past these bounds is left to JavaScript. They are within those of src/io/parquet/shapes.ts. */
const MAX_COLUMNS: i32 = 256;
const MAX_NESTING: i32 = 12;
const MAX_DIGITS: usize = 15;

const COLUMN_BYTES: i32 = <i32>offsetof<Column>();
const COLUMNS: usize = memory.data(MAX_COLUMNS * COLUMN_BYTES, 4);
const REFUSED: usize = 0;

const enum Mark {
  OpenBracket = 0x5b,
  CloseBracket = 0x5d,
  False = 0x66,
  Null = 0x6e,
  True = 0x74,
  Unicode = 0x75,
}

let columnCount: i32 = 0;
/** The sort of the string that was last skipped. */
let stringSort: i32 = 0;

function byteAt(at: usize): i32 {
  return load<u8>(at);
}

function newColumn(name: usize, nameEnd: usize): usize {
  if (columnCount === MAX_COLUMNS) return REFUSED;
  const at = COLUMNS + columnCount++ * COLUMN_BYTES;
  memory.fill(at, 0, COLUMN_BYTES);
  const column = changetype<Column>(at);
  column.name = name;
  column.nameEnd = nameEnd;
  column.lastLink = at + offsetof<Column>("first");
  return at;
}

function skipSpace(from: usize): usize {
  let at = from;
  while (byteAt(at) <= Char.Space) at++;
  return at;
}

function nextQuoteOrBackslash(from: usize): usize {
  let at = from;
  while (true) {
    const bytes = v128.load(at);
    const stops = i8x16.bitmask(
      v128.or(i8x16.eq(bytes, i8x16.splat(<i8>Char.Quote)), i8x16.eq(bytes, i8x16.splat(<i8>Char.Backslash))),
    );
    if (stops !== 0) return at + ctz(stops);
    at += 16;
  }
}

function skipString(from: usize): usize {
  stringSort = Sort.Text;
  let at = from + 1;
  while (true) {
    at = inline.always(nextQuoteOrBackslash(at));
    if (byteAt(at) === Char.Quote) return at + 1;
    if (byteAt(at + 1) === Mark.Unicode) stringSort = Sort.Other;
    at += 2;
  }
}

/** Skips a list or a record of any depth. A bracket differs from its brace in one bit. */
function skipNested(from: usize): usize {
  let at = from;
  let depth = 0;
  do {
    const code = byteAt(at);
    depth += i32((code | 0x20) === Char.OpenBrace) - i32((code | 0x20) === Char.CloseBrace);
    at = code === Char.Quote ? skipString(at) : at + 1;
  } while (depth > 0);
  return at;
}

function endsNumber(code: i32): bool {
  return code === Char.Comma || (code | 0x20) === Char.CloseBrace || code <= Char.Space;
}

function scanNumber(from: usize, column: Column): usize {
  const isNegative = byteAt(from) === Char.Minus;
  const digits = from + usize(isNegative);
  let at = digits;
  while (<u32>(byteAt(at) - Char.Zero) <= 9) at++;
  const isMinusZero = isNegative && byteAt(digits) === Char.Zero;
  if (!inline.always(endsNumber(byteAt(at))) || at - digits > MAX_DIGITS || isMinusZero) {
    column.sorts |= Sort.Other;
    while (!endsNumber(byteAt(at))) at++;
  } else column.sorts |= isNegative ? Sort.Negative : Sort.Whole;
  return at;
}

function isNamed(column: Column, name: usize, length: usize): bool {
  if (column.nameEnd - column.name !== length) return false;
  let done: usize = 0;
  while (true) {
    const same = <usize>ctz(~i8x16.bitmask(i8x16.eq(v128.load(column.name + done), v128.load(name + done))));
    if (done + same >= length) return true;
    if (same < 16) return false;
    done += 16;
  }
}

function findMember(record: Column, name: usize, nameEnd: usize): usize {
  let link = changetype<usize>(record) + offsetof<Column>("member");
  for (let at = load<usize>(link); at !== 0; at = load<usize>(link)) {
    if (isNamed(changetype<Column>(at), name, nameEnd - name)) return at;
    link = at + offsetof<Column>("next");
  }
  // JavaScript puts the names that are numbers first.
  if (<u32>(byteAt(name) - Char.Zero) <= 9) return REFUSED;
  store<usize>(link, newColumn(name, nameEnd));
  return load<usize>(link);
}

function scanRecord(from: usize, record: Column, slot: i32, depth: i32): usize {
  let at = inline.always(skipSpace(from + 1));
  // Most records have their members in the order of the last.
  let expected = record.member;
  while (byteAt(at) === Char.Quote) {
    const name = at + 1;
    const nameEnd = inline.always(nextQuoteOrBackslash(name));
    if (byteAt(nameEnd) !== Char.Quote) return REFUSED;
    if (expected === 0 || !inline.always(isNamed(changetype<Column>(expected), name, nameEnd - name)))
      expected = findMember(record, name, nameEnd);
    const member = changetype<Column>(expected);
    if (expected === REFUSED || member.named === slot + 1) return REFUSED;
    member.named = slot + 1;
    at = inline.always(skipSpace(nameEnd + 1));
    at = scanValue(inline.always(skipSpace(at + 1)), member, slot, depth);
    at = inline.always(skipSpace(at));
    if (byteAt(at) === Char.Comma) at = inline.always(skipSpace(at + 1));
    expected = member.next;
  }
  return at + 1;
}

function scanList(from: usize, list: Column, depth: i32): usize {
  if (list.item === 0) list.item = newColumn(0, 0);
  if (list.item === REFUSED) return REFUSED;
  let at = skipSpace(from + 1);
  while (byteAt(at) !== Mark.CloseBracket) {
    at = skipSpace(scanValue(at, changetype<Column>(list.item), list.items++, depth));
    if (byteAt(at) === Char.Comma) at = skipSpace(at + 1);
  }
  return at + 1;
}

function scanValue(at: usize, column: Column, slot: i32, depth: i32): usize {
  const code = byteAt(at);
  if (code === Mark.Null) return at + 4;
  let end = REFUSED;
  if (code === Char.Quote) {
    end = inline.always(skipString(at));
    column.sorts |= stringSort;
  } else if (code === Mark.True || code === Mark.False) {
    end = at + 4 + usize(code === Mark.False);
    column.sorts |= Sort.Boolean;
  } else if (code === Char.OpenBrace || code === Mark.OpenBracket) {
    const isRecord = code === Char.OpenBrace;
    if (depth < MAX_NESTING && (column.sorts & Sort.Other) === 0)
      end = isRecord ? scanRecord(at, column, slot, depth + 1) : scanList(at, column, depth + 1);
    column.sorts |= end === REFUSED ? Sort.Other : isRecord ? Sort.Record : Sort.List;
    if (end === REFUSED) end = skipNested(at);
  } else end = inline.always(scanNumber(at, column));

  // `Out.reserve` leaves room for far more values than come between two calls.
  if ((column.count++ & 255) === 0) Out.reserve();
  const value = changetype<Value>(Out.at);
  Out.at += offsetof<Value>();
  value.next = 0;
  value.slot = slot;
  value.start = at;
  value.end = end;
  value.items = column.items;
  store<usize>(column.lastLink, changetype<usize>(value));
  column.lastLink = changetype<usize>(value);
  return end;
}

/** Reads the rows from `start` to `end`, and gives the column of the rows themselves. The notes go to the output. */
export function scanRows(start: usize, end: usize): usize {
  columnCount = 0;
  const rows = newColumn(0, 0);
  for (let at = start, slot = 0; at < end; slot++) at = scanValue(at, changetype<Column>(rows), slot, 0) + 1;
  return rows;
}

function unescaped(code: i32): i32 {
  if (code === 0x6e) return Char.Newline;
  if (code === 0x72) return Char.Return;
  if (code === 0x74) return 0x09;
  if (code === 0x62) return 0x08;
  return code === 0x66 ? 0x0c : code;
}

/** Copies a string's content, and gives where the copy ends. */
function copyString(value: Value, into: usize): usize {
  const end = value.end - 1;
  let to = into;
  let at = value.start + 1;
  while (true) {
    const bytes = v128.load(at);
    v128.store(to, bytes);
    const escapes = i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>Char.Backslash)));
    if (escapes === 0 && at + 16 < end) {
      at += 16;
      to += 16;
      continue;
    }
    const plain = <usize>ctz(escapes);
    if (at + plain >= end) return to + (end - at);
    store<u8>(to + plain, inline.always(unescaped(byteAt(at + plain + 1))));
    at += plain + 2;
    to += plain + 1;
  }
}

function setBit(bits: usize, slot: i32): void {
  const at = bits + (slot >> 3);
  store<u8>(at, byteAt(at) | (1 << (slot & 7)));
}

/** Writes each slot's JSON, and a comma after it. */
function gatherJson(first: usize, length: i32): void {
  for (let slot = 0, at = first; slot < length; slot++) {
    const value = changetype<Value>(at);
    if (at !== 0 && value.slot === slot) {
      Out.bytes(value.start, value.end - value.start);
      at = value.next;
    } else Out.text("null");
    Out.byte(Char.Comma);
  }
}

/**
 * Writes the `length` slots of a column, or of one that is all nulls for 0, to the output. It must have room. Unless
 * the form is `Json`, a bitmap of `bitmapBytes` for the slots that are not null comes first.
 */
export function gatherColumn(column: usize, length: i32, form: i32, bitmapBytes: usize): void {
  let at: usize = column === 0 ? 0 : changetype<Column>(column).first;
  if (form === Form.Json) {
    gatherJson(at, length);
    return;
  }
  const validity = Out.at;
  const body = validity + bitmapBytes;
  const hasOffsets = form === Form.Text || form === Form.List;
  let text = body;
  if (hasOffsets) text += 4 * (length + 1);
  else if (form === Form.Whole) text += 8 * length;
  else if (form === Form.Boolean) text += bitmapBytes;
  memory.fill(validity, 0, text - validity);
  let end = text;
  let offset = 0;
  for (let slot = 0; slot < length; slot++) {
    const value = changetype<Value>(at);
    if (at !== 0 && value.slot === slot) {
      inline.always(setBit(validity, slot));
      if (form === Form.Text) {
        end = inline.always(copyString(value, end));
        offset = <i32>(end - text);
      } else if (form === Form.Whole) {
        In.at = value.start;
        store<i64>(body + 8 * slot, In.integer());
      } else if (form === Form.List) offset = value.items;
      else if (form === Form.Boolean && byteAt(value.start) === Mark.True) setBit(body, slot);
      at = value.next;
    }
    if (hasOffsets) store<i32>(body + 4 * slot, offset, 4);
  }
  Out.at = end;
}
