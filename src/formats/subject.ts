/** What a prompt is about, as canonical text. It comes from a checked position, or from a row that the kernel made. */

import type { Presentation, Search } from "../kinds/kind.js";
import type { Position } from "../rows/position.js";
import type { KindName } from "../types.js";
import { trueDeadChild } from "./rows.js";

/** The states that a row may name, by their columns. */
export type StateName = "state" | "parent" | "grandparent" | "dead_child";

export interface Subject {
  readonly kind: KindName;
  readonly wording: Search["wording"];
  readonly problem: string;
  /** Whether its states are known to lie one move apart, and to have a next state. */
  readonly isTrusted: boolean;
  /** Gives nothing for a state that the row lacks, and for a dead child that is none. */
  text(name: StateName): string | undefined;
  /** A row without a state has the start in its place. */
  isSolvable(name: "start" | Exclude<StateName, "dead_child">): boolean | null;
  readonly position: Position;
}

export function subjectOf(position: Position): Subject {
  const { kind, wording, puzzle } = position;
  return {
    kind: kind.name,
    wording,
    problem: puzzle.text,
    isTrusted: false,
    text(name) {
      const state = name === "dead_child" ? trueDeadChild(position) : position.states[name];
      return state === undefined ? undefined : puzzle.format(state);
    },
    isSolvable: (name) =>
      position.isSolvable((name === "start" ? undefined : position.states[name]) ?? puzzle.start),
    position,
  };
}

let last: (Presentation & { problem: string; wording: unknown; shownStart: string }) | undefined;

/** The rows of one problem are written together, so it is put into words once for them all. */
export function present({
  wording,
  problem,
}: Pick<Subject, "wording" | "problem">): Presentation & { shownStart: string } {
  if (last?.problem !== problem || last.wording !== wording) {
    const { rules, start, show } = wording.present(problem);
    last = { problem, wording, rules, start, show, shownStart: show(start) };
  }
  return last;
}

/** A state in the form that prompts ask for. */
export function showState({ wording, puzzle }: Position, state: unknown): string {
  return present({ wording, problem: puzzle.text }).show(puzzle.format(state));
}
