/** A record, checked: its puzzle, the states that it names, and their labels from the kernel. */

import { badRow, quote } from "../errors.js";
import { Status } from "../kernel/abi.js";
import { threadKernel } from "../kernel/kernel.js";
import type { Fields, Kind, Puzzle, Search, ShownStates } from "../kinds/kind.js";
import { requireSearch } from "../kinds/registry.js";
import { isFields, listOf, textOf } from "../kinds/values.js";
import type { SearchSettings } from "../options/settings.js";
import { TASKS } from "../options/table.js";
import type { Task } from "../types.js";
import { solvableOf, stateLoader } from "./load.js";
import { optionalText, type PuzzleRecord } from "./record.js";

let last: { search: Search; problem: string; colors: number | undefined; puzzle: Puzzle } | undefined;

/** The rollouts of one question stand together, so its problem is read once for them all. */
function readPuzzle(search: Search, problem: string, { colors }: SearchSettings): Puzzle {
  if (last?.problem === problem && last.search === search && last.colors === colors) last.puzzle.renew?.();
  else last = { search, problem, colors, puzzle: search.parse(problem, { colors }) };
  return last.puzzle;
}

/** What one search of a state has found. */
export interface Solved {
  solvable: boolean | null;
  solution?: unknown;
  /** Whether the solution is known to be the only one. */
  isOnly?: boolean;
}

export class Position {
  readonly kind: Kind;
  readonly search: Search;
  readonly wording: Search["wording"];
  readonly fields: Fields;
  readonly puzzle: Puzzle;
  private shown: ShownStates<unknown> | undefined;
  /** The budget is the row's, so all its searches share it. */
  private nodesLeft: number;
  private load: ReturnType<typeof stateLoader> | undefined;

  constructor(
    private readonly record: PuzzleRecord,
    private readonly settings: SearchSettings,
  ) {
    this.kind = record.kind;
    this.search = requireSearch(record.kind);
    this.wording = this.search.wording;
    this.fields = record.fields;
    this.puzzle = readPuzzle(this.search, record.problem, settings);
    this.nodesLeft = settings.budget;
  }

  get hasState(): boolean {
    return this.record.state !== undefined;
  }

  /** The row's state, or the start. */
  get state(): unknown {
    return this.states.state ?? this.puzzle.start;
  }

  /** The row's own task. */
  get task(): Task | undefined {
    const { task } = this.fields;
    if (task === undefined || task === null || TASKS.includes(task as Task))
      return (task ?? undefined) as Task | undefined;
    throw badRow("task", `expected one of ${TASKS.join(", ")}, not ${quote(task)}`);
  }

  /** The task to ask where no option names one. */
  get usualTask(): Task {
    return this.task ?? (this.hasState ? "check" : "solve");
  }

  get states(): ShownStates<unknown> {
    this.shown ??= this.readStates();
    return this.shown;
  }

  private readStates(): ShownStates<unknown> {
    const { fields, puzzle } = this;
    const [state, parent, grandparent, deadChild] = ["state", "parent", "grandparent", "dead_child"].map(
      (field) => {
        const text = optionalText(fields, field);
        return text === undefined ? undefined : puzzle.parseState(text, field);
      },
    );
    const path =
      fields.path === undefined || fields.path === null
        ? [grandparent, parent].filter((earlier) => parent !== undefined && earlier !== undefined)
        : listOf(fields.path, "path").map((earlier) => puzzle.parseState(textOf(earlier, "path"), "path"));
    return { state, parent: parent ?? path.at(-1), grandparent: grandparent ?? path.at(-2), deadChild, path };
  }

  /** The moves that `step` has taken back in this game, each as the states that it joined. */
  get undone(): { from: unknown; to: unknown }[] {
    const read = (text: unknown): unknown => this.puzzle.parseState(textOf(text, "undone"), "undone");
    return listOf(this.fields.undone ?? [], "undone").map((move) => {
      if (!isFields(move)) throw badRow("undone", `expected objects with from and to, not ${quote(move)}`);
      return { from: read(move.from), to: read(move.to) };
    });
  }

  /** Refuses a problem whose labels cannot be computed. */
  requireSearchable(): void {
    const { unsearchable } = this.puzzle;
    if (unsearchable) throw badRow("problem", unsearchable);
  }

  /** Gives the next reply to the same row a budget of its own. */
  renewBudget(): void {
    this.nodesLeft = this.settings.budget;
  }

  /** `null` when the budget has run out, or the problem is too large to search. */
  isSolvable(state: unknown): boolean | null {
    if (this.puzzle.fault(state)) return false;
    return this.puzzle.isSolved(state) || solvableOf(this.label(state).status);
  }

  /** A solution that continues a state, if one is found. */
  solve(state: unknown): unknown {
    if (this.puzzle.fault(state)) return undefined;
    const { status, witness } = this.label(state);
    return status === Status.Solvable ? this.puzzle.parseState(witness(), "solution") : undefined;
  }

  /** A state's label and a solution. With `counts`, the search goes on to look for a second one. */
  examine(state: unknown, counts = false): Solved {
    const { puzzle } = this;
    if (puzzle.fault(state)) return { solvable: false };
    if (puzzle.isSolved(state)) return { solvable: true, solution: state };
    if (puzzle.remaining(state) === 0) return { solvable: false };
    const { status, witness } = this.label(state, counts ? 2 : 1);
    if (status !== Status.Solvable) return { solvable: solvableOf(status) };
    const isOnly = counts && threadKernel().solutionCount === 1;
    return { solvable: true, solution: puzzle.parseState(witness(), "solution"), isOnly };
  }

  private label(state: unknown, wanted = 1): { status: Status; witness: () => string } {
    if (this.nodesLeft < 0 || this.puzzle.unsearchable) return { status: Status.Budget, witness: String };
    this.load ??= stateLoader(this.search, this.puzzle);
    const kernel = this.load(state);
    const status = kernel.search(this.nodesLeft, wanted);
    this.nodesLeft = kernel.nodesLeft;
    return { status, witness: () => kernel.witness() };
  }
}
