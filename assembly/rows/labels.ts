// The rows of `label`. A sampler calls `beginProblem` before a problem's first row. For each pair it then asks
// `nextPairIsBroken`, adds the unsolvable row and the solvable one with `addLabel`, and calls `endPair`.
import { MAX_LOOKAHEAD, Param, param, Slot, Status, setParam } from "../abi";
import { TextRules } from "../search/rules";
import { Out } from "../text/output";
import { Block, blockRandom } from "./block";
import { writeCount, writeReason, writeSolvable, writeStateAt } from "./fields";

/** Draws whether the next pair is to get a state that breaks a rule, in place of its dead end. */
export function nextPairIsBroken(): bool {
  const share = <f64>(blockRandom.next() >> 11) / <f64>(u64(1) << 53);
  return share * param(Param.PairsLeft) < param(Param.BrokenLeft);
}

/** Counts a pair whose two rows were added. */
export function endPair(broken: bool): void {
  setParam(Param.BrokenLeft, param(Param.BrokenLeft) - f64(broken));
  setParam(Param.PairsLeft, param(Param.PairsLeft) - 1);
}

/**
 * Adds the row of the node at `depth`. Its ancestors are the nodes above it, and with `Param.DeadChild` its dead child
 * must stand at `depth + 1`. `horizon` and `lookahead` are as `Rules` gives them, and count only for a dead end.
 */
export function addLabel<R extends TextRules>(
  rules: R,
  status: Status,
  depth: i32,
  horizon: i32,
  lookahead: i32,
  parentSolvable: bool,
): void {
  Block.beginRow();
  Out.text(',"state":');
  addState<R>(rules, depth, Slot.State);
  Block.note(Slot.Solvable, usize(status === Status.Solvable));
  Block.note(Slot.ParentSolvable, usize(parentSolvable));
  writeSolvable(status);
  writeReason(status);
  Out.text(',"depth":');
  Out.number(depth);
  if (status === Status.DeadEnd) writeMeasures(horizon, lookahead);
  else Out.text(',"horizon":null,"lookahead":null,"needs_guess":null');
  Block.writeDifficulty();
  if (param(Param.DeadChild) !== 0) {
    Out.text(',"dead_child":');
    addState<R>(rules, depth + 1, Slot.DeadChild);
  }
  if (param(Param.Ancestors) !== 0) {
    Out.text(',"parent":');
    addState<R>(rules, depth - 1, Slot.Parent);
    Out.text(',"grandparent":');
    addState<R>(rules, depth - 2, Slot.Grandparent);
    Out.text(',"parent_solvable":');
    Out.boolean(parentSolvable);
  }
  Block.endRow();
}

/** Writes a state, and notes where it lies within its quotes. */
function addState<R extends TextRules>(rules: R, depth: i32, slot: Slot): void {
  if (depth >= 0) Block.note(slot, Out.at + 1);
  writeStateAt<R>(rules, depth);
  Block.note(slot + 1, Out.at - 1);
}

function writeMeasures(horizon: i32, lookahead: i32): void {
  Out.text(',"horizon":');
  writeCount(horizon);
  Out.text(',"lookahead":');
  Out.number(lookahead % MAX_LOOKAHEAD);
  Out.text(',"needs_guess":');
  Out.boolean(lookahead >= MAX_LOOKAHEAD);
}
