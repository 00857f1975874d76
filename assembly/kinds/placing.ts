/**
 * The methods of `Rules` that are the same for all kinds whose moves put values in empty places.
 * No kind may override one, since an unmanaged class has no virtual calls.
 */
@unmanaged
export class PlacingRules {
  /** The text of such a kind is unlike any other, so `readProblem` alone decides. */
  @inline claims(): bool {
    return true;
  }

  /** Only legal moves are played, so every full state is a solution. */
  @inline solved(_depth: i32): bool {
    return true;
  }
}
