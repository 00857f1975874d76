/** Every limit, in one place. Those of the kernel are declared in assembly/abi.ts. */
import * as abi from "./kernel/abi.js";

export const LIMITS = {
  rowBytes: 32 * 2 ** 20,
  /** The items, members and levels of nesting in a row, or its cells. Each costs far more memory than its text. */
  rowValues: 2_000_000,
  /** Comments and blank lines above the first record, which are held until the layout is known. */
  preambleBytes: 2 ** 20,
  /** A Parquet row group as it is stored, which the library holds whole. */
  parquetGroupBytes: 1.5 * 2 ** 30,
  /** The mean size of one column's cells in a row group, unpacked. */
  parquetCellBytes: 128 * 2 ** 20,
  vertices: abi.MAX_VERTICES,
  colors: abi.MAX_COLORS,
  /** The rows of a grid, and its categories. */
  gridSide: abi.MAX_GRID_SIDE,
  gridClues: abi.MAX_CLUES,
  /** The values that one clue names outside the first category. */
  gridNamed: abi.MAX_NAMED,
  /** The ways to apply one clue, where they are listed: for `moves` and worked replies. */
  gridWays: 50_000,
  gridComparisons: abi.MAX_ATOMS,
  gridBytes: abi.MAX_GRID_BYTES,
  chainSteps: 100,
  searchedNumbers: abi.MAX_NUMBERS,
  handNumbers: 32,
  numberDigits: abi.MAX_DIGITS,
  /** Of one answer in a reply, and of one state of a hand. */
  answerChars: 2 ** 20,
  /** `annotate` reads one reply up to the first of these that it reaches. A reply of 64,000 tokens reaches none. */
  annotatedChars: 2 ** 20,
  claims: 32_000,
  claimSearches: 100_000,
  claimComparisons: 100_000_000,
  /** The states tried for one label of one claim, which is `null` past that. */
  claimBranches: 1000,
  /** Of one request to `serve`, unless `maxBody` allows more. */
  requestBytes: 64 * 2 ** 20,
  largestRequestBytes: 256 * 2 ** 20,
  /** In one list of a request, for each `requestBytes` that `maxBody` allows. */
  requestRows: 2_000_000,
  /** The lists, objects and members in one row of a request. Each takes 100 to 200 bytes once parsed. */
  requestRowNodes: 250_000,
  /** All of a request but its rows, which is parsed on the main thread. */
  optionBytes: 2 ** 20,
  threads: 256,
  partRows: 1_000_000,
} as const;

/** The nodes that one row's search gets unless `budget` says otherwise. */
export const DEFAULT_BUDGET = 10_000_000;
