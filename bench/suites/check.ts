import type { CheckResult, Origin } from "../../dist/index.js";
import { type Command, commandSpeed } from "../harness/command.js";
import type { Suite, Workload } from "../harness/workload.js";
import { writeLines } from "../inputs/files.js";
import { randomHands } from "../inputs/game24.js";
import { boardText, FINEREASON_STATES, isomorphs, SEVENTEEN_CLUE, type SudokuSet } from "../inputs/sudoku.js";
import { qqwingSpeed } from "../peers/qqwing.js";
import { expectEqual } from "../validate/expect.js";
import { handLabels } from "../validate/game24.js";

const ROWS = 1_000_000;

type CheckCommand = Command<CheckResult & Origin>;

function checkCommand(solvable: boolean[], line: (index: number) => string): CheckCommand {
  return {
    args: ["check", writeLines(solvable.length, line)],
    rows: solvable.length,
    validate(row, index) {
      expectEqual(row.line, index + 1, "line");
      expectEqual(row.solvable, solvable[index], `solvable, on line ${row.line}`);
    },
  };
}

function checkBoards(set: SudokuSet, count: number, toLine = (board: string): string => board): CheckCommand {
  const { cells, solvable } = isomorphs(set, count, 0);
  return checkCommand(solvable, (index) => toLine(boardText(cells, index)));
}

function checkHands(): CheckCommand {
  const hands = randomHands(ROWS, 4, 0);
  return checkCommand(handLabels(hands), (index) =>
    JSON.stringify({ kind: "game24", problem: hands[index] }),
  );
}

export function checkSeventeenClue(rows = ROWS): CheckCommand {
  return checkBoards(SEVENTEEN_CLUE, rows);
}

function shortRows(inputName: string, prepare: () => CheckCommand): Workload {
  return {
    name: `check, ${inputName}`,
    unit: "rows/s",
    finestep: commandSpeed(prepare),
    target: { of: "figure", atLeast: 1_000_000 },
  };
}

export const checkSuite: Suite = {
  name: "check",
  level: "process",
  workloads: [
    shortRows("Sudoku states as bare lines", () => checkBoards(FINEREASON_STATES, ROWS)),
    shortRows("Sudoku states as JSON", () =>
      checkBoards(FINEREASON_STATES, ROWS, (problem) => JSON.stringify({ kind: "sudoku", problem })),
    ),
    shortRows("four-card hands as JSON", checkHands),
    {
      name: "check, a million 17-clue, one thread",
      unit: "rows/s",
      finestep: commandSpeed(checkSeventeenClue, 1),
      peer: { name: "qqwing", measure: () => qqwingSpeed(isomorphs(SEVENTEEN_CLUE, 5_000, 0), "process") },
      target: { of: "ratio", atLeast: 25 },
    },
  ],
};
