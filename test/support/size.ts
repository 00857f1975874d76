import { inject } from "vitest";

/** The first figure under `npm test`, and the second under `npm run test:slow`, which runs conformance/ again. */
export function sized(quick: number, full: number): number {
  return inject("fullSize") ? full : quick;
}
