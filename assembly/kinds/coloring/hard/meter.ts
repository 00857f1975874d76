/** One node of the budget pays for this many steps of the searches in this folder. */
export const STEPS_PER_NODE: i64 = 400;

/** Counts work in steps: fixed prices of about a nanosecond each, so that no clock decides a result. */
@unmanaged
export class Meter {
  static spent: i64 = 0;
  /** Where the search under way has to stop. */
  static limit: i64 = 0;

  @inline static charge(steps: i32): void {
    Meter.spent += steps;
  }

  @inline static get exhausted(): bool {
    return Meter.spent >= Meter.limit;
  }
}
