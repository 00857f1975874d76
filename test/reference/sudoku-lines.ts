/** Picks what is plainly one placement or one grid in a reply about a Sudoku, and labels it by brute force. */

export interface Picked {
  type: "placement" | "state";
  /** Offsets in code points. */
  start: number;
  end: number;
  /** The offset of a placement's digit. */
  digitAt: number;
  /** The givens with the claim written over them. */
  cells: number[];
}

const PLACEMENT =
  /^[\s*-]*(?:\d+[.)] )?(?:(?:so|therefore|thus),? )?(?:position |cell )?(?:\((\d), ?(\d)\)|r(?:ow )?(\d),? ?c(?:ol(?:umn)? )?(\d)):? (?:=|is|must be) (\d)[.:]?\s*$/i;

export function digits(problem: string): number[] {
  return [...problem].map((cell) => Number(cell) || 0);
}

function fits(cells: readonly number[], cell: number, digit: number): boolean {
  const side = Math.sqrt(cells.length);
  const height = side === 9 ? 3 : 2;
  const units = (at: number): number[] => {
    const [row, column] = [Math.floor(at / side), at % side];
    return [row, column, side * Math.floor(row / height) + Math.floor(column / (side / height))];
  };
  const own = units(cell);
  const clashes = (held: number, other: number): boolean =>
    held === digit && other !== cell && units(other).some((unit, which) => unit === own[which]);
  return digit <= side && !cells.some(clashes);
}

export function isValid(cells: readonly number[], givens: readonly number[]): boolean {
  return cells.every(
    (digit, cell) => (givens[cell] || digit) === digit && (!digit || fits(cells, cell, digit)),
  );
}

function canFinish(cells: readonly number[]): boolean {
  const all = Array.from({ length: Math.sqrt(cells.length) }, (_, index) => index + 1);
  const open = cells.flatMap((held, cell) =>
    held ? [] : { cell, left: all.filter((one) => fits(cells, cell, one)) },
  );
  const [tightest] = open.sort((one, other) => one.left.length - other.left.length);
  return !tightest || tightest.left.some((digit) => canFinish(cells.with(tightest.cell, digit)));
}

export function isPossible(cells: readonly number[], givens: readonly number[]): boolean {
  return isValid(cells, givens) && canFinish(cells);
}

/** A grid is as many lines of bare cells as the board has rows, with no such line before or after it. */
export function pick(text: string, givens: readonly number[]): Picked[] {
  const side = Math.sqrt(givens.length);
  const row = new RegExp(`^ *[\\d_](?: [\\d_]){${side - 1}} *$`);
  const lines = text.split("\n");
  const starts = [0];
  for (const line of lines) starts.push(starts[starts.length - 1] + [...line].length + 1);
  const looksLikeRow = (line = ""): boolean => /^(?:<answer>)? *[\d_] [\d_]/.test(line);
  const picked: Picked[] = [];
  for (const [index, line] of lines.entries()) {
    const start = starts[index];
    const match = PLACEMENT.exec(line);
    if (match) {
      const cell = (Number(match[1] ?? match[3]) - 1) * side + Number(match[2] ?? match[4]) - 1;
      const [digitAt, cells] = [start + line.lastIndexOf(match[5]), givens.with(cell, Number(match[5]))];
      picked.push({ type: "placement", start, end: starts[index + 1], digitAt, cells });
    }
    const block = lines.slice(index, index + side);
    if (block.length < side || !block.every((one) => row.test(one))) continue;
    if (looksLikeRow(lines[index - 1]) || looksLikeRow(lines[index + side])) continue;
    const cells = digits(block.join("").replaceAll(" ", "")).map((digit, cell) => digit || givens[cell]);
    picked.push({ type: "state", start, end: starts[index + side], digitAt: start, cells });
  }
  // A restatement of the givens is no claim.
  return picked.filter(({ cells }) => cells.some((digit, cell) => digit !== givens[cell]));
}
