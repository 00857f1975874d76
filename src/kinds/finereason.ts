/** FineReason's names for the states of a row, which most kinds share. */
import type { Fields, ShownStates } from "./kind.js";

export function statesFromFineReason({ current, parent, grandparent, unsolvable_child }: Fields): Fields {
  return { state: current, parent, grandparent, dead_child: unsolvable_child };
}

export function statesToFineReason<State>(
  states: ShownStates<State>,
  write: (state: State) => unknown,
): Fields {
  if (states.state === undefined) return {};
  const written = (state: State | undefined): unknown => (state === undefined ? null : write(state));
  return {
    grandparent: written(states.grandparent),
    parent: written(states.parent),
    current: written(states.state),
    unsolvable_child: written(states.deadChild),
  };
}
