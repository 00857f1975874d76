/** What the kernel module exports. It mirrors assembly/abi.ts and assembly/index.ts. */

export const Status = { solvable: 1, deadEnd: 0, ruleBroken: -1, budget: -2 } as const;
export type Status = (typeof Status)[keyof typeof Status];

export enum Op {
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
}

export enum Reply {
  Check,
  CheckWithWitness,
  Solve,
}

export const MAX_DEPTH = 1024;
export const MAX_HORIZON = 16;

type Constant = { readonly value: number };

export interface KernelExports {
  memory: { readonly buffer: ArrayBuffer };
  CHUNK: Constant;
  CHUNK_BYTES: Constant;
  TEXT: Constant;
  TEXT_BYTES: Constant;
  AFFIX: Constant;
  AFFIX_BYTES: Constant;
  SIZES: Constant;
  WALK: Constant;
  MAX_BLOCK_ROWS: Constant;

  run(kind: number, op: Op, first: number, second: number): number;
  outputStart(): number;
  outputEnd(): number;
  seekOutput(at: number, room: number): void;
  setAffix(length: number): void;
  setNodeHead(length: number): void;

  ask(reply: Reply, wanted: number, budget: number): void;
  setLine(line: number): void;
  line(): number;
  countLines(start: number, end: number): number;
  answerLines(start: number, end: number, bareKind: number): number;
  solutionCount(): number;
  nodesLeft(): number;
  work(): number;

  seedProblem(key: number, stream: number, index: number): void;
  seedSamples(key: number, stream: number, index: number): void;
  draw(key: number, stream: number, index: number, bound: number): number;
  beginBlock(key: number, index: number): void;
  beginWrittenRow(): void;
  endWrittenRow(): void;
  blockRows(): number;
  setTasks(tasks: number, count: number): void;
  setDifficulty(level: number): void;
  setBroken(broken: number, pairs: number): void;
  setRanges(minDepth: number, maxDepth: number, minHorizon: number, maxHorizon: number): void;
  setSampling(budget: number, skipBlocked: boolean, deadChild: boolean, ancestors: boolean): void;
  endBlock(kept: number, from: number, to: number, firstId: number, firstPair: number): number;
}
