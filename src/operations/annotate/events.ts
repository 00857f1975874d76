/** A reply as the tracker takes it: the kind's statements, and the places where the words take some back. */

import type { Statement } from "../../kinds/claims.js";
import type { Span } from "../../kinds/kind.js";
import { NOT_MADE } from "../../kinds/phrases.js";
import { LIMITS } from "../../limits.js";
import { afterReasoning } from "../../replies/reasoning.js";
import { readStep } from "../../replies/steps.js";
import type { Position } from "../../rows/position.js";

/** Takes back all that was claimed from the offset `since` on. Its own words claim nothing. */
export interface Retreat extends Span {
  type: "retreat";
  since: number;
  /** The state from which the text goes on, where that is not the one it had started from. */
  from?: unknown;
  /** Set where the writer does not change their mind, as when a final answer plays its trace from the start again. */
  isUncounted?: boolean;
}

const UNDO_LINE = /^[^\p{L}\n]{0,16}(?:(?:step|move)[^\p{L}\n]{1,12})?undo\b/imu;
const RESTART =
  /\b(?:let(?:'s|’s| us| me)|I(?:'ll|’ll| will)|(?:I|we) (?:need to|have to|must)) (?:just )?(?:restart|(?:start|begin) (?:all )?(?:over|again|afresh|fresh|from scratch))\b/gi;

/** This part of it is much quicker to look for. */
const MAY_RESTART = /restart|(?:start|begin) (?:all )?(?:over|again|afresh|fresh|from scratch)/i;

export function hasUndo(text: string): boolean {
  return /undo/i.test(text) && UNDO_LINE.test(text);
}

/** Plays the lines that are moves as `verify` does, to find the line that each `undo` takes back. */
function undosIn(text: string, position: Position, path: readonly unknown[]): Retreat[] {
  const { search, puzzle } = position;
  const retreats: Retreat[] = [];
  const given = (): { state: unknown; since?: number }[] => path.map((state) => ({ state }));
  let visits = given();
  const answer = afterReasoning(text, false) ?? "";
  let answerAt = hasUndo(answer) && answer.length < text.length ? text.length - answer.length : Infinity;
  let lines = 0;
  for (const { 0: line, index: start } of text.matchAll(/.+/g)) {
    const end = start + line.length;
    if (end > answerAt) {
      retreats.push({
        type: "retreat",
        start: answerAt,
        end: answerAt,
        since: 0,
        from: path.at(-1),
        isUncounted: true,
      });
      [visits, answerAt] = [given(), Infinity];
    }
    if (lines > 2 * LIMITS.claims) break;
    if (line.startsWith(NOT_MADE))
      retreats.push({ type: "retreat", start, end, since: start, isUncounted: true });
    const { state, since } = visits[visits.length - 1];
    const step = readStep(line, search, puzzle, state);
    if (step === undefined) continue;
    lines++;
    if (step !== "undo") {
      visits.push({ state: step.fault || puzzle.fault(step.state) ? state : step.state, since: start });
    } else if (visits.length > 1) {
      visits.pop();
      const from = since === undefined ? visits[visits.length - 1].state : undefined;
      retreats.push({ type: "retreat", start, end, since: since ?? 0, from });
    } else retreats.push({ type: "retreat", start, end, since: start });
  }
  return retreats;
}

function retreatsIn(text: string, position: Position, path: readonly unknown[]): Retreat[] {
  const retreats = hasUndo(text) ? undosIn(text, position, path) : [];
  for (const { index } of MAY_RESTART.test(text) ? text.matchAll(RESTART) : [])
    retreats.push({ type: "retreat", start: index, end: index, since: 0 });
  return retreats.sort((first, second) => first.start - second.start);
}

/** `path` ends in the state that the reply starts from. */
export function eventsIn(
  text: string,
  position: Position,
  path: readonly unknown[],
): Iterable<Statement | Retreat> {
  const retreats = retreatsIn(text, position, path);
  return retreats.length === 0
    ? position.search.claims.read(text, position.puzzle, path.at(-1))
    : withRetreats(text, position, path.at(-1), retreats);
}

function* withRetreats(
  text: string,
  position: Position,
  start: unknown,
  retreats: Retreat[],
): Iterable<Statement | Retreat> {
  const { claims: claiming } = position.search;
  let [next, offset, state] = [0, 0, start];
  // A reader knows one start, so each stretch that has a start of its own is read apart.
  for (const border of [...retreats.filter(({ from }) => from !== undefined), undefined]) {
    const end = border?.start ?? text.length;
    for (const statement of claiming.read(text.slice(offset, end), position.puzzle, state)) {
      const placed = offset === 0 ? statement : shifted(statement, offset);
      while (next < retreats.length && retreats[next].start <= placed.start) yield retreats[next++];
      if (next === 0 || placed.start >= retreats[next - 1].end) yield placed;
    }
    while (next < retreats.length && retreats[next].start <= end) yield retreats[next++];
    if (border) [offset, state] = [border.end, border.from];
  }
}

function shifted(statement: Statement, offset: number): Statement {
  const { start, end, until } = statement;
  return {
    ...statement,
    start: start + offset,
    end: end + offset,
    until: until === undefined ? until : until + offset,
  };
}
