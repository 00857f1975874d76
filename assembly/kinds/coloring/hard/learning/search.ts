// Conflict-driven clause learning over "this vertex has this colour", for `Graph` and its cliques.
import { Status } from "../../../../abi";
import { Table } from "../../../../table";
import { Graph } from "../../graph";
import { Meter } from "../meter";
import { decay, NO_VARIABLE, offer, resetActivity, takeMostActive } from "./activity";
import { analyze } from "./analysis";
import { Clauses, commit, commitAtRoot, draft, purge } from "./clauses";
import { encode } from "./encoding";
import { NO_CONFLICT, propagate } from "./propagate";
import {
  Literal,
  levelEnds,
  levels,
  MAX_VARIABLES,
  NEGATED,
  NO_REASON,
  Trail,
  Truth,
  trail,
  truth,
} from "./trail";

const RESTART_UNIT: i32 = 300;
const FIRST_PURGE_INTERVAL: i32 = 1000;
const PURGE_INTERVAL_GROWTH: i32 = 50;
/** A clause of this glue may lie idle from one purge to the next. */
const TOLERATED_GLUE: i64 = 6;

/** Phase saving (Pipatsrisawat and Darwiche, 2007): a decision gives a variable the sign that it had last. */
const signs = changetype<Table<u8>>(memory.data(MAX_VARIABLES, 16));

let untilRestart = 0;
let restartRun = 0;
let restartLength = 0;
let untilPurge = 0;
let purgeInterval = 0;

export function beginLearning(): void {
  Trail.reset();
  Clauses.reset();
  resetActivity();
  signs.clear(Trail.variables);
  for (let vertex = 0; vertex < Graph.vertices; vertex++) {
    for (let color = 0; color < Graph.colors; color++) offer(Literal.has(vertex, color) >> 1);
  }
  encode();
  restartRun = restartLength = 1;
  untilRestart = RESTART_UNIT;
  untilPurge = purgeInterval = FIRST_PURGE_INTERVAL;
}

/** Searches until the meter reads `until`. */
export function resumeLearning(until: i64, solution: Table<u8>): Status {
  while (!Clauses.refuted) {
    if (Meter.spent >= until) return Status.Budget;
    const conflict = propagate();
    if (conflict !== NO_CONFLICT) learn(conflict);
    else if (untilRestart <= 0) restart();
    else if (!decideNext()) return readSolution(solution);
  }
  return Status.DeadEnd;
}

function learn(conflict: i32): void {
  if (Trail.level === 0) {
    Clauses.refuted = true;
    return;
  }
  Clauses.clock++;
  untilRestart--;
  const glue = analyze(conflict);
  decay();
  if (Clauses.draftSize === 1) {
    backjump(0);
    commitAtRoot();
  } else {
    backjump(levels.get(draft.get(1) >> 1));
    Trail.assign(draft.get(0), commit(glue, Clauses.clock));
  }
  if (--untilPurge > 0 && !Clauses.full) return;
  backjump(0);
  purge(purgeInterval * TOLERATED_GLUE);
  purgeInterval += PURGE_INTERVAL_GROWTH;
  untilPurge = purgeInterval;
}

function backjump(level: i32): void {
  if (level === Trail.level) return;
  const length = levelEnds.get(level);
  while (Trail.length > length) {
    const literal = Trail.pop();
    signs.set(literal >> 1, <u8>(literal & NEGATED));
    offer(literal >> 1);
  }
  Trail.propagated = length;
  Trail.level = level;
}

/** The lengths follow Luby, Sinclair and Zuckerman (1993), by Knuth's reluctant doubling: 1, 1, 2, 1, 1, 2, 4... */
function restart(): void {
  backjump(0);
  const runEnds = (restartRun & -restartRun) === restartLength;
  restartRun += i32(runEnds);
  restartLength = runEnds ? 1 : restartLength * 2;
  untilRestart = restartLength * RESTART_UNIT;
}

/** False when every variable is set. */
function decideNext(): bool {
  let variable = takeMostActive();
  while (variable !== NO_VARIABLE && truth.get(variable << 1) !== Truth.Open) variable = takeMostActive();
  if (variable === NO_VARIABLE) return false;
  levelEnds.set(Trail.level++, Trail.length);
  Trail.assign((variable << 1) | signs.get(variable), NO_REASON);
  return true;
}

function readSolution(solution: Table<u8>): Status {
  for (let index = 0; index < Trail.length; index++) {
    const literal = trail.get(index);
    if ((literal & NEGATED) === 0) solution.set(Literal.vertex(literal), <u8>(Literal.color(literal) + 1));
  }
  return Status.Solvable;
}
