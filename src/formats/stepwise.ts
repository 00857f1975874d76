/** Traces for `prm`. Their labels come from the code that verifies traces, not from how they were made. */

import { distance } from "fastest-levenshtein";
import type { PlayedMove } from "../kinds/kind.js";
import type { Pick } from "../kinds/series.js";
import { scalarText } from "../kinds/values.js";
import { labelOf, Play } from "../rows/play.js";
import type { Position } from "../rows/position.js";
import { pickerOf, shuffled } from "./choices.js";
import { knownLabel, outOfBudget, wayBack } from "./route.js";

type Move = PlayedMove<unknown>;

const UNDO = "undo";
/**
 * Of so many traces, one has only good steps, and one goes wrong early and never notices, so the two cancel out.
 * The others wander. Good undos cannot outnumber bad moves, so a trace that is balanced by itself must also undo
 * good moves, and makes little headway.
 */
const STYLES = 8;
/** A wanderer's chances in percent: of a good step where the puzzle is solvable, and of an undo in a dead end. */
const GOOD_MOVE = 57;
const GOOD_UNDO = 41;
/** The share of its bad steps from a solvable state that are needless undos. */
const NEEDLESS_UNDO = 78;
/** Where no move is wrong, as in a graph with few coloured vertices, so many of the bad steps are kept, or undos would all be bad. */
const BAD_WITHOUT_WRONG = 40;
/** So many of those are undos, and the rest illegal moves. */
const UNDO_WITHOUT_WRONG = 20;
/** The share of wanderers that end on an illegal move. Nothing can follow one, since `verify` stops labelling there. */
const BLUNDER = 20;
const MAX_WANDERING = 24;
/** A step is chosen among so many of a state's moves, and a wrong one is looked for among fewer, since each takes a search. */
const MOVES_LISTED = 100;
const WRONG_TRIES = 16;

/** Moves of one shape differ only in their digits. */
function shapeOf({ move }: Move): string {
  return move.replace(/\d/g, "0");
}

class Walk {
  readonly steps: string[] = [];
  /** The states that stand, the latest last, of which the first `alive` are solvable. */
  private readonly states: unknown[];
  private alive: number;
  private readonly left: unknown[];
  /** The latest good move, which bad ones are chosen to look like. */
  private model = "";

  constructor(
    private readonly position: Position,
    private readonly pick: Pick,
  ) {
    this.states = [...position.states.path, position.state];
    this.left = wayBack(position).deadEnds;
    this.alive = this.states.length - this.left.length;
  }

  get state(): unknown {
    return this.states[this.states.length - 1];
  }

  get isDead(): boolean {
    return this.states.length > this.alive;
  }

  get isSolved(): boolean {
    return !this.isDead && this.position.puzzle.isSolved(this.state);
  }

  /** Gives false at the earliest state. */
  undo(): boolean {
    if (this.states.length === 1) return false;
    this.states.pop();
    this.alive = Math.min(this.alive, this.states.length);
    this.steps.push(UNDO);
    return true;
  }

  goodStep(): void {
    if (this.isDead) this.undo();
    else {
      this.play(this.rightMove(this.moves()));
      this.alive++;
    }
  }

  /** Ends the trace with a move that breaks a rule, if there is one. */
  blunder(): boolean {
    const { puzzle, wording } = this.position;
    const move = puzzle.fault(this.state) ? undefined : wording.blunder(puzzle, this.state, this.pick);
    if (move !== undefined) this.steps.push(move);
    return move !== undefined;
  }

  /** A legal move into a dead end, or within one, that looks as much like a good move as any does. */
  wrongMove(): Move | undefined {
    const { position, isDead } = this;
    if (position.puzzle.fault(this.state)) return undefined;
    const moves = this.moves();
    if (!isDead) this.rightMove(moves);
    return shuffled(moves, this.pick)
      .map((move) => ({ move, gap: distance(shapeOf(move), this.model) }))
      .sort((a, b) => a.gap - b.gap)
      .slice(0, WRONG_TRIES)
      .find(({ move }) => isDead || !knownLabel(position, move.state))?.move;
  }

  play({ move, state }: Move): void {
    this.states.push(state);
    this.steps.push(move);
  }

  /** Good and bad moves come from this one list, so neither has places of its own. */
  private moves(): Move[] {
    const { puzzle } = this.position;
    const moves: Move[] = [];
    for (const move of puzzle.moves(this.state)) {
      if (this.left.some((deadEnd) => puzzle.distance(deadEnd, move.state) === 0)) continue;
      if (moves.push(move) === MOVES_LISTED) break;
    }
    return shuffled(moves, this.pick);
  }

  /** The tree's children include a right move even where the listed ones do not. */
  private rightMove(moves: readonly Move[]): Move {
    const isRight = ({ state }: Move): boolean => knownLabel(this.position, state);
    const move = (moves.find(isRight) ?? this.position.puzzle.children(this.state).find(isRight)) as Move;
    this.model = shapeOf(move);
    return move;
  }
}

/** Draws each step's label first, and then looks for a step that has it. */
function wander(walk: Walk, length: number, pick: Pick): void {
  const chance = (percent: number): boolean => pick(100) < percent;
  while (walk.steps.length < length && !walk.isSolved) {
    if (chance(walk.isDead ? GOOD_UNDO : GOOD_MOVE)) {
      walk.goodStep();
      continue;
    }
    const wrong = walk.wrongMove();
    if (walk.isDead) {
      if (!wrong && walk.steps.length > 0) return;
      if (wrong) walk.play(wrong);
      else walk.undo();
    } else if (wrong) {
      if (!(chance(NEEDLESS_UNDO) && walk.undo())) walk.play(wrong);
    } else if (!chance(BAD_WITHOUT_WRONG)) walk.goodStep();
    else if (chance(UNDO_WITHOUT_WRONG)) walk.undo();
    else if (walk.blunder()) return;
  }
  if (!walk.isSolved && chance(BLUNDER)) walk.blunder();
}

function stray(walk: Walk): void {
  while (!walk.isSolved) {
    const wrong = walk.wrongMove();
    if (wrong) walk.play(wrong);
    else if (walk.isDead && walk.steps.length > 0) return;
    else walk.goodStep();
  }
}

function traceOf(position: Position, pick: Pick): string[] {
  const walk = new Walk(position, pick);
  const style = pick(STYLES);
  if (style === 0) while (!walk.isSolved) walk.goodStep();
  else if (style === 1) stray(walk);
  else
    wander(walk, 2 + pick(Math.min(2 * position.puzzle.remaining(position.state) + 2, MAX_WANDERING)), pick);
  return walk.steps;
}

export function labelledSteps(position: Position): { completions: string[]; labels: boolean[] } {
  position.requireSearchable();
  const { puzzle, state, fields } = position;
  const completions = traceOf(position, pickerOf([puzzle.text, puzzle.format(state), scalarText(fields.id)]));
  position.renewBudget();
  const play = new Play(position);
  const labels = completions.map((step) => {
    const outcome = play.take(step);
    const label = outcome && labelOf(outcome);
    if (typeof label !== "boolean") throw outOfBudget();
    return label;
  });
  return { completions, labels };
}
