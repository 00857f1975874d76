/** A Parquet file. Its rows wait in a draft as JSON Lines until a worker can see all their types. */
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import type { Runner } from "../pool/runner.js";
import type { Verdict } from "../types.js";
import type { Output } from "./output.js";
import { discard, draftBeside } from "./output-file.js";
import type { Recipe } from "./output-parts.js";

const ANSWER = { line: 1, id: "", error: "" };
const VERDICT: Required<Verdict> = {
  sample: 0,
  kind: "chain",
  task: "solve",
  correct: true,
  reward: 1,
  reason: "ok",
  answer: "",
  well_formed: true,
  solvable: true,
  keeps_solvable: true,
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

export async function asParquet(
  file: Output,
  path: string,
  runner: Runner,
  partOf?: Recipe,
): Promise<Output> {
  const [from, to] = [draftBeside(path), draftBeside(path)];
  const rows = await open(from, "wx");
  return {
    write: (bytes) => rows.writeFile(bytes),
    async finish() {
      await rows.close();
      await runner.run(
        "writeParquet",
        { from, to, model: partOf ? modelOf(partOf) : {} },
        new AbortController().signal,
      );
      discard(from);
      for await (const bytes of createReadStream(to, { highWaterMark: 1 << 20 })) await file.write(bytes);
      discard(to);
      await file.finish();
    },
  };
}
