// The 9x9 solver: propagation over all nine planes at once, and a two-way branch on one cell.
import { Search } from "../../search/search";
import { PLANES_BYTES, Plane, Slot } from "./planes";

/** Each level that stays on the stack has fixed one more cell. */
export const FRAMES: usize = memory.data(PLANES_BYTES * 83, 16);
export const SOLVED_PLANES: usize = memory.data(PLANES_BYTES, 16);
/** For each digit, the cells that are alone in their row. */
const ALONE: usize = memory.data(PLANES_BYTES, 16);
/** The cells with at least two candidates when `propagate` last stopped. */
const OPEN: usize = memory.data(16, 16);

const enum Outcome {
  Failed,
  Solved,
  Stuck,
}

@unmanaged
export class Solver {
  /** Rounds of propagation so far, the measure of effort. */
  static rounds: i32 = 0;
}

/** Applies naked singles, hidden singles and locked candidates until a round settles no more cells. */
function propagate(planes: usize): Outcome {
  let some = i32x4.splat(0);
  let several = some;
  for (let offset: usize = 0; offset < <usize>PLANES_BYTES; offset += 16) {
    const cells = v128.load(planes + offset);
    several = v128.or(several, v128.and(some, cells));
    some = v128.or(some, cells);
  }

  while (true) {
    Solver.rounds++;
    const open = several;
    let faults = i32x4.splat(0);
    let claimed = faults;
    for (let offset: usize = 0; offset < <usize>PLANES_BYTES; offset += 16) {
      let cells = v128.load(planes + offset);
      const settled = v128.andnot(cells, open);
      // Clearing a settled cell's row is enough: the two locks then clear its box and its column.
      cells = Plane.lockStacks(Plane.lockBands(v128.or(v128.andnot(cells, Plane.rowsOf(settled)), settled)));
      const crowded = Plane.rowsOf(v128.and(cells, i32x4.sub(cells, Plane.mask(Slot.RowHeads))));
      // After the locks, a cell alone in its box or column is alone in its row by the next round.
      const alone = v128.andnot(cells, crowded);
      faults = v128.or(faults, v128.or(v128.and(settled, crowded), v128.and(claimed, alone)));
      claimed = v128.or(claimed, alone);
      v128.store(planes + offset, cells);
      v128.store(ALONE + offset, alone);
    }

    some = several = i32x4.splat(0);
    let least = i32x4.splat(-1);
    for (let offset: usize = 0; offset < <usize>PLANES_BYTES; offset += 16) {
      const cells = v128.or(v128.andnot(v128.load(planes + offset), claimed), v128.load(ALONE + offset));
      v128.store(planes + offset, cells);
      several = v128.or(several, v128.and(some, cells));
      some = v128.or(some, cells);
      least = i32x4.min_u(least, cells);
    }
    // A digit has no place in a band, or a cell has no digit.
    const lost = v128.or(i32x4.eq(least, i32x4.splat(0)), v128.not(some));
    if (v128.any_true(v128.or(faults, v128.and(lost, Plane.mask(Slot.Band))))) return Outcome.Failed;
    if (!v128.any_true(open)) return Outcome.Solved;
    if (!v128.any_true(v128.xor(several, open))) {
      v128.store(OPEN, open);
      return Outcome.Stuck;
    }
  }
}

/** Of the cells with fewest candidates, the one with most open peers: settling it tells most. */
function chooseSpot(planes: usize): i32 {
  let one = i32x4.splat(0);
  let two = one;
  let three = one;
  let four = one;
  for (let offset: usize = 0; offset < <usize>PLANES_BYTES; offset += 16) {
    const cells = v128.load(planes + offset);
    four = v128.or(four, v128.and(three, cells));
    three = v128.or(three, v128.and(two, cells));
    two = v128.or(two, v128.and(one, cells));
    one = v128.or(one, cells);
  }
  let choices = v128.andnot(two, three);
  if (!v128.any_true(choices)) choices = v128.andnot(two, four);
  if (!v128.any_true(choices)) choices = two;

  const open = v128.load(OPEN);
  let best = 0;
  for (let half = 0; half < 2; half++) {
    let spots = half === 0 ? i64x2.extract_lane(choices, 0) : i64x2.extract_lane(choices, 1);
    for (; spots !== 0; spots &= spots - 1) {
      const spot = half * 64 + <i32>ctz(spots);
      best = max(best, (Plane.count(v128.and(open, Plane.peers(spot))) << 7) | spot);
    }
  }
  return best & 127;
}

export function copyPlanes(from: usize, to: usize): void {
  for (let offset: usize = 0; offset < <usize>PLANES_BYTES; offset += 16) {
    v128.store(to + offset, v128.load(from + offset));
  }
}

/** Searches from the planes in the first frame, and uses them up. */
export function solvePlanes(): void {
  let planes = FRAMES;
  while (planes >= FRAMES && Search.spend()) {
    const outcome = propagate(planes);
    if (outcome !== Outcome.Stuck) {
      if (outcome === Outcome.Solved && Search.found++ === 0) copyPlanes(planes, SOLVED_PLANES);
      if (Search.over) return;
      planes -= PLANES_BYTES;
      continue;
    }
    // The next frame gives the cell its first candidate. This one goes on later without that candidate.
    const cell = Plane.only(chooseSpot(planes));
    const next = planes + PLANES_BYTES;
    let untaken = cell;
    for (let offset: usize = 0; offset < <usize>PLANES_BYTES; offset += 16) {
      const cells = v128.load(planes + offset);
      const taken = v128.and(cells, untaken);
      untaken = v128.xor(untaken, taken);
      v128.store(planes + offset, v128.xor(cells, taken));
      v128.store(next + offset, v128.or(v128.andnot(cells, cell), taken));
    }
    planes = next;
  }
}
