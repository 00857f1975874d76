/** `tree --svg`: gathers the nodes of one tree and draws them. */

import { FinestepError, UsageError } from "../errors.js";
import { type Batch, ownedBytes } from "../io/batch.js";
import type { Call } from "../operations/operation.js";
import { start } from "../operations/tree/main.js";
import { TreeBuilder } from "../report/tree/shape.js";
import { treeSvg } from "../report/tree/svg.js";
import type { Answer, Progress, SearchOptions, TreeNode } from "../types.js";

/** Far more than a picture can show, and few enough that any tree is drawn promptly. */
const DRAWING_BUDGET = 200_000;

export async function* drawTree(call: Call<SearchOptions>): AsyncGenerator<Batch> {
  const { options, hooks } = call;
  const budget = options.budget ?? DRAWING_BUDGET;
  const builder = new TreeBuilder();
  const decoder = new TextDecoder();
  let last: Answer<TreeNode> | undefined;
  const onProgress = ({ nodes }: Progress): void => hooks.onProgress?.({ rows: 1, errors: 0, nodes });
  const nodes = start({
    ...call,
    options: { ...options, budget, nodes: true },
    hooks: { ...hooks, onProgress },
  });
  for await (const batch of nodes) {
    const lines = decoder.decode(batch.bytes).split("\n").slice(0, -1);
    for (const line of lines) {
      if (last?.error !== undefined || last?.parent_node === null) {
        throw new UsageError("--svg draws one problem, and the input holds several");
      }
      last = JSON.parse(line) as Answer<TreeNode>;
      if (last.error === undefined) builder.add(last);
    }
  }
  if (!last) throw new UsageError("--svg draws one problem, and the input holds none");
  if (last.error !== undefined) throw new FinestepError("bad_row", `line ${last.line}: ${last.error}`);
  yield { bytes: ownedBytes(treeSvg(builder.finish(budget))), rows: 1, errors: 0 };
}
