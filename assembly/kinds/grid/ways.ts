// The ways to apply one clue to one table, in the order of the tree.
import { MAX_NAMED, NO_MOVE } from "../../abi";
import { Table } from "../../table";
import { Clues, copyTable, DIAGONAL, Ends, isFalse, named, TABLE_BYTES, Word } from "./clues";
import { freeRows, ROWS_BITS } from "./moves";

export const WAYS_BYTES: i32 = 32 + TABLE_BYTES + 2 * MAX_NAMED;

/** The rows where a value that is not placed would not make a clue false. */
export function rowsAllowed(clue: i32, value: i32, placed: Table<u8>): i32 {
  let byGroups = -1;
  let byTerms = 0;
  let byAtoms = -1;
  for (let index = Clues.start(clue), end = Clues.end(clue); index < end; index++) {
    const atom = Clues.atom(index);
    const first = <i32>placed.get(atom.first);
    const second = <i32>placed.get(atom.second);
    if (first !== 0) {
      const partners = <i32>(atom.relation >> u64(ctz(first) * 8));
      if (atom.second === value) byAtoms &= partners;
      else byAtoms &= -i32((second & ~partners) === 0);
    } else if (atom.first === value) {
      if (second !== 0) byAtoms &= Word.gather(atom.relation >> u64(ctz(second)));
      else if (atom.second === value) byAtoms &= Word.gather(Word.occupied(atom.relation & DIAGONAL));
    }
    if (<i32>atom.ends === Ends.Nothing) continue;
    byTerms |= byAtoms;
    byAtoms = -1;
    if (<i32>atom.ends === Ends.Term) continue;
    byGroups &= byTerms;
    byTerms = 0;
  }
  return byGroups;
}

/**
 * Enumerates the ways like an odometer, with one digit for each value to place. Its tables follow its fields in
 * memory.
 */
@unmanaged
export class Ways {
  /** The clue, and any others that must not turn false. */
  watched: u64 = 0;
  /** The move so far. */
  move: i32 = 0;
  count: i32 = 0;
  /** The place that turns next; -1 when no way is left. */
  place: i32 = 0;

  @inline get table(): Table<u8> {
    return changetype<Table<u8>>(changetype<usize>(this) + 32);
  }

  @inline get values(): Table<u8> {
    return changetype<Table<u8>>(changetype<usize>(this) + 32 + TABLE_BYTES);
  }

  /** For each place, the rows that its value has yet to take. */
  @inline get untried(): Table<u8> {
    return changetype<Table<u8>>(changetype<usize>(this) + 32 + TABLE_BYTES + MAX_NAMED);
  }

  /** `filled` is the set of placed values. `loose` clues are applied, yet name values outside it. */
  @inline open(placed: Table<u8>, filled: u64, clue: i32, loose: u64): void {
    let count = 0;
    for (let rest = named.get(clue) & ~filled; rest !== 0; rest &= rest - 1)
      this.values.set(count++, <u8>ctz(rest));
    this.count = count;
    this.move = clue << ROWS_BITS;
    if (count === 0) {
      this.place = -i32(inline.always(isFalse(clue, placed)));
      return;
    }
    this.watched = loose | (u64(1) << u64(clue));
    this.place = 0;
    inline.always(copyTable(placed, this.table));
    this.enter(0);
  }

  /** The next move, or `NO_MOVE`. */
  @inline next(): i32 {
    let place = this.place;
    const last = this.count - 1;
    if (last < 0) {
      this.place = -1;
      return place < 0 ? NO_MOVE : this.move;
    }
    while (place >= 0) {
      const rows = <i32>this.untried.get(place);
      this.table.set(this.values.get(place), <u8>(rows & -rows));
      if (rows === 0) {
        place--;
        continue;
      }
      this.untried.set(place, <u8>(rows & (rows - 1)));
      const shift = 3 * (last - place);
      this.move = (this.move & ~(7 << shift)) | (ctz(rows) << shift);
      if (place === last) break;
      this.enter(++place);
    }
    this.place = place;
    return place < 0 ? NO_MOVE : this.move;
  }

  private enter(place: i32): void {
    const value = <i32>this.values.get(place);
    let rows = -1;
    for (let rest = this.watched; rest !== 0; rest &= rest - 1)
      rows &= inline.always(rowsAllowed(<i32>ctz(rest), value, this.table));
    this.untried.set(place, <u8>(rows & inline.always(freeRows(this.table, value))));
  }
}
