import { CLI } from "../harness/paths.js";
import { capture } from "../harness/process.js";
import { timeEach } from "../harness/timer.js";
import type { Contender, Suite } from "../harness/workload.js";
import { expectEqual } from "../validate/expect.js";
import { game24 } from "../validate/game24.js";

const STARTS = 10;
const HAND = "3 3 8 8";

function milliseconds(args: string[], validate: (output: string) => void): Contender {
  return async () => {
    const seconds = timeEach(STARTS, {
      before: () => args,
      work: () => capture(process.execPath, args, []),
      after: ([output]) => validate(output),
    });
    return (1000 * seconds) / STARTS;
  };
}

function solveTime(...options: string[]): Contender {
  return milliseconds([CLI, "solve", "game24", ...HAND.split(" "), ...options], (row) =>
    expectEqual(game24.isSolution(HAND, JSON.parse(row).solution), true, `${row} solves ${HAND}`),
  );
}

const peer = { name: "node -e 0", measure: milliseconds(["-e", "0"], () => undefined) };

export const startSuite: Suite = {
  name: "start",
  level: "process",
  workloads: [
    {
      name: `solve game24 ${HAND}`,
      unit: "ms",
      finestep: solveTime(),
      peer,
      target: { of: "ratio", atMost: 2.5 },
    },
    { name: `solve game24 ${HAND} on a pool`, unit: "ms", finestep: solveTime("--threads", "2"), peer },
  ],
};
