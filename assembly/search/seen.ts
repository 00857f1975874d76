import { Table } from "../table";

const SLOTS: i32 = 1 << 18;
const slots = changetype<Table<u64>>(memory.data(SLOTS * 8, 16));
const usedSlots = changetype<Table<i32>>(memory.data((SLOTS >> 1) * 4, 16));
/** Most problems give few rows, so they use only the start of the table, which stays in the cache. */
const FEW_SLOTS: i32 = 1 << 10;

/** The states of the current problem that are already in a pair. */
@unmanaged
export class Seen {
  static count: i32 = 0;
  static mask: i32 = 0;

  /** Empties the set, for up to `pairs` pairs; fewer if that is more than it can hold. Gives that number. */
  static begin(pairs: i32): i32 {
    while (Seen.count > 0) slots.set(usedSlots.get(--Seen.count), 0);
    Seen.mask = (pairs <= FEW_SLOTS >> 2 ? FEW_SLOTS : SLOTS) - 1;
    return min(pairs, SLOTS >> 2);
  }

  static has(identity: u64): bool {
    return slots.get(Seen.slotOf(identity)) !== 0;
  }

  static add(identity: u64): void {
    const slot = Seen.slotOf(identity);
    slots.set(slot, identity | 1);
    usedSlots.set(Seen.count++, slot);
  }

  private static slotOf(identity: u64): i32 {
    let slot = <i32>(identity >> 32) & Seen.mask;
    while (slots.get(slot) !== 0 && slots.get(slot) !== (identity | 1)) slot = (slot + 1) & Seen.mask;
    return slot;
  }
}
