import { Table } from "../../../table";
import { MAX_WORDS } from "../graph";

export const SET_BYTES: i32 = MAX_WORDS * 8;
export const NO_VERTEX: i32 = -1;

/** A set of vertices, one bit each, in a fixed region of `SET_BYTES`. */
@unmanaged
export class VertexSet {
  /** The words in use. */
  static words: i32 = 0;

  @inline static at(region: usize, index: i32): VertexSet {
    return changetype<VertexSet>(region + <usize>(index * SET_BYTES));
  }

  @inline get bits(): Table<u64> {
    return changetype<Table<u64>>(this);
  }

  @inline has(vertex: i32): bool {
    return ((this.bits.get(vertex >> 6) >> <u64>vertex) & 1) !== 0;
  }

  @inline add(vertex: i32): void {
    this.bits.set(vertex >> 6, this.bits.get(vertex >> 6) | (u64(1) << u64(vertex)));
  }

  @inline remove(vertex: i32): void {
    this.bits.set(vertex >> 6, this.bits.get(vertex >> 6) & ~(u64(1) << u64(vertex)));
  }

  clear(): void {
    this.bits.clear(MAX_WORDS);
  }

  /** Becomes the vertices that are in both sets, and gives their number. */
  setCommon(first: VertexSet, second: VertexSet): i32 {
    let count = 0;
    for (let word = 0; word < VertexSet.words; word++) {
      const common = first.bits.get(word) & second.bits.get(word);
      this.bits.set(word, common);
      count += <i32>popcnt(common);
    }
    return count;
  }

  /** The lowest member above `vertex`, or `NO_VERTEX`. */
  after(vertex: i32): i32 {
    let above = u64.MAX_VALUE << u64(vertex + 1);
    for (let word = (vertex + 1) >> 6; word < VertexSet.words; word++, above = u64.MAX_VALUE) {
      const members = this.bits.get(word) & above;
      if (members !== 0) return word * 64 + <i32>ctz(members);
    }
    return NO_VERTEX;
  }

  @inline first(): i32 {
    return this.after(NO_VERTEX);
  }
}
