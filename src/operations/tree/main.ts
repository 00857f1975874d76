/** `tree` on a runner. A tree that outlasts its task is cut in pieces, which any thread may take. */

import type { Chunk, Source } from "../../io/batch.js";
import { type Batch, ownedBytes } from "../../io/batch.js";
import { countsOf, hasEnded, piecesOf, Tally, type Walk } from "../../kernel/walk.js";
import { type SearchSettings, searchSettings } from "../../options/settings.js";
import type { Step } from "../../pool/ordered.js";
import type { KeepOptions, TreeOptions } from "../../types.js";
import type { Call } from "../operation.js";
import { type Run, supervise } from "../run.js";
import type { NodesResult } from "./nodes.js";
import { type OpenTree, treeResult } from "./worker.js";

type Counted = Batch & { nodes: number };

/** Gives the batch of a step once all earlier steps have given theirs, which a tally depends on. */
type Settle = () => Counted;

const NO_ROWS = { bytes: new Uint8Array(), rows: 0, errors: 0 };

/** The steps that finish one paused tree. The last of them to settle writes its row. */
function shareOut(run: Run, { root, walk: paused }: OpenTree, budget: number): Step<Settle> {
  const tally = new Tally();
  let written = false;

  function settle(walk: Walk, pieces: Walk[]): Counted {
    if (written) return { ...NO_ROWS, nodes: 0 };
    tally.add(walk, pieces);
    const { nodes } = countsOf(walk);
    written = tally.isWhole || tally.nodes > budget;
    if (!written) return { ...NO_ROWS, nodes };
    const members = JSON.stringify(treeResult(tally, budget)).slice(1, -1);
    return { bytes: ownedBytes(`${root.head},${members}${root.tail}\n`), rows: 1, errors: 0, nodes };
  }

  function after(walk: Walk): ReturnType<Step<Settle>> {
    const pieces = written || hasEnded(walk) ? [] : piecesOf(walk);
    const rest = pieces.map(
      (piece) => async () =>
        after(written ? piece : await run.task("countPiece", { root, walk: piece, budget })),
    );
    return Promise.resolve({ result: () => settle(walk, pieces), rest });
  }

  return () => after(paused);
}

async function* countTrees(run: Run, source: Source, settings: SearchSettings): AsyncGenerator<Counted> {
  const stepFor =
    (chunk: Chunk): Step<Settle> =>
    async () => {
      const counted = await run.task("countChunk", { chunk, settings });
      const open = counted.open ? [shareOut(run, counted.open, settings.budget)] : [];
      return { result: () => counted, rest: [...open, ...counted.rest.map(stepFor)] };
    };
  for await (const settle of run.overChunks(source(settings), stepFor)) yield settle();
}

/** A node's number depends on all before it, so one tree's nodes are written by one thread at a time. */
async function* streamNodes(run: Run, source: Source, settings: SearchSettings): AsyncGenerator<Counted> {
  const { budget } = settings;
  const stepOf =
    (task: () => Promise<NodesResult>): Step<NodesResult> =>
    async () => {
      const result = await task();
      const { open } = result;
      const onward = open ? [stepOf(() => run.task("nodesPiece", { ...open, budget }))] : [];
      return { result, rest: [...onward, ...result.rest.map(stepFor)] };
    };
  const stepFor = (chunk: Chunk): Step<NodesResult> =>
    stepOf(() => run.task("nodesChunk", { chunk, settings }));
  for await (const batch of run.overChunks(source(settings), stepFor)) {
    if (batch.cut)
      run.warn(`a tree has more nodes than the budget of ${budget}, so only its first are given`);
    yield batch;
  }
}

export function treeRows(call: Call<TreeOptions & KeepOptions>): AsyncGenerator<Batch> {
  const settings = searchSettings(call.options, Infinity);
  return supervise(call, (run) => (settings.nodes ? streamNodes : countTrees)(run, call.source, settings));
}
