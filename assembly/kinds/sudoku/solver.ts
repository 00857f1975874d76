// The 9x9 solver: propagation in all boxes at once, and a two-way branch on one cell.
import { Search } from "../../search/search";
import { branch } from "./branch";
import { Cells } from "./cells";
import { FRAME_BYTES, Frame } from "./frame";

/** Each level that stays on the stack has fixed one more cell. */
export const FRAMES: usize = memory.data(FRAME_BYTES * 83, 16);
export const SOLVED_FRAME: usize = memory.data(FRAME_BYTES, 16);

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

@unmanaged
class Infer {
  /** Naked singles: a cell that is not settled loses the digits that are placed in its box. */
  @inline static without(cells: v128, settled: v128, placed: v128): v128 {
    return v128.or(v128.andnot(cells, placed), settled);
  }

  /** Hidden singles: a cell with a digit that it shares with no other in its box loses the shared ones. */
  @inline static claim(cells: v128, shared: v128): v128 {
    return v128.andnot(cells, v128.and(shared, Cells.fill(v128.andnot(cells, shared))));
  }

  /**
   * Locked candidates: in a band, a digit pairs off the three rows with the three boxes. It stays in a triad
   * only if the two other rows, given here, can still be paired with the two other boxes.
   */
  @inline static bandAllows(one: v128, other: v128): v128 {
    return Cells.nextStack(
      v128.or(v128.and(one, Cells.nextStack(other)), v128.and(other, Cells.nextStack(one))),
    );
  }

  /** Applies locked candidates to the columns of a stack. */
  @inline static stackAllows(one: v128, other: v128): v128 {
    return Cells.nextBand(
      v128.or(v128.and(one, Cells.nextBand(other)), v128.and(other, Cells.nextBand(one))),
    );
  }

  /** The guard bits of the boxes where none of three cells is empty, among stray bits. */
  @inline static alive(first: v128, second: v128, third: v128): v128 {
    const digits = Cells.digits;
    return Cells.all(i32x4.add(first, digits), i32x4.add(second, digits), i32x4.add(third, digits));
  }
}

/**
 * Applies singles and locked candidates until a round settles no more cells. Singles need looking for only
 * in boxes: the locks clear a placed digit's row and column, and leave a digit that is alone in a line alone
 * in its box. The places of a box are spelled out, as rows a to c and columns 0 to 2, to stay in registers.
 */
function propagate(frame: usize): Outcome {
  let a0 = Frame.get(frame, 0);
  let a1 = Frame.get(frame, 1);
  let a2 = Frame.get(frame, 2);
  let b0 = Frame.get(frame, 3);
  let b1 = Frame.get(frame, 4);
  let b2 = Frame.get(frame, 5);
  let c0 = Frame.get(frame, 6);
  let c1 = Frame.get(frame, 7);
  let c2 = Frame.get(frame, 8);
  let placedBefore = Cells.guards;
  let shared = Cells.digits;

  while (true) {
    const settledA0 = Cells.settled(a0);
    const settledA1 = Cells.settled(a1);
    const settledA2 = Cells.settled(a2);
    const settledB0 = Cells.settled(b0);
    const settledB1 = Cells.settled(b1);
    const settledB2 = Cells.settled(b2);
    const settledC0 = Cells.settled(c0);
    const settledC1 = Cells.settled(c1);
    const settledC2 = Cells.settled(c2);
    const placed = Cells.any(
      Cells.any(settledA0, settledA1, settledA2),
      Cells.any(settledB0, settledB1, settledB2),
      Cells.any(settledC0, settledC1, settledC2),
    );
    // A digit with at most one place in a box is not placed: it has none, or another claimed the same cell.
    if (v128.any_true(v128.andnot(Cells.digits, v128.or(shared, placed)))) return Outcome.Failed;
    if (!v128.any_true(v128.xor(placed, placedBefore))) break;
    placedBefore = placed;
    Solver.rounds++;

    a0 = Infer.without(a0, settledA0, placed);
    a1 = Infer.without(a1, settledA1, placed);
    a2 = Infer.without(a2, settledA2, placed);
    b0 = Infer.without(b0, settledB0, placed);
    b1 = Infer.without(b1, settledB1, placed);
    b2 = Infer.without(b2, settledB2, placed);
    c0 = Infer.without(c0, settledC0, placed);
    c1 = Infer.without(c1, settledC1, placed);
    c2 = Infer.without(c2, settledC2, placed);

    const rowA = Cells.any(a0, a1, a2);
    const rowB = Cells.any(b0, b1, b2);
    const rowC = Cells.any(c0, c1, c2);
    const allowedA = Infer.bandAllows(rowB, rowC);
    const allowedB = Infer.bandAllows(rowA, rowC);
    const allowedC = Infer.bandAllows(rowA, rowB);
    a0 = v128.and(a0, allowedA);
    a1 = v128.and(a1, allowedA);
    a2 = v128.and(a2, allowedA);
    b0 = v128.and(b0, allowedB);
    b1 = v128.and(b1, allowedB);
    b2 = v128.and(b2, allowedB);
    c0 = v128.and(c0, allowedC);
    c1 = v128.and(c1, allowedC);
    c2 = v128.and(c2, allowedC);

    const column0 = Cells.any(a0, b0, c0);
    const column1 = Cells.any(a1, b1, c1);
    const column2 = Cells.any(a2, b2, c2);
    const allowed0 = v128.and(column0, Infer.stackAllows(column1, column2));
    const allowed1 = v128.and(column1, Infer.stackAllows(column0, column2));
    const allowed2 = v128.and(column2, Infer.stackAllows(column0, column1));
    a0 = v128.and(a0, allowed0);
    a1 = v128.and(a1, allowed1);
    a2 = v128.and(a2, allowed2);
    b0 = v128.and(b0, allowed0);
    b1 = v128.and(b1, allowed1);
    b2 = v128.and(b2, allowed2);
    c0 = v128.and(c0, allowed0);
    c1 = v128.and(c1, allowed1);
    c2 = v128.and(c2, allowed2);

    // A digit has several places in a box when it is in two of its rows or two of its columns.
    const inRows = Cells.most(Cells.any(a0, a1, a2), Cells.any(b0, b1, b2), Cells.any(c0, c1, c2));
    shared = v128.or(inRows, Cells.most(allowed0, allowed1, allowed2));
    const alive = Cells.all(Infer.alive(a0, a1, a2), Infer.alive(b0, b1, b2), Infer.alive(c0, c1, c2));
    // A cell has no digit, or a digit is placed twice in a box.
    if (v128.any_true(v128.or(v128.andnot(Cells.guards, alive), v128.and(placed, shared))))
      return Outcome.Failed;
    if (!v128.any_true(v128.xor(placed, Cells.digits))) break;

    a0 = Infer.claim(a0, shared);
    a1 = Infer.claim(a1, shared);
    a2 = Infer.claim(a2, shared);
    b0 = Infer.claim(b0, shared);
    b1 = Infer.claim(b1, shared);
    b2 = Infer.claim(b2, shared);
    c0 = Infer.claim(c0, shared);
    c1 = Infer.claim(c1, shared);
    c2 = Infer.claim(c2, shared);
  }

  Frame.set(frame, 0, a0);
  Frame.set(frame, 1, a1);
  Frame.set(frame, 2, a2);
  Frame.set(frame, 3, b0);
  Frame.set(frame, 4, b1);
  Frame.set(frame, 5, b2);
  Frame.set(frame, 6, c0);
  Frame.set(frame, 7, c1);
  Frame.set(frame, 8, c2);
  return v128.any_true(v128.xor(placedBefore, Cells.digits)) ? Outcome.Stuck : Outcome.Solved;
}

/** Searches from the first frame, and uses it up. */
export function solveFrames(): void {
  let frame = FRAMES;
  while (frame >= FRAMES && Search.spend()) {
    const outcome = propagate(frame);
    if (outcome === Outcome.Stuck) {
      branch(frame);
      frame += FRAME_BYTES;
      continue;
    }
    if (outcome === Outcome.Solved && Search.found++ === 0) Frame.copy(frame, SOLVED_FRAME);
    if (Search.over) return;
    frame -= FRAME_BYTES;
  }
}
