// A pool is a small set of labelled states, from which pairs are chosen. Its states are dealt to numbered slots in a
// way that follows from the seed alone. A visit uses only the states of its own slots, so visits never share a state,
// whichever pairs their blocks prefer.
import { MAX_NUMBERS } from "../../abi";
import { Random } from "../../random";
import { path } from "../../search/rules";
import { Table } from "../../table";
import { Look } from "./balance";
import { GLANCES, playNode } from "./nodes";

const MOVE_BITS: i32 = 9;

@unmanaged
export class Candidate extends Look {
  /** The moves from the start, the first one lowest. */
  moves: u64 = 0;
  depth: i32 = 0;
  parentSolvable: bool = false;
  /** Set once a dead end is in a pair. */
  used: bool = false;
  /** Links the dead ends of a group that the visit may use. */
  next: Candidate = changetype<Candidate>(0);
  /** Links the solvable states of a group in a ring. */
  peer: Candidate = changetype<Candidate>(0);
  owned: bool = false;

  /** Only states of one group can be paired. */
  @inline get group(): i32 {
    return this.depth * GLANCES + this.glance;
  }

  @inline move(depth: i32): i32 {
    return <i32>(this.moves >> u64(MOVE_BITS * depth)) & ((1 << MOVE_BITS) - 1);
  }

  /** Makes this the current node. */
  play(): void {
    for (let depth = 0; depth < this.depth; depth++) playNode(depth, this.move(depth));
  }
}

export const NO_CANDIDATE = changetype<Candidate>(0);

/** More than the children of every node on a path, and the grandchildren of one with four terms. */
const MAX_CANDIDATES: i32 = 1280;
const GROUPS: i32 = MAX_NUMBERS * GLANCES;
const CANDIDATE_BYTES: i32 = 48;
const CANDIDATES: usize = memory.data(MAX_CANDIDATES * CANDIDATE_BYTES, 16);
const solvables = changetype<Table<Candidate>>(memory.data(MAX_CANDIDATES * 4, 16));
const deadEnds = changetype<Table<Candidate>>(memory.data(MAX_CANDIDATES * 4, 16));
/** By group: the dead ends that no solvable state counts on yet, the next to be dealt one, and those of the visit. */
const spare = changetype<Table<i32>>(memory.data(GROUPS * 4, 16));
const rings = changetype<Table<Candidate>>(memory.data(GROUPS * 4, 16));
const twins = changetype<Table<Candidate>>(memory.data(GROUPS * 4, 16));

@unmanaged
export class Pool {
  static solvableCount: i32 = 0;
  static deadCount: i32 = 0;

  static clear(): void {
    Pool.solvableCount = Pool.deadCount = 0;
    spare.clear(GROUPS);
    rings.clear(GROUPS);
    twins.clear(GROUPS);
  }

  /** Adds the current node. */
  static add(depth: i32, solvable: bool, parentSolvable: bool): void {
    const added = changetype<Candidate>(
      CANDIDATES + <usize>((Pool.solvableCount + Pool.deadCount) * CANDIDATE_BYTES),
    );
    added.take(depth);
    added.moves = 0;
    for (let step = 0; step < depth; step++) added.moves |= u64(path.get(step)) << u64(MOVE_BITS * step);
    added.depth = depth;
    added.parentSolvable = parentSolvable;
    added.used = false;
    if (solvable) solvables.set(Pool.solvableCount++, added);
    else {
      deadEnds.set(Pool.deadCount++, added);
      spare.set(added.group, spare.get(added.group) + 1);
    }
  }

  /**
   * Deals the solvable states that can have a twin to `slots` slots in turn, and the dead ends to the solvable states
   * of their group. It keeps the states of the slots from `first` to `end`.
   */
  static deal(random: Random, slots: i32, first: i32, end: i32): void {
    random.shuffle(changetype<Table<i32>>(solvables), 0, Pool.solvableCount);
    random.shuffle(changetype<Table<i32>>(deadEnds), 0, Pool.deadCount);
    let dealt = 0;
    let kept = 0;
    for (let index = 0; index < Pool.solvableCount; index++) {
      const state = solvables.get(index);
      if (spare.get(state.group) === 0) continue;
      spare.set(state.group, spare.get(state.group) - 1);
      const slot = dealt++ % slots;
      state.owned = slot >= first && slot < end;
      if (state.owned) solvables.set(kept++, state);
      const ring = rings.get(state.group);
      state.peer = ring === NO_CANDIDATE ? state : ring.peer;
      if (ring === NO_CANDIDATE) rings.set(state.group, state);
      else ring.peer = state;
    }
    Pool.solvableCount = kept;
    for (let index = 0; index < Pool.deadCount; index++) {
      const dead = deadEnds.get(index);
      const next = rings.get(dead.group);
      if (next === NO_CANDIDATE) continue;
      // It goes to a state with its own newest value if there is one, since that pair needs no allowance.
      let owner = next.peer;
      while (owner !== next && owner.newest !== dead.newest) owner = owner.peer;
      rings.set(dead.group, owner.peer);
      if (!owner.owned) continue;
      dead.next = twins.get(dead.group);
      twins.set(dead.group, dead);
    }
  }

  @inline static solvable(index: i32): Candidate {
    return solvables.get(index);
  }

  /** The first of the dead ends that look like a state. */
  @inline static firstTwin(state: Candidate): Candidate {
    return twins.get(state.group);
  }
}
