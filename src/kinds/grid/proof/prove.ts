/**
 * Proves a grid's label. The shared search sees only moves and clashes. The rows that clues strike on the way are
 * pencil marks, and one becomes a step just before the first step that rests on it.
 */

import type { ProofStep } from "../../../types.js";
import type { Proof, ProofGoal } from "../../kind.js";
import { firstPlace } from "../../places.js";
import { type Deducer, prove } from "../../proof.js";
import type { Grid } from "../puzzle.js";
import type { Table } from "../table.js";
import { type Exclusion, type Fact, Notes, type Placing } from "./notes.js";
import { causesOf, explain, type Reason, restate } from "./reasons.js";
import { writeExclusions, writeFact } from "./sentences.js";
import { OutOfWork, Ways } from "./ways.js";

type Step = Exclude<Fact, Exclusion>;

interface Level {
  notes: Notes;
  /** The exclusions that have been written since the level's move. */
  written: Set<Exclusion>;
}

class GridDeducer implements Deducer<Step> {
  readonly solvedText = "The table is full, and every clue is true.";
  /** The exclusions that go before each step. */
  readonly leads = new Map<ProofStep, ProofStep[]>();
  private readonly ways: Ways;
  /** The state, and then a level for each move that stands. */
  private readonly levels: Level[];
  private readonly reasons = new Map<Fact, Reason>();
  private readonly offset: number;

  constructor(puzzle: Grid, table: Table) {
    this.ways = new Ways(puzzle);
    this.levels = [{ notes: Notes.of(this.ways, table), written: new Set() }];
    this.offset = firstPlace(table.cells);
  }

  clashes(): Step[] {
    const clash = this.top.notes.strikeUntilSingle();
    return clash ? [clash] : [];
  }

  forced(): Step[] {
    const singles = this.top.notes.singles();
    return singles.map((_, index) => singles[(index + this.offset) % singles.length]);
  }

  options(): Step[] {
    return this.top.notes.guesses();
  }

  take(step: Placing): boolean {
    const notes = this.top.notes.after(step);
    if (notes) this.levels.push({ notes, written: new Set() });
    return notes !== undefined;
  }

  undo(): void {
    this.levels.pop();
  }

  needs(step: Step): Step[] {
    const found = new Set(causesOf(this.reason(step)));
    for (const fact of found)
      if (fact.type === "excluded") for (const cause of causesOf(this.reason(fact))) found.add(cause);
    this.ways.spend(found.size);
    return [...found].filter((fact) => fact.type !== "excluded");
  }

  write(step: Step): ProofStep {
    const reasons = this.unwritten(step);
    const exclusions = [...reasons.keys()].filter((fact) => fact.type === "excluded");
    const lead: ProofStep[] = [];
    const add = (fact: Fact): void => {
      if (fact.type !== "excluded" || !reasons.has(fact) || this.top.written.has(fact)) return;
      const { at, clue, value } = fact;
      const group = exclusions.filter(
        (other) => other.at === at && other.clue === clue && other.value === value,
      );
      const grounds = group.map((one) => reasons.get(one) as Reason);
      for (const one of group) this.top.written.add(one);
      grounds.flatMap(causesOf).forEach(add);
      lead.push(writeExclusions(this.ways, group, grounds));
    };
    const reason = reasons.get(step) as Reason;
    causesOf(reason).forEach(add);
    const written = writeFact(this.ways, step, reason);
    this.leads.set(written, lead);
    return written;
  }

  writeGuess(options: readonly Step[], index: number): ProofStep {
    return this.write(options[index]);
  }

  private get top(): Level {
    return this.levels[this.levels.length - 1];
  }

  private reason(fact: Fact): Reason {
    const reason = this.reasons.get(fact) ?? explain(this.ways, fact);
    this.reasons.set(fact, reason);
    return reason;
  }

  /** Gives the reasons for a step, and for the exclusions behind it that the reader has not seen. */
  private unwritten(step: Step): Map<Fact, Reason> {
    const reasons = new Map<Fact, Reason>();
    const visit = (fact: Fact): void => {
      const reason = restate(this.ways, fact, this.reason(fact), this.top.notes.rows);
      reasons.set(fact, reason);
      for (const cause of causesOf(reason)) {
        if (cause.type !== "excluded" || reasons.has(cause)) continue;
        if (!this.levels.some(({ written }) => written.has(cause))) visit(cause);
      }
    };
    visit(step);
    return reasons;
  }
}

export function proveGrid(puzzle: Grid, table: Table, maxChars: number, goal?: ProofGoal): Proof | undefined {
  const deducer = new GridDeducer(puzzle, table);
  try {
    const proof = prove(deducer, maxChars, goal)?.flatMap((step) => [
      ...(deducer.leads.get(step) ?? []),
      step,
    ]);
    return proof && proof.reduce((sum, { text }) => sum + text.length, 0) <= maxChars ? proof : undefined;
  } catch (error) {
    if (error instanceof OutOfWork) return undefined;
    throw error;
  }
}
