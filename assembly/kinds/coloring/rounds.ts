// Rounds of forced moves. A node is a set of vertices for each colour: the uncoloured ones that may still take it.
// In the place of colour 0 stands the set of all uncoloured vertices.
import { MAX_COLORS, MAX_LOOKAHEAD, MAX_VERTICES } from "../../abi";
import { Table } from "../../table";
import { adjacency, Graph, MAX_WORDS, Narrow, Wide, Width } from "./graph";

const MAX_NODE_BYTES: i32 = (MAX_COLORS + 1) * MAX_WORDS * 8;
const NODES: usize = memory.data((MAX_VERTICES + 1) * MAX_NODE_BYTES, 16);
const ahead = changetype<Table<u64>>(memory.data(MAX_NODE_BYTES, 16));
/** The vertices that have one colour left in a round, and those of them that take the same colour. */
const singles = changetype<Table<u64>>(memory.data(MAX_WORDS * 8, 16));
const forced = changetype<Table<u64>>(memory.data(MAX_WORDS * 8, 16));

const enum Round {
  Made,
  NoMove,
  /** Some vertex had no colour before the round. */
  Stuck,
  Clash,
}

@unmanaged
export class Node {
  @inline static get slots(): i32 {
    return (Graph.colors + 1) * Graph.words;
  }

  @inline static at(depth: i32): Table<u64> {
    return changetype<Table<u64>>(NODES + <usize>((depth * Node.slots) << 3));
  }

  /** The colours that a vertex may take, with bit c - 1 for colour c. */
  @inline static options(node: Table<u64>, vertex: i32): u64 {
    let colors: u64 = 0;
    for (let slot = Graph.colors * Graph.words + (vertex >> 6); slot >= Graph.words; slot -= Graph.words)
      colors = (colors << 1) | ((node.get(slot) >> u64(vertex)) & 1);
    return colors;
  }
}

/** Copies a node with one more vertex coloured. */
export function colorVertex<W>(from: Table<u64>, to: Table<u64>, vertex: i32, color: i32): void {
  const words = Width.words<W>();
  const slots = (Graph.colors + 1) * words;
  for (let word = 0; word < words; word++) {
    const kept = ~(u64(word === vertex >> 6) << u64(vertex));
    for (let slot = word; slot < slots; slot += words) to.set(slot, from.get(slot) & kept);
    to.set(
      color * words + word,
      from.get(color * words + word) & kept & ~adjacency.get(vertex * words + word),
    );
  }
}

export function loadNode(colors: Table<u8>, node: Table<u64>): void {
  for (let slot = 0; slot < Node.slots; slot++)
    node.set(slot, u64.MAX_VALUE >> u64(max(0, (slot % Graph.words) * 64 + 64 - Graph.vertices)));
  for (let vertex = 0; vertex < Graph.vertices; vertex++) {
    if (colors.get(vertex) !== 0) colorVertex<Wide>(node, node, vertex, colors.get(vertex));
  }
}

/** Fills `singles` and gives their number, or -1 when some vertex has no colour left. */
export function countSingles<W>(node: Table<u64>): i32 {
  const words = Width.words<W>();
  const slots = (Graph.colors + 1) * words;
  let count = 0;
  for (let word = 0; word < words; word++) {
    let some: u64 = 0;
    let several: u64 = 0;
    for (let slot = words + word; slot < slots; slot += words) {
      several |= some & node.get(slot);
      some |= node.get(slot);
    }
    if (some !== node.get(word)) return -1;
    singles.set(word, some & ~several);
    count += <i32>popcnt(some & ~several);
  }
  return count;
}

/** Gives every vertex that has one colour left that colour, and leaves the result in `ahead`. */
function playRound(node: Table<u64>): Round {
  const count = Graph.words === 1 ? inline.always(countSingles<Narrow>(node)) : countSingles<Wide>(node);
  if (count <= 0) return count < 0 ? Round.Stuck : Round.NoMove;
  return (Graph.words === 1 ? colorSinglesInOneWord(node) : colorSingles(node)) ? Round.Made : Round.Clash;
}

/** Most graphs fit one word. A colour seldom has over two singles, so taking two at a time saves mispredicting. */
function colorSinglesInOneWord(node: Table<u64>): bool {
  const single = singles.get(0);
  let clashes: u64 = 0;
  ahead.set(0, node.get(0) & ~single);
  for (let color = Graph.colors; color >= 1; color--) {
    const vertices = node.get(color);
    let rest = vertices & single;
    let neighbors: u64 = 0;
    do {
      neighbors |= adjacency.get(<i32>ctz(rest)) & (0 - u64(rest !== 0));
      rest &= rest - 1;
      neighbors |= adjacency.get(<i32>ctz(rest)) & (0 - u64(rest !== 0));
      rest &= rest - 1;
    } while (rest !== 0);
    clashes |= neighbors & vertices & single;
    ahead.set(color, vertices & ~(single | neighbors));
  }
  return clashes === 0;
}

/** False when two neighbours get the same colour. */
function colorSingles(node: Table<u64>): bool {
  const words = Graph.words;
  const slots = Node.slots;
  let clashes: u64 = 0;
  for (let first = 0; first < slots; first += words) {
    for (let word = 0; word < words; word++) {
      forced.set(word, first === 0 ? 0 : node.get(first + word) & singles.get(word));
      ahead.set(first + word, node.get(first + word) & ~singles.get(word));
    }
    for (let home = 0; home < words; home++) {
      for (let rest = forced.get(home); rest !== 0; rest &= rest - 1) {
        for (let word = 0; word < words; word++) {
          const neighbors = Graph.neighbors(home * 64 + <i32>ctz(rest), word);
          clashes |= neighbors & forced.get(word);
          ahead.set(first + word, ahead.get(first + word) & ~neighbors);
        }
      }
    }
  }
  return clashes === 0;
}

export function countRounds(start: Table<u64>): i32 {
  let rounds = 0;
  let round = playRound(start);
  for (; round === Round.Made; round = playRound(ahead)) rounds++;
  return round === Round.NoMove ? rounds + MAX_LOOKAHEAD : rounds + i32(round === Round.Clash);
}

/** Gives the node after up to so many rounds. It lasts until the next call. */
export function playRounds(start: Table<u64>, rounds: i32): Table<u64> {
  let node = start;
  for (let left = rounds; left > 0 && playRound(node) === Round.Made; left--) node = ahead;
  return node;
}
