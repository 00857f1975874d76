/** `audit`: what each row claims, held against what the kernels find. The main thread adds it up. */

import { isRowError } from "../../errors.js";
import type { Chunk } from "../../io/batch.js";
import type { Fields } from "../../kinds/kind.js";
import { isGiven, scalarText } from "../../kinds/values.js";
import type { VerifySettings } from "../../options/settings.js";
import { REPLY_COLUMNS } from "../../replies/reply.js";
import { hashText, loadCanonical, loadPuzzle, readSteps, solvableOf } from "../../rows/load.js";
import { Position } from "../../rows/position.js";
import type { PuzzleRecord } from "../../rows/record.js";
import { type ChunkTask, type Line, Lines } from "../lines.js";
import { solveJudge } from "../verify/answers.js";
import { verifyRecord } from "../verify/worker.js";
import {
  itemFindings,
  moveFindings,
  parseLabel,
  solutionFindings,
  stepFindings,
  verbatimFindings,
} from "./answers.js";
import type { Glance, StateFinding } from "./states.js";
import { auditStates, namesOf } from "./states.js";

export type RowFinding = StateFinding | "wrong_answers" | "wrong_scores";

export type ProblemFinding = "no_solution" | "several_solutions" | "loose_color_bounds" | "undecided";

export interface ProblemAudit {
  /** Of its text, where `fingerprint` is the same for all its symmetries. */
  hash: number;
  fingerprint: number;
  findings: ProblemFinding[];
}

export interface RowAudit {
  kind: string;
  hash: number;
  problem: ProblemAudit;
  findings: RowFinding[];
  glance?: Glance;
  /** The one right answer, for a kind without states. */
  answer?: string;
}

export type Audited = { line: number; file?: string } & ({ row: RowAudit } | { error: string });

/** What names a row or wraps its puzzle, and so does not tell it from a repeat. */
const NOT_CONTENT = [
  "id",
  "pair",
  "line",
  "file",
  "inputs",
  "outputs",
  "metadata",
  "extra_info",
  "ground_truth",
  "reward_model",
];
const SCORE_COLUMNS = ["logged_score", "score", "reward", "correct"];

function hashOfRow(fields: Fields, canonical: Fields): number {
  const columns = Object.entries({ ...fields, ...canonical }).filter(
    ([name, value]) => !NOT_CONTENT.includes(name) && value !== null && value !== undefined,
  );
  try {
    return hashText(JSON.stringify(columns.sort(([a], [b]) => (a < b ? -1 : 1))));
  } catch {
    // A column that nests too deeply to write.
    return hashText(JSON.stringify(canonical));
  }
}

function auditProblem({ search, puzzle }: Position, budget: number): ProblemAudit {
  const kernel = loadPuzzle(search, puzzle);
  const fingerprint = kernel.fingerprint();
  const solvable = solvableOf(kernel.search(budget, search.audit.hasOneSolution ? 2 : 1));
  const count = kernel.solutionCount;
  const tighter = solvable === false ? undefined : search.audit.tightened?.(puzzle);
  const isLoose = tighter !== undefined && solvableOf(loadCanonical(search, tighter).search(budget));
  const found = {
    no_solution: solvable === false,
    several_solutions: count > 1,
    loose_color_bounds: isLoose,
    undecided: count < 0 || isLoose === null,
  };
  return { hash: hashText(puzzle.text), fingerprint, findings: namesOf(found) };
}

/** Whether a score that was logged beside a reply differs from its verdict. Only full marks say that it is right. */
function scoreFindings(record: PuzzleRecord, settings: VerifySettings): RowFinding[] {
  const { fields } = record;
  const column = SCORE_COLUMNS.find((name) => isGiven(fields[name]) && fields[name] !== "");
  if (column === undefined || !REPLY_COLUMNS.some((name) => name !== "completions" && name in fields))
    return [];
  const verdict = verifyRecord(record, settings);
  if (Array.isArray(verdict)) return [];
  if (verdict.correct === null) return ["undecided"];
  const score = Number.parseFloat(scalarText(fields[column]));
  const claim = Number.isNaN(score) ? parseLabel(fields[column], column) : score >= 1;
  // A reward may rightly be withheld from a correct reply.
  return claim === verdict.correct || (column !== "correct" && claim === (verdict.reward === 1))
    ? []
    : ["wrong_scores"];
}

function auditRow(line: Line, settings: VerifySettings, problems: Map<string, ProblemAudit>): RowAudit {
  const record = line.record;
  const { kind, fields } = record;
  const common = [
    ...scoreFindings(record, settings),
    ...itemFindings(line.columns, record, settings),
    ...verbatimFindings(record, settings),
  ];
  if (kind.series) {
    const steps = readSteps(record, kind.series);
    return {
      kind: kind.name,
      hash: hashOfRow(fields, { kind: kind.name, problem: steps.text }),
      problem: { hash: hashText(steps.text), fingerprint: steps.fingerprint(), findings: [] },
      findings: [...common, ...stepFindings(steps, fields)],
      answer: steps.answer,
    };
  }
  const position = new Position(record, settings);
  const { puzzle } = position;
  const problem = problems.get(puzzle.text) ?? auditProblem(position, settings.budget);
  problems.set(puzzle.text, problem);
  const { findings, glance } = auditStates(position);
  const canonical = { kind: kind.name, problem: puzzle.text, state: puzzle.format(position.state) };
  return {
    kind: kind.name,
    hash: hashOfRow(fields, canonical),
    problem,
    findings: [
      ...common,
      ...findings,
      ...solutionFindings(fields, solveJudge(position)),
      ...moveFindings(position),
    ],
    glance,
  };
}

export function auditChunk({ chunk, settings }: ChunkTask<VerifySettings>): {
  audited: Audited[];
  rest: Chunk[];
} {
  const lines = new Lines(chunk, settings);
  const problems = new Map<string, ProblemAudit>();
  const audited: Audited[] = [];
  while (lines.hasMore) {
    const line = lines.take();
    if (!line) continue;
    const place = { line: line.number, file: chunk.file };
    try {
      audited.push({ ...place, row: auditRow(line, settings, problems) });
    } catch (error) {
      if (!isRowError(error)) throw error;
      audited.push({ ...place, error: error.message });
    }
  }
  return { audited, rest: lines.rest() };
}
