import type { Claim } from "../../types.js";

/** What the claims of one reply show. Their offsets are still UTF-16 units. */
export interface Tracked {
  claims: Claim[];
  /** As if the answer were wrong. */
  blame: number | null;
  solvedAt: number | null;
  backtracks: number;
  repeats: number;
  isReadToEnd: boolean;
}
