import type { Lookahead } from "../../kernel/kernel.js";
import { isGiven } from "../../kinds/values.js";
import { hashState, loadCanonical } from "../../rows/load.js";
import type { Position } from "../../rows/position.js";
import { parseLabel } from "./answers.js";

export type StateFinding = "wrong_labels" | "solvable_dead_children" | "unsolvable_parents" | "undecided";

/** A state's true label, and what shows of it without a search. */
export interface Glance {
  solvable: boolean;
  hash: number;
  cues: Record<string, number>;
  /** For a dead end. */
  lookahead?: Lookahead;
}

export function namesOf<Name extends string>(found: Partial<Record<Name, unknown>>): Name[] {
  return (Object.keys(found) as Name[]).filter((name) => found[name]);
}

function measureLookahead({ search, puzzle }: Position, deadEnd: unknown): Lookahead {
  return loadCanonical(search, puzzle.text, puzzle.format(deadEnd)).lookahead();
}

/** For a state that breaks no rule. Forced moves never clash in a solvable one. */
function cuesOf({ search, puzzle }: Position, state: unknown, lookahead?: Lookahead): Record<string, number> {
  const rounds = lookahead && !lookahead.needsGuess ? lookahead.rounds : Infinity;
  return {
    ...search.audit.cues(puzzle, state),
    clash_at_once: Number(rounds === 0),
    clash_in_one_round: Number(rounds <= 1),
  };
}

function childCues(position: Position, isDead: boolean): Record<string, number> {
  const { deadChild } = position.states;
  if (!isDead || position.puzzle.fault(deadChild)) return {};
  const cues = cuesOf(position, deadChild, measureLookahead(position, deadChild));
  return Object.fromEntries(Object.entries(cues).map(([name, value]) => [`dead_child_${name}`, value]));
}

function differs(claimed: boolean | undefined, truth: boolean | null | undefined): boolean {
  return typeof truth === "boolean" && claimed === !truth;
}

export function auditStates(position: Position): { findings: StateFinding[]; glance?: Glance } {
  const { puzzle, fields, states, state } = position;
  const claim = parseLabel(fields.solvable, "solvable");
  const labels = [claim === undefined ? states.state : state, states.deadChild, states.parent].map((one) =>
    one === undefined ? undefined : position.isSolvable(one),
  );
  const [solvable, child, parent] = labels;
  const isBroken = puzzle.fault(state) !== undefined;
  const lookahead = solvable === false && !isBroken ? measureLookahead(position, state) : undefined;
  const findings = namesOf<StateFinding>({
    wrong_labels:
      differs(claim, solvable) ||
      differs(parseLabel(fields.parent_solvable, "parent_solvable"), parent) ||
      differs(parseLabel(fields.needs_guess, "needs_guess"), lookahead?.needsGuess) ||
      (lookahead && typeof fields.lookahead === "number" && fields.lookahead !== lookahead.rounds) ||
      // A verdict's `reason` is about the reply.
      (claim === false &&
        fields.reason === (isBroken ? "dead_end" : "rule_broken") &&
        !isGiven(fields.well_formed)),
    solvable_dead_children: child === true,
    unsolvable_parents: parent === false,
    undecided: labels.includes(null),
  });
  if (!position.hasState || typeof solvable !== "boolean") return { findings };
  const cues = {
    depth: puzzle.distance(puzzle.start, state) ?? -1,
    rule_broken: Number(isBroken),
    ...(!isBroken && { ...cuesOf(position, state, lookahead), ...childCues(position, child === false) }),
  };
  return { findings, glance: { solvable, hash: hashState(position), cues, lookahead } };
}
