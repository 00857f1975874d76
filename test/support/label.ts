import type { LabelOptions } from "../../dist/index.js";
import { collect, usePool } from "./pool.js";

/** The rows of one run of `label`, and what it warned of. */
export async function label(options: LabelOptions) {
  const warnings: string[] = [];
  const rows = await collect(
    usePool().label({ seed: "label", ...options, onWarning: (text) => warnings.push(text) }),
  );
  return { rows, warnings };
}
