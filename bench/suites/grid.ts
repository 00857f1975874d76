import { KindId } from "../../dist/kernel/abi.js";
import { Kernel } from "../../dist/kernel/kernel.js";
import { DEFAULT_BUDGET } from "../../dist/limits.js";
import { timeEach } from "../harness/timer.js";
import { lazy, type Peer, type Suite } from "../harness/workload.js";
import { fineReasonGrids, type GridStates, gridCells, gridIsomorph, gridText } from "../inputs/grid.js";
import { Random } from "../inputs/random.js";
import { gridsInZ3, type Z3Encoding } from "../peers/python.js";
import { expectEqual, expectStatuses } from "../validate/expect.js";

const COPIES = 100;
/** Z3 takes the first few copies, since encoding them takes far longer than solving. */
const Z3_COPIES = 2;

const bareKernel = lazy(() => new Kernel());

async function isomorphs(copies: number, round: number): Promise<GridStates[]> {
  const random = new Random("grids", round);
  const groups = await fineReasonGrids();
  return Array.from({ length: copies }).flatMap(() => groups.map((group) => gridIsomorph(group, random)));
}

/** Each call labels the states of one grid, which is read off the clock. */
async function kernelSpeed(round: number): Promise<number> {
  const kernel = bareKernel();
  const groups = await isomorphs(COPIES, round);
  const seconds = timeEach(groups.length, {
    before(call) {
      expectEqual(kernel.load(KindId.Grid, gridText(groups[call].grid)), true, "loading a grid");
      kernel.stage(gridCells(groups[call]));
      return groups[call].states;
    },
    work: (states) => kernel.checkStaged(states.length, states[0].length, DEFAULT_BUDGET),
    after: (statuses, call) => expectStatuses(statuses, groups[call].solvable),
  });
  return groups.flatMap(({ solvable }) => solvable).length / seconds;
}

function z3(encoding: Z3Encoding): Peer {
  return {
    name: `Z3, ${encoding}`,
    async measure(round) {
      const groups = await isomorphs(Z3_COPIES, round);
      const labels = groups.flatMap(({ solvable }) => solvable);
      const { statuses, seconds } = gridsInZ3(groups, encoding);
      expectStatuses(statuses, labels);
      return labels.length / seconds;
    },
  };
}

const shared = { name: "grid kernel, FineReason states", unit: "states/s", finestep: kernelSpeed };

export const gridSuite: Suite = {
  name: "grid",
  level: "kernel",
  workloads: [
    { ...shared, peer: z3("integers"), target: { of: "ratio", atLeast: 200 } },
    { ...shared, peer: z3("Booleans") },
  ],
};
