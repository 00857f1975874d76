// Decides a hard state: shrinks it to its core, then races three searches on each component of that.
import { MAX_VERTICES, Status } from "../../../abi";
import { Search } from "../../../search/search";
import { Table } from "../../../table";
import { witness, working } from "../dsatur";
import { Graph } from "../graph";
import { loadComponent, restoreGraph, saveGraph, settleComponent } from "./component";
import { buildCore, core, extendColoring } from "./core";
import { Meter, STEPS_PER_NODE } from "./meter";
import { race } from "./race";
import { NO_VERTEX, SET_BYTES, VertexSet } from "./vertex-set";

const state = changetype<Table<u8>>(memory.data(MAX_VERTICES, 16));
const waiting = changetype<VertexSet>(memory.data(SET_BYTES, 16));

/** Keeps the steps of any budget, and a grown allowance, within 64 bits. */
const MAX_NODES: i64 = 1 << 50;
const FIRST_ALLOWANCE: i64 = 2_000_000;
const ALLOWANCE_GROWTH: i64 = 8;

/**
 * Labels `working`, in which only the vertices below `end` need a colour, and writes any solution to
 * `witness`. It pays from `Search.nodesLeft`, which ends below zero exactly when the label is `Budget`.
 */
export function decide(end: i32): Status {
  const wanted = Search.wanted;
  const budget = Search.nodesLeft;
  Meter.spent = 0;
  Meter.limit = min(budget, MAX_NODES) * STEPS_PER_NODE;
  state.copyFrom(working, Graph.vertices);
  buildCore(state, end);

  saveGraph();
  const status = colorCore(Meter.limit);
  restoreGraph();
  working.copyFrom(state, Graph.vertices);
  if (status === Status.Solvable) extendColoring(state, witness);

  Search.begin(wanted, status === Status.Budget ? -1 : max(0, budget - Meter.spent / STEPS_PER_NODE));
  Search.work += Meter.spent;
  return status;
}

/** Components take turns with a growing allowance, so that a hard one cannot hide an easy refutation. */
function colorCore(limit: i64): Status {
  let allowance = FIRST_ALLOWANCE;
  for (; core.first() !== NO_VERTEX; allowance = min(allowance * ALLOWANCE_GROWTH, limit)) {
    waiting.setCommon(core, core);
    let alone = true;
    while (waiting.first() !== NO_VERTEX) {
      if (Meter.spent >= limit) return Status.Budget;
      loadComponent(waiting);
      const isLast = alone && waiting.first() === NO_VERTEX;
      Meter.limit = isLast ? limit : min(limit, Meter.spent + allowance);
      const status = race();
      if (status === Status.DeadEnd) return status;
      if (status === Status.Solvable) settleComponent(witness);
      else alone = false;
    }
  }
  return Status.Solvable;
}
