// Labels the sampler's nodes. Hands share most of their states of four terms, so those labels are remembered.
import { Param, param, Status } from "../../abi";
import { mix } from "../../random";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { Hand, Terms } from "./hand";
import { NODE_COST, solveTerms } from "./solver";

/** Enough to refute any state of six terms. A state that needs more stays unknown. */
const MAX_NODES: f64 = 4_000_000;
/** No search of four terms takes more nodes. Each is charged half, so that the work does not depend on the cache. */
const NODES_OF_FOUR: i64 = 700;
const CACHE_BITS: i32 = 18;
const NO_KEY: u64 = 0;

/** Each entry is a key, with the label in its lowest bit. */
const cache = changetype<Table<u64>>(memory.data(8 << CACHE_BITS, 16));

/** A term in 13 bits, or -1 if it does not fit. */
function pack(depth: i32, position: i32): i32 {
  const term = Terms.at(depth, position);
  return <u64>(term.top + 64) < 512 && <u64>(term.bottom - 1) < 15
    ? <i32>(((term.top + 64) << 4) | term.bottom)
    : -1;
}

/** The key holds the terms and the target whole, so two states never share one. */
function findKey(depth: i32): u64 {
  let key = <u64>Hand.target;
  if (key >= 2048) return NO_KEY;
  for (let position = 0; position < 4; position++) {
    const term = pack(depth, position);
    if (term < 0) return NO_KEY;
    key = (key << 13) | <u64>term;
  }
  return key << 1;
}

/** Searches a node, which may overwrite the path below it. */
export function labelNode(depth: i32): Status {
  const budget = <i64>min(param(Param.SampleBudget), MAX_NODES);
  const key = Hand.terms - depth === 4 && budget >= NODES_OF_FOUR ? findKey(depth) : NO_KEY;
  const slot = <i32>(mix(key) >> u64(64 - CACHE_BITS));
  if (key !== NO_KEY) {
    Search.work += (NODES_OF_FOUR / 2) * NODE_COST;
    if (cache.get(slot) >> 1 === key >> 1) return cache.get(slot) & 1 ? Status.Solvable : Status.DeadEnd;
  }
  Search.begin(1, budget);
  solveTerms(depth);
  if (key === NO_KEY) Search.work += (budget - Search.nodesLeft + 1) * NODE_COST;
  else cache.set(slot, key | u64(Search.found > 0));
  return Search.status;
}
