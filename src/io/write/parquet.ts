/** A Parquet file. Its rows wait in a draft as JSON Lines until a worker can see all their types. */
import { closeSync, openSync, writeFileSync } from "node:fs";
import type { Verdict } from "../../types.js";
import { watchSchemas } from "../parquet/schemas-read.js";
import { draftBeside } from "./drafts.js";
import type { FileOutput } from "./file.js";
import type { Containers } from "./open.js";
import type { Output } from "./output.js";
import type { Recipe } from "./parts.js";

const ANSWER = { line: 1, id: "", error: "" };
const VERDICT: Required<Verdict> = {
  sample: 0,
  kind: "chain",
  task: "solve",
  correct: true,
  reward: 1,
  withheld: "unmarked",
  reason: "ok",
  answer: "",
  well_formed: true,
  solvable: true,
  keeps_solvable: true,
  progress: 0.5,
  steps: [{ text: "", legal: true, solvable: true, justified: true }],
  first_illegal: 1,
  first_dead_end: 1,
  first_wrong: 1,
  chain_steps: [{ mode: "deduction", correct: true, follows: true }],
};

/** The columns that only some rows have. Readers want the same ones in every part. */
function modelOf({ command, options }: Recipe): Record<string, unknown> {
  if (command === "verify") return { ...ANSWER, ...VERDICT };
  return command === "generate" || (command === "label" && options.from === undefined) ? {} : ANSWER;
}

export function asParquet(
  file: FileOutput,
  path: string,
  { runner, keep = [] }: Containers,
  partOf?: Recipe,
): Output {
  const schemas = watchSchemas();
  const draft = draftBeside(path);
  const rows = openSync(draft.path, "wx+", 0o600);
  return {
    write: async (bytes) => writeFileSync(rows, bytes),
    async finish() {
      // With paths, a worker could make a draft again after a signal has removed it.
      const task = {
        from: rows,
        to: file.fd,
        model: partOf ? modelOf(partOf) : {},
        schemas: schemas(),
        keep,
      };
      await runner.run("writeParquet", task, new AbortController().signal);
      closeSync(rows);
      draft.discard();
      await file.finish();
    },
  };
}
