import { NO_MOVE, Param, param, Status, setParam } from "../abi";
import { explore, NO_SAMPLE, Round, revisit, Sample } from "../search/explore";
import { beginPairs, findDeadChild, nextPair, Pair } from "../search/pairs";
import { Rules } from "../search/rules";
import { searchNode } from "../search/search";
import { Seen } from "../search/seen";
import { Out } from "../text/output";
import { Block, beginProblem, blockRandom } from "./block";
import { writeCount, writeReason, writeSolvable, writeStateAt } from "./fields";

/** A problem is given up after this many rounds in a row without a pair. */
const IDLE_ROUNDS: i32 = 2;

/**
 * Adds up to `take` pairs of the current problem to the block, after passing over `skip`. One seed
 * always gives the same pairs in the same order, so a later visit can go on where an earlier one
 * stopped. Gives how many pairs it came to, the skipped ones too.
 */
export function addPairs<R extends Rules>(rules: R, skip: i32, take: i32): i32 {
  if (!rules.prepare()) return 0;
  Round.budget = <i64>param(Param.SampleBudget);
  Round.skipBlocked = param(Param.MinLookahead) > 0;
  Round.deepest = min(rules.prepareTree() - 1, <i32>param(Param.MaxDepth));
  if (Round.deepest < <i32>param(Param.MinDepth) || searchNode<R>(rules, 0, Round.budget) !== Status.Solvable)
    return 0;
  const wanted = Seen.begin(skip + take);
  const rowsBefore = Block.rows;
  let found = 0;
  for (let round = 0, idle = 0; found < wanted && idle < IDLE_ROUNDS; idle++) {
    explore<R>(rules, round++);
    beginPairs();
    while (found < wanted && nextPair<R>(rules)) {
      idle = -1;
      if (found++ < skip) continue;
      if (Block.rows === rowsBefore) beginProblem<R>(rules);
      addPair<R>(rules);
    }
    if (Round.whole) break;
  }
  return found;
}

function addPair<R extends Rules>(rules: R): void {
  const broken =
    (<f64>(blockRandom.next() >> 11) / <f64>(u64(1) << 53)) * param(Param.PairsLeft) <
    param(Param.BrokenLeft);
  if (broken) {
    if (!addBroken<R>(rules)) return;
    setParam(Param.BrokenLeft, param(Param.BrokenLeft) - 1);
  } else {
    revisit<R>(rules, Pair.dead, Pair.depth);
    addRow<R>(rules, Pair.dead, Status.DeadEnd, Pair.fromDead);
  }
  revisit<R>(rules, Pair.solvable, Pair.depth);
  addRow<R>(rules, Pair.solvable, Status.Solvable, Pair.fromSolvable);
  setParam(Param.PairsLeft, param(Param.PairsLeft) - 1);
}

/** Adds the solvable state with its last move spoiled, in place of the dead end. */
function addBroken<R extends Rules>(rules: R): bool {
  const depth = Pair.depth;
  const twin = Pair.solvable;
  revisit<R>(rules, twin.parent, depth - 1);
  const move = rules.spoil(depth - 1, twin.move, blockRandom);
  if (move === NO_MOVE) return false;
  rules.play(depth - 1, move);
  if (rules.glance(depth) !== twin.glance) return false;
  const needsChild = param(Param.DeadChild) !== 0;
  const onward = needsChild ? findDeadChild<R>(rules, depth, false, blockRandom) : NO_MOVE;
  if (needsChild && onward === NO_MOVE) return false;
  addRow<R>(rules, twin, Status.RuleBroken, onward);
  return true;
}

/** Adds the row of the current node. */
function addRow<R extends Rules>(rules: R, sample: Sample, status: Status, toDeadChild: i32): void {
  const depth = Pair.depth;
  Block.beginRow();
  Out.text(',"state":');
  writeStateAt<R>(rules, depth);
  writeSolvable(status);
  writeReason(status);
  Out.text(',"depth":');
  Out.number(depth);
  Out.text(',"horizon":');
  writeCount(status === Status.DeadEnd ? Pair.horizon : -1);
  Block.writeDifficulty();
  if (param(Param.DeadChild) !== 0) {
    rules.play(depth, toDeadChild);
    Out.text(',"dead_child":');
    writeStateAt<R>(rules, depth + 1);
  }
  if (param(Param.Ancestors) !== 0) {
    Out.text(',"parent":');
    writeStateAt<R>(rules, depth - 1);
    Out.text(',"grandparent":');
    writeStateAt<R>(rules, depth - 2);
    Out.text(',"parent_solvable":');
    Out.boolean(sample.parent === NO_SAMPLE || sample.parent.solvable);
  }
  Block.endRow();
}
