// No one search suits every graph, so three take turns: DSATUR for small or dense ones, tabu search for
// those that can be coloured, and clause learning for those with a small reason why they cannot.
import { Status } from "../../../abi";
import { Search } from "../../../search/search";
import { dsatur, dsaturSteps, stageColors, witness, working } from "../dsatur";
import { Graph } from "../graph";
import { Cliques, findCliques, largest } from "./cliques";
import { beginLearning, resumeLearning } from "./learning/search";
import { Meter } from "./meter";
import { beginTabu, resumeTabu } from "./tabu";

/** Turns start short so that an easy answer comes soon, and grow so that caches stay warm. */
const FIRST_TURN: i64 = 100_000;
const LONGEST_TURN: i64 = 4_000_000;

let turn: i64 = 0;
let turnNodes: i64 = 0;
/** The result of tabu search or clause learning. */
let verdict = Status.Budget;

/** Labels `Graph` with no colours given, until the meter's limit, and writes any solution to `witness`. */
export function race(): Status {
  findCliques();
  if (Cliques.size > Graph.colors) return Status.DeadEnd;
  // A clique's colours all differ, so naming them loses no solution.
  working.clear(Graph.vertices);
  for (let index = 0; index < Cliques.size; index++) working.set(largest.get(index), <u8>(index + 1));
  stageColors(Graph.vertices);

  turn = FIRST_TURN;
  verdict = Status.Budget;
  beginDsaturTurn();
  dsatur(runOtherSearches);
  if (Search.status === Status.Budget) return verdict;
  Meter.spent += (turnNodes - Search.nodesLeft) * dsaturSteps();
  return Search.status;
}

function beginDsaturTurn(): void {
  turnNodes = turn / dsaturSteps();
  Search.begin(1, turnNodes);
}

function endOfTurn(): i64 {
  return min(Meter.limit, Meter.spent + turn);
}

/** DSATUR is recursive and cannot return midway, so it calls this to let the other two run. True if it is to go on. */
function runOtherSearches(): bool {
  Meter.spent += turn;
  if (Meter.exhausted) return false;
  if (turn === FIRST_TURN) beginTabu();
  verdict = resumeTabu(endOfTurn(), witness);
  if (verdict !== Status.Budget || Meter.exhausted) return false;
  if (turn === FIRST_TURN) beginLearning();
  verdict = resumeLearning(endOfTurn(), witness);
  if (verdict !== Status.Budget || Meter.exhausted) return false;
  turn = min(LONGEST_TURN, turn + turn / 4);
  beginDsaturTurn();
  return true;
}
