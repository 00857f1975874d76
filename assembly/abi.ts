// What JavaScript and the kernels agree on. The build copies the enums and each `MAX_` to src/kernel/abi.ts.

/** The label of a state, as `checkBatch` returns it. */
export const enum Status {
  Solvable = 1,
  DeadEnd = 0,
  RuleBroken = -1,
  Budget = -2,
}

/** What `run` can ask of a kind. `perform` says what each does. */
export const enum Op {
  Load,
  LoadState,
  Search,
  WriteWitness,
  CheckCells,
  CountTree,
  StreamTree,
  WriteOpenNodes,
  Space,
  Generate,
  Effort,
  Horizon,
  Fingerprint,
  AddProblem,
  AddPairs,
  MatchKind,
  AnswerLine,
}

/** The columns that a row is answered with. */
export const enum Reply {
  Check,
  CheckWithWitness,
  Solve,
}

/** The kinds that have a search. Their numbers run from 0 without a gap. */
export const enum KindId {
  Sudoku,
  Coloring,
  Game24,
  Grid,
}

export const NO_MOVE: i32 = -1;
export const MAX_DEPTH: i32 = 1024;
export const MAX_HORIZON: i32 = 16;

/** Vector loads may read this far past the end of a region's content. */
const SLACK: i32 = 128;

/** A chunk of input lines, or of states as cells. */
export const CHUNK_BYTES: i32 = 1 << 20;
export const CHUNK: usize = memory.data(CHUNK_BYTES + SLACK, 16);

/** One problem and state as text. The complete graph on 1,024 vertices fits. */
export const TEXT_BYTES: i32 = 5 << 20;
export const TEXT: usize = memory.data(TEXT_BYTES + SLACK, 16);

/** Text that is copied into rows as it is: a file's name, the start of an id. */
export const AFFIX_BYTES: i32 = 1 << 16;
export const AFFIX: usize = memory.data(AFFIX_BYTES + SLACK, 16);

/** A generator's or a batch's sizes, as f64. Each kind names its own slots. */
export const SIZES: usize = memory.data(16 * 8, 16);

export function sizeAt(slot: i32): f64 {
  return load<f64>(SIZES + (slot << 3));
}
