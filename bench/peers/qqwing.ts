import { capture, requireProgram } from "../harness/process.js";
import { timed } from "../harness/timer.js";
import { boardText, type SudokuBatch } from "../inputs/sudoku.js";
import { expectEqual } from "../validate/expect.js";
import { sudoku } from "../validate/sudoku.js";

const TIMER_LINE = /^Time: (\S+) milliseconds/;
const ANSWER_LINE = /^(\d{81}$|Puzzle )/;

/**
 * Puzzles a second. As a `"solver"` qqwing is timed by its own clock, which leaves out start-up and
 * printing; as a `"process"`, from start to exit.
 */
export async function qqwingSpeed(batch: SudokuBatch, as: "solver" | "process"): Promise<number> {
  const program = requireProgram("qqwing", "apt install qqwing");
  const puzzles = batch.solvable.map((_, index) => boardText(batch.cells, index));
  const options = ["--solve", "--one-line", ...(as === "solver" ? ["--timer"] : [])];
  const { result: lines, seconds } = await timed(() => capture(program, options, puzzles));

  const answers = lines.filter((line) => ANSWER_LINE.test(line));
  expectEqual(answers.length, puzzles.length, "qqwing's answers");
  puzzles.forEach((puzzle, index) => {
    expectEqual(sudoku.isSolution(puzzle, answers[index]), batch.solvable[index], `qqwing on ${puzzle}`);
  });

  if (as === "process") return puzzles.length / seconds;
  const milliseconds = lines.reduce((sum, line) => sum + Number(TIMER_LINE.exec(line)?.[1] ?? 0), 0);
  return puzzles.length / (milliseconds / 1000);
}
