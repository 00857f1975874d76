// Rounds of forced moves. Unlike the solver, a round draws nothing from its own moves: it finds every cell with one
// candidate and every digit with one place in a row, column or box, and then makes all those moves at once.
// The places of a box are spelled out as rows a to c and columns 0 to 2.
import { MAX_LOOKAHEAD } from "../../abi";
import { Cells } from "./cells";
import { FRAME_BYTES, Frame } from "./frame";
import { BLANK, NODE_BYTES, PLACED } from "./node";

/** For each cell of the node last surveyed, the digits that have no other place in one of its units. */
export const HIDDEN: usize = memory.data(FRAME_BYTES, 16);
const AHEAD: usize = memory.data(NODE_BYTES, 16);

const enum Round {
  Made,
  NoMove,
  Clash,
}

@unmanaged
class Lines {
  /** The digits anywhere in each row, given those of its triads. */
  @inline static inRows(triads: v128): v128 {
    return Cells.any(triads, Cells.nextStack(triads), Cells.previousStack(triads));
  }

  @inline static inColumns(triads: v128): v128 {
    return Cells.any(triads, Cells.nextBand(triads), Cells.previousBand(triads));
  }

  /** The digits with several places in each row, given its cells in each box. */
  @inline static sharedInRows(first: v128, second: v128, third: v128): v128 {
    const triads = Cells.any(first, second, third);
    return Lines.inRows(v128.or(Cells.most(first, second, third), v128.and(triads, Cells.nextStack(triads))));
  }

  @inline static sharedInColumns(first: v128, second: v128, third: v128): v128 {
    const triads = Cells.any(first, second, third);
    return Lines.inColumns(
      v128.or(Cells.most(first, second, third), v128.and(triads, Cells.nextBand(triads))),
    );
  }

  /** Some bits of the fields that the board has at a place, and that are empty in `cells`. */
  @inline static emptied(cells: v128, place: i32): v128 {
    return v128.andnot(Frame.get(BLANK, place), Cells.fill(cells));
  }

  /** Fills `HIDDEN` for a row of each box, and gives bits for its empty cells and the digits that its rows lack. */
  @inline static surveyRow(node: usize, first: i32, left: v128, centre: v128, right: v128): v128 {
    const cell0 = Frame.get(node, first);
    const cell1 = Frame.get(node, first + 1);
    const cell2 = Frame.get(node, first + 2);
    const placed = Frame.get(node, PLACED);
    const shared = Lines.sharedInRows(cell0, cell1, cell2);
    Frame.set(HIDDEN, first, v128.andnot(cell0, v128.or(v128.and(shared, left), placed)));
    Frame.set(HIDDEN, first + 1, v128.andnot(cell1, v128.or(v128.and(shared, centre), placed)));
    Frame.set(HIDDEN, first + 2, v128.andnot(cell2, v128.or(v128.and(shared, right), placed)));
    return v128.or(
      Cells.any(
        Lines.emptied(cell0, first),
        Lines.emptied(cell1, first + 1),
        Lines.emptied(cell2, first + 2),
      ),
      v128.andnot(Frame.get(BLANK, first), Lines.inRows(Cells.any(cell0, cell1, cell2))),
    );
  }

  @inline static row(node: usize, first: i32): v128 {
    return Cells.any(Frame.get(node, first), Frame.get(node, first + 1), Frame.get(node, first + 2));
  }

  @inline static column(node: usize, first: i32): v128 {
    return Cells.any(Frame.get(node, first), Frame.get(node, first + 3), Frame.get(node, first + 6));
  }

  @inline static sharedInColumn(node: usize, first: i32): v128 {
    return Lines.sharedInColumns(
      Frame.get(node, first),
      Frame.get(node, first + 3),
      Frame.get(node, first + 6),
    );
  }

  /** The moves that are forced in the cells of one place. */
  @inline static forced(node: usize, place: i32): v128 {
    const naked = v128.andnot(Cells.settled(Frame.get(node, place)), Frame.get(node, PLACED));
    return v128.or(naked, Frame.get(HIDDEN, place));
  }

  /** Writes the cells of one place to `AHEAD`: their forced digits, or else what is not `taken`. */
  @inline static update(node: usize, place: i32, forced: v128, taken: v128): void {
    const kept = v128.andnot(Frame.get(node, place), v128.or(taken, Cells.fill(forced)));
    Frame.set(AHEAD, place, v128.or(kept, forced));
  }
}

/** Fills `HIDDEN`. False when a cell has no candidate, or a digit has no place in a row, column or box. */
export function survey(node: usize): bool {
  const column0 = Lines.column(node, 0);
  const column1 = Lines.column(node, 1);
  const column2 = Lines.column(node, 2);
  const inBox = v128.or(
    Cells.most(column0, column1, column2),
    Cells.most(Lines.row(node, 0), Lines.row(node, 3), Lines.row(node, 6)),
  );
  const left = v128.and(inBox, Lines.sharedInColumn(node, 0));
  const centre = v128.and(inBox, Lines.sharedInColumn(node, 1));
  const right = v128.and(inBox, Lines.sharedInColumn(node, 2));
  const inRows = Cells.any(
    Lines.surveyRow(node, 0, left, centre, right),
    Lines.surveyRow(node, 3, left, centre, right),
    Lines.surveyRow(node, 6, left, centre, right),
  );
  const inColumns = Cells.any(
    v128.andnot(Frame.get(BLANK, 0), Lines.inColumns(column0)),
    v128.andnot(Frame.get(BLANK, 1), Lines.inColumns(column1)),
    v128.andnot(Frame.get(BLANK, 2), Lines.inColumns(column2)),
  );
  const inBoxes = v128.andnot(Frame.get(BLANK, 0), Cells.any(column0, column1, column2));
  return !v128.any_true(Cells.any(inRows, inColumns, inBoxes));
}

/** Makes the forced moves of the node just surveyed, and leaves the result in `AHEAD`. */
function playRound(node: usize): Round {
  const a0 = Lines.forced(node, 0);
  const a1 = Lines.forced(node, 1);
  const a2 = Lines.forced(node, 2);
  const b0 = Lines.forced(node, 3);
  const b1 = Lines.forced(node, 4);
  const b2 = Lines.forced(node, 5);
  const c0 = Lines.forced(node, 6);
  const c1 = Lines.forced(node, 7);
  const c2 = Lines.forced(node, 8);
  const rowA = Cells.any(a0, a1, a2);
  const rowB = Cells.any(b0, b1, b2);
  const rowC = Cells.any(c0, c1, c2);
  const box = Cells.any(rowA, rowB, rowC);
  if (!v128.any_true(box)) return Round.NoMove;

  const column0 = Cells.any(a0, b0, c0);
  const column1 = Cells.any(a1, b1, c1);
  const column2 = Cells.any(a2, b2, c2);
  const twiceInCell = Cells.any(
    Cells.any(Cells.rest(a0), Cells.rest(a1), Cells.rest(a2)),
    Cells.any(Cells.rest(b0), Cells.rest(b1), Cells.rest(b2)),
    Cells.any(Cells.rest(c0), Cells.rest(c1), Cells.rest(c2)),
  );
  const twiceInBox = v128.or(Cells.most(rowA, rowB, rowC), Cells.most(column0, column1, column2));
  const twiceInRow = Cells.any(
    v128.and(rowA, Cells.nextStack(rowA)),
    v128.and(rowB, Cells.nextStack(rowB)),
    v128.and(rowC, Cells.nextStack(rowC)),
  );
  const twiceInColumn = Cells.any(
    v128.and(column0, Cells.nextBand(column0)),
    v128.and(column1, Cells.nextBand(column1)),
    v128.and(column2, Cells.nextBand(column2)),
  );
  if (v128.any_true(v128.or(twiceInCell, Cells.any(twiceInBox, twiceInRow, twiceInColumn))))
    return Round.Clash;

  const left = v128.or(box, Lines.inColumns(column0));
  const centre = v128.or(box, Lines.inColumns(column1));
  const right = v128.or(box, Lines.inColumns(column2));
  const takenA = Lines.inRows(rowA);
  const takenB = Lines.inRows(rowB);
  const takenC = Lines.inRows(rowC);
  Lines.update(node, 0, a0, v128.or(takenA, left));
  Lines.update(node, 1, a1, v128.or(takenA, centre));
  Lines.update(node, 2, a2, v128.or(takenA, right));
  Lines.update(node, 3, b0, v128.or(takenB, left));
  Lines.update(node, 4, b1, v128.or(takenB, centre));
  Lines.update(node, 5, b2, v128.or(takenB, right));
  Lines.update(node, 6, c0, v128.or(takenC, left));
  Lines.update(node, 7, c1, v128.or(takenC, centre));
  Lines.update(node, 8, c2, v128.or(takenC, right));
  Frame.set(AHEAD, PLACED, v128.or(Frame.get(node, PLACED), box));
  return Round.Made;
}

export function countRounds(start: usize): i32 {
  let rounds = 0;
  for (let node = start; survey(node); node = AHEAD) {
    const round = playRound(node);
    if (round === Round.NoMove) return rounds + MAX_LOOKAHEAD;
    rounds++;
    if (round === Round.Clash) break;
  }
  return rounds;
}

/** Gives the node after up to so many rounds. It lasts until the next call. */
export function playRounds(start: usize, rounds: i32): usize {
  let node = start;
  for (let left = rounds; left > 0 && survey(node) && playRound(node) === Round.Made; left--) node = AHEAD;
  return node;
}

/**
 * Plays a round from the node just surveyed, and counts the moves that the next would make plus the cells that it would
 * fill. The two differ when it clashes in a cell, so a pair cannot match in both.
 */
export function countForcedNext(node: usize): i32 {
  if (playRound(node) !== Round.Made) return 0;
  survey(AHEAD);
  let counts = i32x4.splat(0);
  for (let place = 0; place < 9; place++) {
    const forced = Lines.forced(AHEAD, place);
    counts = i32x4.add(counts, i32x4.add(i32x4.shl(Cells.one(forced), 1), Cells.one(Cells.rest(forced))));
  }
  return Cells.sum(counts);
}
