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
  Lookahead,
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

/** The slots of `PARAMS`. JavaScript writes them, and each holds until it is written again. A flag is 0 or 1. */
export const enum Param {
  /** The length of the text in `AFFIX`. */
  AffixBytes,
  /** The length of the text that starts the output, and that the row of every node repeats. */
  NodeHeadBytes,
  /** The number of the next line to answer. The kernel counts it up. */
  Line,
  /** The tasks that rows take in turn, in two bits each, and their number. */
  Tasks,
  TaskCount,
  Difficulty,
  /** `BrokenLeft` of the next `PairsLeft` pairs get a state that breaks a rule. The kernel counts both down. */
  BrokenLeft,
  PairsLeft,
  // `PairFilter` in src/kernel/block.ts describes these.
  MinDepth,
  MaxDepth,
  MinHorizon,
  MaxHorizon,
  SampleBudget,
  MinLookahead,
  MaxLookahead,
  TreeOrder,
  /** The split that labelled states must belong to, if the kind splits its states. */
  Split,
  DeadChild,
  Ancestors,
  /** Whether rows may repeat, so that a sampler need not keep every state within reach. */
  MayRepeat,
  /** A generator's sizes start here, so this member comes last. Each kind names its own sizes. */
  Sizes,
}

/** The splits, in the order of `SPLITS` in src/options/table.ts. */
export const enum SplitId {
  Train,
  Validation,
  Test,
  All,
}

/** The sorts of JSON value that a column has held, as bits. */
export const enum Sort {
  Boolean = 1,
  Text = 2,
  Whole = 4,
  Negative = 8,
  List = 16,
  Record = 32,
  /** Whatever the kernel leaves to JavaScript, such as a fraction or a record with one name twice. */
  Other = 64,
}

/** What `gatherColumn` writes: the buffers of an Arrow type, or the values as they stand. */
export const enum Form {
  Boolean,
  Text,
  Whole,
  List,
  Record,
  Json,
}

/** What is known of a row of a block. A text takes two slots: its address, or 0 if the row lacks it, and its end. */
export const enum Slot {
  /** The members that the rows of one problem share, and the two values among them. */
  Head = 0,
  Kind = 2,
  Problem = 4,
  /** The row's own members, and some of their values. */
  Tail = 6,
  State = 8,
  Parent = 10,
  Grandparent = 12,
  DeadChild = 14,
  Solvable = 16,
  ParentSolvable = 17,
  /** The rest are set when the block ends. The line lacks its closing brace. */
  Line = 18,
  Id = 20,
  Task = 22,
  Place = 23,
  Count = 24,
}

export const NO_MOVE: i32 = -1;
export const MAX_DEPTH: i32 = 1024;
export const MAX_HORIZON: i32 = 16;
/** A dead end that needs a guess counts as this deep, which is more than any number of rounds. */
export const MAX_LOOKAHEAD: i32 = 1 << 16;
export const MAX_BLOCK_ROWS: i32 = 1 << 17;

// The largest problems that the kernel has room for. `LIMITS` in src/limits.ts takes them from here.
export const MAX_VERTICES: i32 = 1024;
export const MAX_COLORS: i32 = 64;
export const MAX_GRID_SIDE: i32 = 8;
export const MAX_CLUES: i32 = 64;
/** The values that one clue may place. A move takes three bits for each. */
export const MAX_NAMED: i32 = 8;
/** The comparisons in all the clues of a grid. */
export const MAX_ATOMS: i32 = 2048;
export const MAX_GRID_BYTES: i32 = 1 << 16;
export const MAX_NUMBERS: i32 = 8;
export const MAX_DIGITS: usize = 100;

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

const SIZE_SLOTS: i32 = 16;
/** One f64 for each `Param`. */
export const PARAMS: usize = memory.data((Param.Sizes + SIZE_SLOTS) * 8, 16);

export function param(slot: Param): f64 {
  return load<f64>(PARAMS + (slot << 3));
}

export function setParam(slot: Param, value: f64): void {
  store<f64>(PARAMS + (slot << 3), value);
}

export function sizeAt(slot: i32): f64 {
  return param(Param.Sizes + slot);
}
