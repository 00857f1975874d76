import { KindId } from "../../dist/kernel/abi.js";
import { Kernel } from "../../dist/kernel/kernel.js";
import { DEFAULT_BUDGET } from "../../dist/limits.js";
import { timeEach } from "../harness/timer.js";
import { lazy, type Suite } from "../harness/workload.js";
import { fineReasonStates, type GraphStates, graphText, statesIsomorph } from "../inputs/coloring.js";
import { Random } from "../inputs/random.js";
import { minisat } from "../peers/sat.js";
import { expectEqual, expectStatuses } from "../validate/expect.js";

const COPIES = 100;
/** MiniSat takes the first few copies, since encoding them takes far longer than solving. */
const MINISAT_COPIES = 6;

const bareKernel = lazy(() => new Kernel());

function isomorphs(copies: number, round: number): GraphStates[] {
  const random = new Random("states", round);
  return Array.from({ length: copies }).flatMap(() =>
    fineReasonStates().map((group) => statesIsomorph(group, random)),
  );
}

/** Each call labels the states of one graph, which is read off the clock. */
async function kernelSpeed(round: number): Promise<number> {
  const kernel = bareKernel();
  const groups = isomorphs(COPIES, round);
  const seconds = timeEach(groups.length, {
    before(call) {
      const { graph, states } = groups[call];
      expectEqual(kernel.load(KindId.Coloring, graphText(graph)), true, "loading a graph");
      kernel.stage(Uint8Array.from(states.flat()));
      return states;
    },
    work: (states) => kernel.checkStaged(states.length, states[0].length, DEFAULT_BUDGET),
    after: (statuses, call) => expectStatuses(statuses, groups[call].solvable),
  });
  return groups.flatMap(({ solvable }) => solvable).length / seconds;
}

async function minisatSpeed(round: number, withLoading: boolean): Promise<number> {
  const groups = isomorphs(MINISAT_COPIES, round);
  const labels = groups.flatMap(({ solvable }) => solvable);
  const { statuses, loading, searching } = minisat(
    groups.flatMap(({ graph, states }) => states.map((state) => ({ graph, state }))),
  );
  expectStatuses(statuses, labels);
  return labels.length / (searching + (withLoading ? loading : 0));
}

export const coloringSuite: Suite = {
  name: "coloring",
  level: "kernel",
  workloads: [
    {
      name: "colouring kernel, FineReason states",
      unit: "states/s",
      finestep: kernelSpeed,
      peer: { name: "MiniSat's search", measure: (round) => minisatSpeed(round, false) },
    },
    {
      name: "colouring kernel, the same states",
      unit: "states/s",
      finestep: kernelSpeed,
      peer: { name: "MiniSat with its unit propagation", measure: (round) => minisatSpeed(round, true) },
    },
  ],
};
