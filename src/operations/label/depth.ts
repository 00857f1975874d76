/** The default depth of dead ends. It follows the difficulty, but falls back where no dead end is that deep. */
import { MAX_LOOKAHEAD } from "../../kernel/abi.js";
import { kindNamed } from "../../kinds/registry.js";
import type { KindName } from "../../types.js";
import type { Sampling } from "../generate/options.js";
import type { Run } from "../run.js";

function describe(minLookahead: number): string {
  return minLookahead === MAX_LOOKAHEAD ? "need a guess" : `have a lookahead of ${minLookahead} or more`;
}

/** Gives the deepest of the defaults up to this difficulty for which `hasPairs` holds, and warns if that is not the usual one. */
export async function settleLookahead(
  run: Run,
  sampling: Sampling,
  kind: KindName,
  difficulty: number,
  hasPairs: (minLookahead: number) => Promise<boolean>,
): Promise<number> {
  const { minLookaheads } = kindNamed(kind).sizing;
  if (sampling.lookaheads || !minLookaheads) return 0;
  const wanted = minLookaheads[difficulty - 1];
  let level = difficulty - 1;
  while (level > 0 && !(await hasPairs(minLookaheads[level]))) level--;
  const taken = minLookaheads[level];
  if (taken < wanted) {
    const instead = taken === 0 ? "any dead end will do" : `those here ${describe(taken)}`;
    run.warn(
      `${kind}: too few dead ends ${describe(wanted)}, as difficulty ${difficulty} asks, so ${instead}`,
    );
  }
  return taken;
}
