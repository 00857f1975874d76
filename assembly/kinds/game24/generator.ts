// New hands: multisets of numbers from 1 up, each with a target that it can make.
import { sizeAt } from "../../abi";
import { binomial, Random, subset } from "../../random";
import { Search } from "../../search/search";
import { startAtHand } from "./expressions";
import { Hand, numbers } from "./hand";
import { NODE_COST, solveTerms } from "./solver";

const enum Size {
  Numbers,
  MaxNumber,
  LowestTarget,
  HighestTarget,
}

/** Enough for every hand of up to six numbers. A larger one that needs more is passed over. */
const BUDGET: i64 = 4_000_000;
/** A target keeps drawing hands for so many nodes, so that targets which few hands make still come as often. */
const NODES_PER_TARGET: i64 = 400_000;
/** What drawing a hand costs, in nodes. */
const NODES_PER_DRAW: i64 = 40;
const EFFORT_SOLUTIONS: i64 = 64;

function countTargets(): i64 {
  return <i64>sizeAt(Size.HighestTarget) - <i64>sizeAt(Size.LowestTarget) + 1;
}

/** By stars and bars, a multiset is a choice among these positions. Each that is not taken raises the number by one. */
function countPositions(): i32 {
  return <i32>(sizeAt(Size.MaxNumber) + sizeAt(Size.Numbers)) - 1;
}

export function countHands(): f64 {
  return binomial(countPositions(), <i32>sizeAt(Size.Numbers)) * <f64>countTargets();
}

export function generateHand(rank: i32, random: Random): bool {
  Hand.count = <i32>sizeAt(Size.Numbers);
  const targets = countTargets();
  Hand.target =
    <i64>sizeAt(Size.LowestTarget) + ((rank < 0 ? <i64>(random.next() >> 1) : <i64>rank) % targets);
  if (rank >= 0) {
    subset.begin(countPositions(), Hand.count, <i32>(<i64>rank / targets));
    for (let number = 1, taken = 0; taken < Hand.count; ) {
      if (subset.takesNext(random)) numbers.set(taken++, number);
      else number++;
    }
    startAtHand();
    searchHand(1);
    return Search.found > 0;
  }
  for (let nodes: i64 = 0; nodes < NODES_PER_TARGET; nodes += NODES_PER_DRAW) {
    drawNumbers(random);
    Search.work += NODES_PER_DRAW * NODE_COST;
    nodes += searchHand(1);
    if (Search.found > 0) return true;
  }
  return false;
}

/** Draws distinct positions, and keeps them in order. */
function drawNumbers(random: Random): void {
  for (let taken = 0; taken < Hand.count; taken++) {
    let position = <i64>random.below(countPositions() - taken);
    let place = 0;
    for (; place < taken && numbers.get(place) <= position; place++) position++;
    for (let later = taken; later > place; later--) numbers.set(later, numbers.get(later - 1));
    numbers.set(place, position);
  }
  for (let place = 0; place < Hand.count; place++) numbers.set(place, numbers.get(place) - place + 1);
  startAtHand();
}

/** The number of nodes searched for each solution found. */
export function measureEffort(): f64 {
  const nodes = searchHand(EFFORT_SOLUTIONS);
  return <f64>nodes / <f64>max(Search.found, 1);
}

function searchHand(wanted: i64): i64 {
  Search.begin(wanted, BUDGET);
  solveTerms(0);
  const nodes = BUDGET - Search.nodesLeft;
  Search.work += nodes * NODE_COST;
  return nodes;
}
