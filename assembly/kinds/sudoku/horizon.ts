// How far the defined tree goes on below a dead end, which need not be one of its nodes.
import { MAX_HORIZON } from "../../abi";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { Board } from "./board";
import { Node } from "./node";

const VECTOR_PAIR: i32 = 32;
/** For each level, the candidates of the first empty cells, in a 16-bit lane each. */
const CANDIDATES: usize = memory.data((MAX_HORIZON + 1) * VECTOR_PAIR, 16);
/** For each of those cells, all ones in the lanes of the cells that share a unit with it. */
const PEERS: usize = memory.data(MAX_HORIZON * VECTOR_PAIR, 16);
/** The rows, columns and boxes of those cells, a vector of bytes each. */
const units = changetype<Table<u8>>(memory.data(3 * 16, 16));
const untried = changetype<Table<i32>>(memory.data((MAX_HORIZON + 1) * 4, 16));

/** Does `Rules.horizon` for a grid with `blanks` empty cells, whose candidates `node` holds. */
export function findHorizon(grid: Table<u8>, node: usize, blanks: i32): i32 {
  const enough = min(MAX_HORIZON, blanks - 1);
  for (let cell = 0, level = 0; level < enough; cell++) {
    store<u16>(CANDIDATES + level * 2, Node.digits(node, cell));
    for (let which = 0; which < 3; which++) units.set(which * 16 + level, <u8>Board.unit(cell, which));
    level += i32(grid.get(cell) === 0);
  }
  for (let level = 0; level < enough; level++) {
    const peers = v128.or(v128.or(sameUnit(0, level), sameUnit(1, level)), sameUnit(2, level));
    v128.store(PEERS + level * VECTOR_PAIR, i16x8.extend_low_i8x16_s(peers));
    v128.store(PEERS + level * VECTOR_PAIR, i16x8.extend_high_i8x16_s(peers), 16);
  }
  return deepestLevel(enough);
}

function sameUnit(which: i32, level: i32): v128 {
  const at = changetype<usize>(units) + which * 16;
  return i8x16.eq(v128.load(at), v128.load8_splat(at + level));
}

function deepestLevel(enough: i32): i32 {
  let deepest = 0;
  let level = 0;
  let digits = <i32>load<u16>(CANDIDATES);
  while (deepest < enough) {
    if (!Search.spend()) return -1;
    while (digits === 0 && level > 0) digits = untried.get(--level);
    if (digits === 0) break;
    untried.set(level, digits & (digits - 1));
    const digit = i16x8.splat(<i16>(digits & -digits));
    const from = CANDIDATES + level * VECTOR_PAIR;
    const peers = PEERS + level * VECTOR_PAIR;
    const to = from + VECTOR_PAIR;
    v128.store(to, v128.andnot(v128.load(from), v128.and(digit, v128.load(peers))));
    v128.store(to, v128.andnot(v128.load(from, 16), v128.and(digit, v128.load(peers, 16))), 16);
    deepest = max(deepest, ++level);
    digits = load<u16>(to + (level & 15) * 2);
  }
  return deepest;
}
