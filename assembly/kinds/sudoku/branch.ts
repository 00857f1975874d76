// Choosing the cell to guess. A set of cells is one vector with a band in each lane, where a cell's bit is
// its place in its box, counted from the start of the box's field. The bit's index in the vector is a spot.
import { Cells, FIELD, FIELD_BITS, Mask } from "./cells";
import { FRAME_BYTES, Frame } from "./frame";

const SPOT_BITS: i32 = 7;
/** For each spot, the cells that share a unit with it. */
const PEERS: usize = memory.data(96 * 16, 16);
/** For each spot, all nine digits in the field of its box. */
const FIELDS: usize = memory.data(96 * 16, 16);

// Octal, so that a digit is a row of a box.
const enum Places {
  FirstRow = 0o007,
  FirstColumn = 0o111,
}

for (let band = 0; band < 3; band++) {
  for (let field = 0; field < 3 * FIELD_BITS; field += FIELD_BITS) {
    for (let place = 0; place < 9; place++) defineSpot(band, field, place);
  }
}

function defineSpot(band: i32, field: i32, place: i32): void {
  const at = (band * 32 + field + place) * 16;
  const row = (Places.FirstRow << (place - (place % 3))) * Mask.Ones;
  const column = Places.FirstColumn << (field + (place % 3));
  v128.store(PEERS + at, i32x4(column, column, column, 0));
  store<i32>(PEERS + at + band * 4, row | (FIELD << field));
  store<i32>(FIELDS + at + band * 4, FIELD << field);
}

@unmanaged
class Spots {
  /** The cells of one place that have more than `count` digits. */
  @inline static ofPlace(frame: usize, place: i32, count: i32): v128 {
    let rest = Cells.rest(Frame.get(frame, place));
    if (count > 1) rest = Cells.rest(rest);
    if (count > 2) rest = Cells.rest(rest);
    return i32x4.shr_u(Cells.flag(rest), 9 - place);
  }

  @inline static ofRow(frame: usize, first: i32, count: i32): v128 {
    return Cells.any(
      Spots.ofPlace(frame, first, count),
      Spots.ofPlace(frame, first + 1, count),
      Spots.ofPlace(frame, first + 2, count),
    );
  }

  /** The cells that have more than `count` digits, for a count from 1 to 3. */
  @inline static above(frame: usize, count: i32): v128 {
    return Cells.any(
      Spots.ofRow(frame, 0, count),
      Spots.ofRow(frame, 3, count),
      Spots.ofRow(frame, 6, count),
    );
  }

  @inline static count(cells: v128): i32 {
    return <i32>(popcnt(i64x2.extract_lane(cells, 0)) + popcnt(i64x2.extract_lane(cells, 1)));
  }
}

/** Chooses, among the cells with fewest candidates, the one with most empty peers, since filling it constrains most. */
function chooseSpot(frame: usize): i32 {
  const open = Spots.above(frame, 1);
  let choices = v128.andnot(open, Spots.above(frame, 2));
  if (!v128.any_true(choices)) choices = v128.andnot(open, Spots.above(frame, 3));
  if (!v128.any_true(choices)) choices = open;

  let best = 0;
  for (let half = 0; half < 2; half++) {
    let spots = half === 0 ? i64x2.extract_lane(choices, 0) : i64x2.extract_lane(choices, 1);
    for (; spots !== 0; spots &= spots - 1) {
      const spot = half * 64 + <i32>ctz(spots);
      best = max(best, (Spots.count(v128.and(open, v128.load(PEERS + (spot << 4)))) << SPOT_BITS) | spot);
    }
  }
  return best & ((1 << SPOT_BITS) - 1);
}

/** The next frame gives a cell its first candidate. This one goes on later without that candidate. */
export function branch(frame: usize): void {
  const spot = chooseSpot(frame);
  const place = <u32>(spot & 31) % FIELD_BITS;
  const field = v128.load(FIELDS + (spot << 4));
  const cells = Frame.get(frame, place);
  const others = v128.and(Cells.rest(cells), field);
  Frame.copy(frame, frame + FRAME_BYTES);
  Frame.set(frame + FRAME_BYTES, place, v128.xor(cells, others));
  Frame.set(frame, place, v128.or(v128.andnot(cells, field), others));
}
