// What a glance shows of a node and its last move, for the sampler to match.
import { Cells, FIELD, Mask } from "./cells";
import { Frame } from "./frame";
import { fieldShifts, laneOffsets, Node } from "./node";
import { countForcedNext, HIDDEN, survey } from "./rounds";

/** The weights of the counts that `countFeatures` ends with, in their order. */
const WEIGHTS: usize = memory.data<i16>([2, 2, 2, 7, 6, 2, 2, 2], 16);

// Octal, so that a digit is a row of a box.
const FIRST_ROW: i32 = 0o007;
const FIRST_COLUMN: i32 = 0o111;

const PLACES: usize = memory.data(16, 16);

/** Counts the candidates and singles of `node`, the moves that its second round forces, and the options that the move had in `parent`. */
export function countFeatures(parent: usize, node: usize, cell: i32, digit: i32): v128 {
  survey(node);
  const ones = i32x4.shr_u(Cells.guards, 9);
  let candidates = 0;
  let overOne = i32x4.splat(0);
  let hidden = overOne;
  // In each field, a bit for each place of its box that could take the digit.
  let places = overOne;
  for (let place = 8; place >= 0; place--) {
    const cells = Frame.get(node, place);
    candidates += <i32>(popcnt(i64x2.extract_lane(cells, 0)) + popcnt(i64x2.extract_lane(cells, 1)));
    overOne = i32x4.add(overOne, Cells.one(Cells.rest(cells)));
    hidden = i32x4.add(hidden, Cells.one(Frame.get(HIDDEN, place)));
    places = v128.or(
      i32x4.add(places, places),
      v128.and(i32x4.shr_u(Frame.get(parent, place), digit - 1), ones),
    );
  }

  const place = <u32>laneOffsets.get(cell) >> 4;
  const shift = <i32>fieldShifts.get(cell);
  v128.store(PLACES, places);
  const band = load<i32>(PLACES + (laneOffsets.get(cell) & 15));
  const column = FIRST_COLUMN << (shift + (place % 3));
  const inBox = popcnt((band >> shift) & FIELD);
  const inRow = popcnt(band & ((FIRST_ROW << (place - (place % 3))) * Mask.Ones));
  const inColumn =
    popcnt(load<i32>(PLACES) & column) +
    popcnt(load<i32>(PLACES, 4) & column) +
    popcnt(load<i32>(PLACES, 8) & column);
  const counts = i16x8(
    <i16>candidates,
    <i16>Cells.sum(overOne),
    <i16>Cells.sum(hidden),
    <i16>countForcedNext(node),
    <i16>popcnt(Node.digits(parent, cell)),
    <i16>inBox,
    <i16>min(inRow, inColumn),
    <i16>max(inRow, inColumn),
  );
  return i16x8.mul(counts, v128.load(WEIGHTS));
}
