/** `tree` on a runner. A tree that outlasts its task is cut in pieces, which any thread may take. */

import type { Chunk, Source } from "../../io/batch.js";
import { type Batch, ownedBytes } from "../../io/batch.js";
import { countsOf, hasEnded, piecesOf, Tally, type Walk } from "../../kernel/walk.js";
import { type SearchSettings, searchSettings } from "../../options/settings.js";
import type { Step } from "../../pool/ordered.js";
import type { KeepOptions, TreeOptions } from "../../types.js";
import type { Call } from "../operation.js";
import type { Remote } from "../run.js";
import { type Run, supervise } from "../run.js";
import { type OpenTree, treeResult } from "./count.js";
import type { NodesResult } from "./nodes.js";
import type * as Worker from "./worker.js";

type Counted = Batch & { nodes: number };

/** Makes a step's batch. It is called in the order of the steps, since a tally needs the pieces in order. */
type Settle = () => Counted;

const tasksOf = (run: Run): Remote<typeof Worker> => run.tasks<typeof Worker>("tree");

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
        after(written ? piece : await tasksOf(run).countPiece({ root, walk: piece, budget })),
    );
    return Promise.resolve({ result: () => settle(walk, pieces), rest });
  }

  return () => after(paused);
}

async function* countTrees(run: Run, source: Source, settings: SearchSettings): AsyncGenerator<Counted> {
  const stepFor =
    (chunk: Chunk): Step<Settle> =>
    async () => {
      const counted = await tasksOf(run).countChunk({ chunk, settings });
      const open = counted.open ? [shareOut(run, counted.open, settings.budget)] : [];
      return { result: () => counted, rest: [...open, ...counted.rest.map(stepFor)] };
    };
  for await (const settle of run.overChunks(source(settings, run.readers), stepFor)) yield settle();
}

/** A node's number depends on all before it, so one tree's nodes are written by one thread at a time. */
async function* streamNodes(run: Run, source: Source, settings: SearchSettings): AsyncGenerator<Counted> {
  const { budget } = settings;
  const stepOf =
    (task: () => Promise<NodesResult>): Step<NodesResult> =>
    async () => {
      const result = await task();
      const { open } = result;
      const onward = open ? [stepOf(() => tasksOf(run).nodesPiece({ ...open, budget }))] : [];
      return { result, rest: [...onward, ...result.rest.map(stepFor)] };
    };
  const stepFor = (chunk: Chunk): Step<NodesResult> =>
    stepOf(() => tasksOf(run).nodesChunk({ chunk, settings }));
  for await (const batch of run.overChunks(source(settings, run.readers), stepFor)) {
    if (batch.cut)
      run.warn(`a tree has more nodes than the budget of ${budget}, so only its first are given`);
    yield batch;
  }
}

export function start(call: Call<TreeOptions & KeepOptions>): AsyncGenerator<Batch> {
  const settings = searchSettings(call.options, Infinity);
  return supervise(call, (run) => (settings.nodes ? streamNodes : countTrees)(run, call.source, settings));
}
