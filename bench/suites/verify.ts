import type { Origin, Verdict } from "../../dist/index.js";
import { type Command, commandSpeed } from "../harness/command.js";
import { lazy, type Suite, type Workload } from "../harness/workload.js";
import { sharedLines, writeLines } from "../inputs/files.js";
import { floor } from "../peers/floor.js";
import { expectEqual } from "../validate/expect.js";

interface Rollouts {
  rows: number;
  path: () => string;
  command: () => Command<Verdict & Origin>;
}

/** Real outputs, repeated until start-up does not count. finestep remembers only the row above, so repeats gain nothing. */
function rollouts(file: string, rows: number): Rollouts {
  const lines = lazy(() => sharedLines(`rollouts/${file}.jsonl`));
  const path = lazy(() => writeLines(rows, (index) => lines()[index % lines().length]));
  function command(): Command<Verdict & Origin> {
    const expected = lines().map((line): boolean | null => JSON.parse(line).expected);
    return {
      args: ["verify", path()],
      rows,
      validate({ line, correct }, index) {
        expectEqual(line, index + 1, "line");
        const known = expected[index % expected.length];
        if (known !== null) expectEqual(correct, known, `correct, on line ${line}`);
      },
    };
  }
  return { rows, path, command };
}

export const SHORT_ROLLOUTS = rollouts("tree_of_thoughts", 1_000_000);
const LONG_ROLLOUTS = rollouts("reasoning_gym", 250_000);

function workload(name: string, { rows, path, command }: Rollouts, mostFloors: number): Workload {
  return {
    name: `verify, ${name}`,
    unit: "rows/s",
    finestep: commandSpeed(command),
    peer: floor(path, rows),
    target: { of: "time", atMost: mostFloors },
  };
}

export const verifySuite: Suite = {
  name: "verify",
  level: "process",
  workloads: [workload("short rollouts", SHORT_ROLLOUTS, 2), workload("long rollouts", LONG_ROLLOUTS, 1)],
};
