import { replaySudoku } from "./placing-replay.js";
import { permutations, type Random, range } from "./random.js";
import { countRounds, fewest, play, search } from "./search.js";
import type { Puzzle, Reference } from "./types.js";

/** The cells in row order, 0 for empty. */
type Board = number[];

interface Fill {
  cell: number;
  digit: number;
}

function shapeOf(side: number, boxRows: number) {
  const boxColumns = side / boxRows;
  const row = (cell: number) => Math.floor(cell / side);
  const column = (cell: number) => cell % side;
  const box = (cell: number) => `${Math.floor(row(cell) / boxRows)} ${Math.floor(column(cell) / boxColumns)}`;
  const cells = range(side * side);
  const peers = cells.map((a) =>
    cells.filter((b) => a !== b && (row(a) === row(b) || column(a) === column(b) || box(a) === box(b))),
  );
  return {
    side,
    boxRows,
    boxColumns,
    row,
    column,
    cells,
    peers,
    units: [row, column, box].flatMap((unitOf) =>
      [...new Set(cells.map((cell) => unitOf(cell)))].map((unit) =>
        cells.filter((cell) => unitOf(cell) === unit),
      ),
    ),
    digits: range(side).map((digit) => digit + 1),
  };
}

const SHAPES: Record<number, ReturnType<typeof shapeOf>> = {
  16: shapeOf(4, 2),
  36: shapeOf(6, 2),
  81: shapeOf(9, 3),
};

function parse(text: string): Board {
  if (!/^[.1-9]+$/.test(text) || !SHAPES[text.length]) throw new Error(`not a Sudoku: ${text}`);
  return [...text].map((cell) => (cell === "." ? 0 : Number(cell)));
}

function print(board: Board): string {
  return board.map((digit) => digit || ".").join("");
}

function load(problem: string): Puzzle<Board> {
  const start = parse(problem);
  const { cells, peers, units, digits, row, column, side } = SHAPES[start.length];
  const empty = (board: Board) => cells.filter((cell) => board[cell] === 0);
  const continues = (earlier: Board, later: Board) =>
    earlier.every((digit, cell) => digit === 0 || digit === later[cell]);
  const fill = (board: Board, cell: number) => {
    const taken: boolean[] = Array(side + 1).fill(false);
    for (const peer of peers[cell]) taken[board[peer]] = true;
    return digits.filter((digit) => !taken[digit]).map((digit) => ({ cell, digit }));
  };
  const apply = (board: Board, fills: Fill[]) => fills.map(({ cell, digit }) => board.with(cell, digit));
  /** The moves that fill each empty cell, and those that place each digit that a unit lacks. */
  const needs = (board: Board) => {
    const fills = cells.map((cell) => (board[cell] === 0 ? fill(board, cell) : []));
    const ofDigits: Fill[][] = [];
    for (const unit of units) {
      const places = range(side + 1).map((): Fill[] => []);
      for (const cell of unit) for (const move of fills[cell]) places[move.digit].push(move);
      for (const digit of digits)
        if (unit.every((cell) => board[cell] !== digit)) ofDigits.push(places[digit]);
    }
    return { ofCells: empty(board).map((cell) => fills[cell]), ofDigits };
  };
  const forced = (board: Board) => {
    const { ofCells, ofDigits } = needs(board);
    const all = [...ofCells, ...ofDigits];
    return all.some((moves) => moves.length === 0) ? null : all.filter((moves) => moves.length === 1).flat();
  };
  const applyAll = (board: Board, fills: Fill[]) => {
    const next = [...board];
    for (const { cell, digit } of fills) next[cell] = digit;
    const holds = fills.every(
      ({ cell, digit }) => next[cell] === digit && peers[cell].every((peer) => next[peer] !== digit),
    );
    return holds ? next : null;
  };
  const tallies = (board: Board) => {
    const { ofCells, ofDigits } = needs(board);
    const having = (lists: unknown[][], length: number) =>
      lists.filter((list) => list.length === length).length;
    const next = applyAll(board, forced(board) ?? []);
    const forcedNext = next && forced(next);
    return {
      candidates: ofCells.flat().length,
      nakedSingles: having(ofCells, 1),
      twoCandidates: having(ofCells, 2),
      noPlace: having(ofDigits, 0),
      hiddenSingles: having(ofDigits, 1),
      twoPlaces: having(ofDigits, 2),
      forcedAfterOneRound: forcedNext ? new Set(forcedNext).size : -1,
    };
  };

  return {
    start,
    parse,
    print,
    continues,
    breaksRule: (board) =>
      !continues(start, board) ||
      board.some(
        (digit, cell) => digit > side || (digit > 0 && peers[cell].some((peer) => board[peer] === digit)),
      ),
    solved: (board) => !board.includes(0),
    children: (board) => (board.includes(0) ? apply(board, fill(board, board.indexOf(0))) : []),
    branches: (board) => apply(board, fewest(empty(board).map((cell) => fill(board, cell)))),
    moves: (board) =>
      empty(board)
        .flatMap((cell) => fill(board, cell))
        .map(({ cell, digit }) => {
          const move = `r${row(cell) + 1}c${column(cell) + 1} = ${digit}`;
          return { move, key: move, state: board.with(cell, digit) };
        }),
    depth: (board) => empty(start).length - empty(board).length,
    cues: (board) => ({ stuck: Number(empty(board).some((cell) => fill(board, cell).length === 0)) }),
    tallies,
    lookahead: (board) => countRounds(board, forced, applyAll),
    replay: replaySudoku,
    pack: (board) => Uint8Array.from(board),
  };
}

/** Lines in a random order that keeps each group of `width` together. */
function lineOrder(side: number, width: number, random: Random): number[] {
  return random
    .shuffle(range(side / width))
    .flatMap((group) => random.shuffle(range(width)).map((line) => group * width + line));
}

function rearrange(board: Board, rows: number[], columns: number[], transpose: boolean): Board {
  const side = rows.length;
  return rows.flatMap((row) =>
    columns.map((column) => board[transpose ? column * side + row : row * side + column]),
  );
}

function disguise(problem: string, random: Random): string {
  const { side, boxRows, boxColumns, digits } = SHAPES[problem.length];
  const names = [0, ...random.shuffle(digits)];
  const rows = lineOrder(side, boxRows, random);
  const columns = lineOrder(side, boxColumns, random);
  const transpose = boxRows === boxColumns && random.chance(0.5);
  return print(rearrange(parse(problem), rows, columns, transpose).map((digit) => names[digit]));
}

function canonical(problem: string): string {
  if (problem.length !== 16) throw new Error("only 4×4 boards are small enough");
  const board = parse(problem);
  const orders = permutations(range(4)).filter(([a, b]) => a >> 1 === b >> 1);
  const forms = orders.flatMap((rows) =>
    orders.flatMap((columns) => [true, false].map((transpose) => rearrange(board, rows, columns, transpose))),
  );
  const renamed = forms.map((form) => {
    const byAppearance = [...new Set([0, ...form])];
    return print(form.map((digit) => byAppearance.indexOf(digit)));
  });
  return renamed.sort()[0];
}

function fullBoard(puzzle: Puzzle<Board>, board: Board, random: Random): Board | undefined {
  if (puzzle.solved(board)) return board;
  for (const child of random.shuffle(puzzle.children(board))) {
    const full = fullBoard(puzzle, child, random);
    if (full) return full;
  }
}

function sample(random: Random) {
  const [size, mostBlanks] = random.pick([
    [16, 16],
    [36, 28],
    [81, 50],
    [81, 58],
  ]);
  const { cells, side } = SHAPES[size];
  const blank = load(".".repeat(size));
  const givens = fullBoard(blank, blank.start, random) as Board;
  const blanks = random.int(random.chance(0.2) ? 0 : mostBlanks >> 1, mostBlanks);
  for (const cell of random.shuffle(cells).slice(0, blanks)) givens[cell] = 0;
  if (random.chance(0.05)) givens[random.pick(cells)] = random.int(1, side);

  const puzzle = load(print(givens));
  const state = [...play(puzzle, givens, random.int(0, 4), random)];
  if (random.chance(0.2)) state[random.pick(cells)] = random.int(0, side);
  return { problem: print(givens), state: print(state) };
}

function searchForTwo(problem: string) {
  const puzzle = load(problem);
  return search(puzzle, puzzle.start, 2);
}

export const sudoku: Reference = {
  kind: "sudoku",
  load,
  sample,
  disguise,
  canonical,
  wellPosed: (problem) => searchForTwo(problem).solutions === 1,
  // Nodes for each blank, so that more blanks alone do not count as more effort.
  effort: (problem) => searchForTwo(problem).nodes / problem.split(".").length,
};
