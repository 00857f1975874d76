import { join } from "node:path";
import type { Origin, Verdict } from "../../dist/index.js";
import { commandSpeed } from "../harness/command.js";
import { BUILD } from "../harness/paths.js";
import { capture } from "../harness/process.js";
import { timed } from "../harness/timer.js";
import { lazy, type Suite, type Workload } from "../harness/workload.js";
import { sharedLines, writeLines } from "../inputs/files.js";
import { expectEqual } from "../validate/expect.js";

const FLOOR = join(BUILD, "peers", "parse-rows.js");

/** Real outputs, repeated until start-up does not count. finestep keeps nothing from one row to the next. */
function rollouts(name: string, file: string, rows: number, mostTimesFloor: number): Workload {
  const input = lazy(() => {
    const lines = sharedLines(`rollouts/${file}.jsonl`);
    const expected = lines.map((line): boolean | null => JSON.parse(line).expected);
    return { path: writeLines(rows, (index) => lines[index % lines.length]), expected };
  });

  async function floorSpeed(): Promise<number> {
    const { path } = input();
    const { result, seconds } = await timed(() => capture(process.execPath, [FLOOR, path], []));
    expectEqual(Number(result[0]), rows, "rows parsed");
    return rows / seconds;
  }

  return {
    name: `verify, ${name}`,
    unit: "rows/s",
    finestep: commandSpeed<Verdict & Origin>(() => {
      const { path, expected } = input();
      return {
        args: ["verify", path],
        rows,
        validate({ line, correct }, index) {
          expectEqual(line, index + 1, "line");
          const known = expected[index % expected.length];
          if (known !== null) expectEqual(correct, known, `correct, on line ${line}`);
        },
      };
    }),
    peer: { name: "JSON.parse alone", measure: floorSpeed },
    target: { of: "ratio", atLeast: 1 / mostTimesFloor },
    mostRounds: 3,
  };
}

export const verifySuite: Suite = {
  name: "verify",
  level: "process",
  workloads: [
    rollouts("short rollouts", "tree_of_thoughts", 3_000_000, 2),
    rollouts("long rollouts", "reasoning_gym", 600_000, 1),
  ],
};
