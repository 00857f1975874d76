/** A curriculum has no more lengths than this, where a kind leaves the choice open. */
const MAX_LENGTHS = 12;

/** Whole numbers spread evenly from `shortest` to `longest`, or only `longest` if that is less. */
export function spread(shortest: number, longest: number): number[] {
  const steps = Math.min(MAX_LENGTHS - 1, longest - shortest);
  if (steps <= 0) return [longest];
  return Array.from(
    { length: steps + 1 },
    (_, step) => shortest + Math.round((step * (longest - shortest)) / steps),
  );
}
