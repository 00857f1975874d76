import { MAX_HORIZON, NO_MOVE, Status } from "../../abi";
import { Random } from "../../random";
import { samplePairs } from "../../sampler/sample";
import { path } from "../../search/rules";
import { Search } from "../../search/search";
import { Table } from "../../table";
import { PlacingRules } from "../placing";
import { BULK_COLORS, BULK_LEVELS, countSubtree, countTwoVertices } from "./count";
import { best, generate, nodeCost, space } from "./generator";
import {
  fingerprint,
  Graph,
  Narrow,
  readColors,
  readGraph,
  root,
  Wide,
  writeColors,
  writeGraph,
} from "./graph";
import { countRounds, loadNode, Node } from "./rounds";
import {
  advance,
  beginSampling,
  countFeatures,
  followGuide,
  guide,
  hashClasses,
  hasKempeChange,
  listOpenMoves,
  setGuide,
  spoil,
} from "./sampling";
import { solveStaged, stageColors, witness, working } from "./solver";
import {
  allColors,
  banned,
  colorNode,
  edges,
  freeColors,
  height,
  offered,
  packedColors,
  pending,
  prepareTree,
  stride,
} from "./tree";

const EFFORT_BUDGET: i64 = 20_000;

let generated = false;

/** A move is its turn times 64, plus its colour less one. */
@unmanaged
export class Coloring extends PlacingRules {
  @inline name(): string {
    return "coloring";
  }

  readProblem(end: usize): bool {
    generated = false;
    return readGraph(end);
  }

  readState(_end: usize): bool {
    return readColors();
  }

  readCells(at: usize, width: i32): void {
    root.copyFrom(changetype<Table<u8>>(at), width);
  }

  writeProblem(): void {
    writeGraph();
  }

  writeState(depth: i32): void {
    colorNode(depth);
    writeColors(working);
  }

  writeWitness(): void {
    writeColors(generated ? best : witness);
  }

  prepare(): bool {
    colorNode(0);
    return stageColors(Graph.vertices);
  }

  search(depth: i32): void {
    if (depth === 0 && generated) {
      Search.found = 1;
      return;
    }
    if (depth > 0) {
      colorNode(depth);
      stageColors(Graph.vertices);
    }
    solveStaged();
  }

  nodeCost(): i32 {
    return nodeCost();
  }

  prepareTree(): i32 {
    return prepareTree();
  }

  @inline open(depth: i32): void {
    pending.set(depth, freeColors(depth, depth));
  }

  @inline next(depth: i32): i32 {
    const colors = pending.get(depth);
    if (colors === 0) return NO_MOVE;
    pending.set(depth, colors & (colors - 1));
    return (depth << 6) | <i32>ctz(colors);
  }

  @inline play(depth: i32, move: i32): void {
    path.set(depth, move);
    const color = u64(1) << u64(move & 63);
    offered.set(depth + 1, (offered.get(depth) | (color << 1)) & allColors);
    const colors = i64x2.splat(color);
    const from = changetype<usize>(banned) + <usize>((depth * stride) << 3);
    const to = from + <usize>(stride << 3);
    const neighbors = changetype<usize>(edges) + <usize>(((move >> 6) * stride) << 3);
    // From the last turn down, so that each vector is loaded just as it was stored.
    for (let at = (height - 2) << 3; at >= depth << 3; at -= 16) {
      v128.store(to + at, v128.or(v128.load(from + at), v128.and(colors, v128.load(neighbors + at))));
    }
  }

  @inline countBelow(depth: i32): bool {
    const left = height - depth;
    if (left > BULK_LEVELS || offered.get(depth) !== allColors) return false;
    if (left > 2) return Graph.colors <= BULK_COLORS && countSubtree(packedColors(depth), left);
    if (left < 2) return false;
    const tied = edges.get(depth * stride + depth + 1);
    inline.always(countTwoVertices(freeColors(depth, depth), freeColors(depth, depth + 1), tied));
    return true;
  }

  lookahead(depth: i32): i32 {
    if (depth === 0) loadNode(root, Node.at(0));
    return countRounds(Node.at(depth));
  }

  /** The tree can play h more moves exactly when the first h uncoloured vertices can be coloured, so bisect on h. */
  horizon(depth: i32): i32 {
    let reached = 0;
    let tooFar = min(MAX_HORIZON + 1, height - depth);
    const budget = Search.nodesLeft;
    while (tooFar - reached > 1) {
      const middle = (reached + tooFar) >> 1;
      colorNode(depth);
      let end = 0;
      for (let left = middle; left > 0; end++) left -= i32(working.get(end) === 0);
      stageColors(end);
      Search.begin(1, budget);
      solveStaged();
      Search.work += (budget - Search.nodesLeft) * nodeCost();
      if (Search.status === Status.Budget) return -1;
      if (Search.status === Status.Solvable) reached = middle;
      else tooFar = middle;
    }
    return reached;
  }

  addPairs(skip: i32, take: i32): i32 {
    return samplePairs<Coloring>(this, skip, take);
  }

  keepSolution(depth: i32): void {
    if (depth === 0) beginSampling();
    setGuide(depth === 0 && generated ? best : witness);
  }

  @inline advance(depth: i32, move: i32): void {
    advance(depth, move);
  }

  followGuide(depth: i32, random: Random): bool {
    followGuide(depth, random);
    return true;
  }

  @inline agrees(_depth: i32, move: i32): bool {
    return <i32>guide.get(move >> 6) === (move & 63);
  }

  @inline hasManySolutions(): bool {
    return true;
  }

  @inline isNearGuide(depth: i32, move: i32): bool {
    return Graph.words === 1 && hasKempeChange(depth, move);
  }

  listOpenMoves(depth: i32, rounds: i32): i32 {
    return listOpenMoves(depth, rounds);
  }

  features(depth: i32): v128 {
    return Graph.words === 1 ? countFeatures<Narrow>(depth) : countFeatures<Wide>(depth);
  }

  identity(depth: i32): u64 {
    return hashClasses(depth);
  }

  spoil(depth: i32, move: i32, random: Random): i32 {
    return spoil(depth, move, random);
  }

  @inline roundCost(): i32 {
    return 20 + 3 * Node.slots;
  }

  space(): f64 {
    return space();
  }

  generate(rank: i32, random: Random): bool {
    generated = true;
    return generate(rank, random);
  }

  /** The nodes that the defined tree takes to its first solution. Past a cap, the solver's own nodes tell graphs apart. */
  effort(): f64 {
    Search.begin(1, EFFORT_BUDGET);
    solveStaged();
    const solverNodes = EFFORT_BUDGET - Search.nodesLeft;
    this.prepareTree();
    let nodes: i64 = 1;
    let depth = 0;
    this.open(0);
    while (depth >= 0 && nodes < EFFORT_BUDGET) {
      const move = this.next(depth);
      if (move === NO_MOVE) {
        depth--;
        continue;
      }
      this.play(depth++, move);
      nodes++;
      if (depth === height) break;
      this.open(depth);
    }
    return <f64>(nodes < EFFORT_BUDGET ? nodes : nodes + solverNodes);
  }

  fingerprint(): u64 {
    return fingerprint();
  }
}
