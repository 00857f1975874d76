// Plain DSATUR settles nearly every state at once. The few that it does not go on to hard/.
import { Status } from "../../abi";
import { Search } from "../../search/search";
import { dsatur, stageColors, unstage } from "./dsatur";
import { decide } from "./hard/decide";

export { stageColors, witness, working } from "./dsatur";

/** Plain DSATUR gets this many nodes, which take about as long as setting up the stronger searches. */
const PLAIN_NODES: i64 = 4096;

/** The part of the budget that plain DSATUR has not been given. */
let withheld: i64 = 0;

export function solveStaged(): void {
  withheld = max(0, Search.nodesLeft - PLAIN_NODES);
  Search.nodesLeft -= withheld;
  dsatur(keepCounting);
  const gaveUp = Search.nodesLeft < 0;
  Search.nodesLeft += withheld;
  if (gaveUp && Search.nodesLeft >= 0) escalate();
}

/** Only DSATUR can count solutions, so once it has found one it gets the whole budget. */
function keepCounting(): bool {
  if (Search.found === 0) return false;
  Search.nodesLeft += withheld;
  withheld = 0;
  return Search.nodesLeft >= 0;
}

function escalate(): void {
  const end = unstage();
  if (decide(end) !== Status.Solvable) return;
  if (Search.wanted > 1) {
    stageColors(end);
    dsatur((): bool => false);
  }
  // A count that ran out before its first solution is unknown, but the state is still solvable.
  Search.found = max(Search.found, 1);
}
