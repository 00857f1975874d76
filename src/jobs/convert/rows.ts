/** A row of any layout as a finestep row, with canonical text and computed labels. */
import type { Fields } from "../../kinds/kind.js";
import type { Task } from "../../types.js";
import type { Scene } from "../scene.js";

/** The columns of `generate` and `label` that are passed on as they are. */
const CARRIED = ["answer", "depth", "horizon", "difficulty"];

/** The states from the start to the row's own, if that is a node of the tree. */
export function pathOnTree({ puzzle, state }: Scene): unknown[] | undefined {
  const path: unknown[] = [];
  for (let at = puzzle.start; puzzle.distance(at, state) !== 0; ) {
    const children = puzzle.fault(at) ? [] : puzzle.children(at);
    const next = children.find((child) => puzzle.distance(child.state, state) !== undefined);
    path.push(at);
    // The last move may be one that the tree lacks, or one that breaks a rule.
    if (!next) return puzzle.distance(at, state) === 1 ? path : undefined;
    at = next.state;
  }
  return path;
}

function labelsOf(scene: Scene): Fields {
  const { puzzle, state, fields } = scene;
  if (fields.solvable === undefined || fields.solvable === null) return {};
  const solvable = scene.isSolvable(state);
  const reason = solvable === null ? "budget" : puzzle.fault(state) ? "rule_broken" : "dead_end";
  return { solvable, reason: solvable ? null : reason };
}

/** Columns that are `undefined` are left out when it is written. */
export function finestepRow(scene: Scene, task: Task | undefined, id: string | undefined): Fields {
  const { kind, puzzle, fields, states } = scene;
  const text = (state: unknown): string | null => (state === undefined ? null : puzzle.format(state));
  const row: Fields = { id, pair: fields.pair, kind: kind.name, problem: puzzle.text };
  if (scene.hasState) Object.assign(row, { state: text(states.state) }, labelsOf(scene));
  for (const name of CARRIED) row[name] = fields[name];
  if (states.deadChild !== undefined) row.dead_child = text(states.deadChild);
  if (fields.parent !== undefined && states.parent !== undefined) {
    row.parent = text(states.parent);
    row.grandparent = text(states.grandparent);
    row.parent_solvable = scene.isSolvable(states.parent);
  }
  if (Array.isArray(fields.path) || (task === "trace" && scene.hasState)) row.path = states.path.map(text);
  row.task = task;
  return row;
}
