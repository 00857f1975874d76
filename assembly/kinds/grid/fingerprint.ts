import { combine, mix } from "../../random";
import { Table } from "../../table";
import { Atom, Clues, Ends, rowNumbers } from "./clues";
import { hasNumberedRows } from "./text";

const ROUNDS: i32 = 3;
const colors = changetype<Table<u64>>(memory.data(64 * 8, 16));
const sums = changetype<Table<u64>>(memory.data(64 * 8, 16));

function rankOf(row: i32): i32 {
  let rank = 0;
  for (let other = 0; other < Clues.rows; other++) rank += i32(rowNumbers.get(other) < rowNumbers.get(row));
  return hasNumberedRows() ? rank : 0;
}

/** What an atom says, from its first value's side or its second's, whatever the rows' order and numbers. */
function meaningOf(atom: Atom, fromFirst: bool): u64 {
  if (!atom.isDifference) return atom.comparison;
  let pairs: u64 = 0;
  for (let rest = atom.relation; rest !== 0; rest &= rest - 1) {
    const first = rankOf(<i32>ctz(rest) >> 3);
    const second = rankOf(<i32>ctz(rest) & 7);
    pairs |= u64(1) << u64(fromFirst ? first * 8 + second : second * 8 + first);
  }
  return mix(pairs);
}

function sideOf(atom: Atom, isFirst: bool): u64 {
  return combine(
    combine(meaningOf(atom, isFirst), colors.get(isFirst ? atom.second : atom.first)),
    colors.get(isFirst ? atom.first : atom.second),
  );
}

function hashClue(clue: i32): u64 {
  let groups: u64 = 0;
  let terms: u64 = 0;
  let atoms: u64 = 0;
  for (let index = Clues.start(clue); index < Clues.end(clue); index++) {
    const atom = Clues.atom(index);
    atoms += mix(sideOf(atom, true) + sideOf(atom, false));
    if (<i32>atom.ends === Ends.Nothing) continue;
    terms += mix(atoms);
    atoms = 0;
    if (<i32>atom.ends === Ends.Term) continue;
    groups += mix(terms);
    terms = 0;
  }
  return mix(groups);
}

/**
 * Colour refinement: each value is hashed, again and again, from its category and the clues that name it.
 * No word counts, and only sums join what may be reordered, so the same logic under another theme agrees.
 */
export function fingerprint(): u64 {
  colors.clear(64);
  for (let row = 0; row < Clues.rows; row++) colors.set(row, rankOf(row) + 1);
  let total: u64 = 0;
  for (let round = 0; round < ROUNDS; round++) {
    sums.clear(64);
    total = 0;
    for (let clue = 0; clue < Clues.count; clue++) {
      const hash = hashClue(clue);
      total += hash;
      for (let index = Clues.start(clue); index < Clues.end(clue); index++) {
        const atom = Clues.atom(index);
        sums.set(atom.first, sums.get(atom.first) + combine(hash, sideOf(atom, true)));
        sums.set(atom.second, sums.get(atom.second) + combine(hash, sideOf(atom, false)));
      }
    }
    for (let category = 0; category < Clues.categories; category++) {
      let whole: u64 = 0;
      for (let value = category * 8; value < category * 8 + 8; value++) whole += mix(sums.get(value));
      for (let value = category * 8; value < category * 8 + 8; value++)
        colors.set(value, combine(sums.get(value) + colors.get(value), whole));
    }
  }
  return combine(total, Clues.rows * 16 + Clues.categories);
}
