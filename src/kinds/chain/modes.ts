/** The modes of reasoning, with their families of steps. */

import type { ChainMode } from "../../types.js";
import { ABDUCTION } from "./families/abduction.js";
import { DEDUCTION, fold } from "./families/deduction.js";
import { INDUCTION } from "./families/induction.js";
import { TRANSDUCTION } from "./families/transduction.js";
import type { Family } from "./family.js";
import { MODES } from "./sizes.js";

export interface NamedFamily {
  name: string;
  mode: ChainMode;
  make: Family;
}

const BY_MODE: Record<ChainMode, Record<string, Family>> = {
  deduction: DEDUCTION,
  induction: INDUCTION,
  abduction: ABDUCTION,
  transduction: TRANSDUCTION,
};

/** In the order of `MODES`. */
export const FAMILIES: readonly NamedFamily[][] = MODES.map((mode) =>
  Object.entries(BY_MODE[mode]).map(([name, make]) => ({ name, mode, make })),
);

export const LAST_FAMILY: NamedFamily = { name: "fold", mode: "deduction", make: fold };
