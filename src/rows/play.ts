/** A game under way. `step`, `trace` verdicts and the labels of `prm` rows all come from here. */
import { readStep } from "../replies/steps.js";
import type { Reason } from "../types.js";
import type { Position } from "./position.js";

export interface Outcome {
  legal: boolean;
  reason: Reason;
  solvable: boolean | null;
  justified?: boolean | null;
}

/** A move is good when it is legal and leaves the puzzle solvable, and an undo when it was needed. */
export function labelOf({ legal, justified, solvable }: Outcome): boolean | null {
  return legal && (justified === undefined ? solvable : justified);
}

/** A state with its label, once that has been asked for. */
interface Visit {
  state: unknown;
  solvable?: boolean | null;
}

export class Play {
  private readonly visits: Visit[];
  /** Turned off where labels would mean nothing, which spares their searches. */
  labelling = true;

  constructor(private readonly position: Position) {
    this.visits = [...position.states.path, position.state].map((state) => ({ state }));
  }

  get state(): unknown {
    return this.current.state;
  }

  get path(): unknown[] {
    return this.visits.slice(0, -1).map(({ state }) => state);
  }

  get solved(): boolean {
    const { puzzle } = this.position;
    return !puzzle.fault(this.state) && puzzle.isSolved(this.state);
  }

  get solvable(): boolean | null {
    const { current } = this;
    if (!this.labelling) return null;
    if (current.solvable === undefined) current.solvable = this.position.isSolvable(current.state);
    return current.solvable;
  }

  private get current(): Visit {
    return this.visits[this.visits.length - 1];
  }

  /** How many steps a line holds, with 2 for any more than one. */
  stepsIn(line: string): number {
    const step = readStep(line, this.position.search, this.position.puzzle, this.state);
    if (step === undefined) return 0;
    return step !== "undo" && step.fault === "multiple_moves" ? 2 : 1;
  }

  /** Whether a line only repeats a move of the solution that stands, as a summary or a check of it does. */
  repeats(line: string): boolean {
    const { search, puzzle } = this.position;
    return [puzzle.start, ...this.path].some((earlier) => {
      const step = readStep(line, search, puzzle, earlier);
      return (
        step !== "undo" && step?.state !== undefined && puzzle.distance(step.state, this.state) !== undefined
      );
    });
  }

  /** Plays a line, and gives nothing unless it is one step. An illegal step changes nothing. */
  take(line: string): Outcome | undefined {
    const { search, puzzle } = this.position;
    const step = readStep(line, search, puzzle, this.state);
    if (step === undefined) return undefined;
    if (step === "undo") return this.undo();
    if (step.fault === "multiple_moves") return undefined;
    const fault = step.fault ?? puzzle.fault(step.state);
    if (fault) return { legal: false, reason: fault, solvable: null };
    // No move leads out of a dead end.
    this.visits.push({ state: step.state, solvable: this.current.solvable === false ? false : undefined });
    return { legal: true, reason: "ok", solvable: this.solvable };
  }

  private undo(): Outcome {
    if (this.visits.length === 1)
      return { legal: false, reason: "invalid_move", solvable: null, justified: false };
    const left = this.solvable;
    this.visits.pop();
    return { legal: true, reason: "ok", solvable: this.solvable, justified: left === null ? null : !left };
  }
}
