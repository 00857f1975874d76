/** What a suite declares. One workload is one row of the table. */

/**
 * Prepares a round's input, times the work, validates the answers and gives the figure. Both sides of
 * a row get the same `round`, from which they seed the same input.
 */
export type Contender = (round: number) => Promise<number>;

/** A bound on finestep's figure, on that figure divided by the peer's, or on its time divided by the peer's. */
export type Target = { of: "figure" | "ratio" | "time" } & ({ atLeast: number } | { atMost: number });

export interface Peer {
  name: string;
  measure: Contender;
  /** Printed below the table, if the peer has run. */
  note?: () => string;
}

export interface Workload {
  name: string;
  /** Of both sides' figures, such as `rows/s`. */
  unit: string;
  finestep: Contender;
  peer?: Peer;
  target?: Target;
  /** Fewer rounds than the run's, for a workload that takes long. */
  mostRounds?: number;
}

export interface Suite {
  name: string;
  /** A `kernel` suite times calls in this thread, and a `process` suite a command from start to exit. */
  level: "kernel" | "process";
  /** Declaring them costs nothing: inputs are made when a contender first runs. */
  workloads: Workload[];
}

/** A peer or a data set is not on this machine. The message says how to get it. */
export class Missing extends Error {}

/** Puts off making a value until it is needed, then keeps it. */
export function lazy<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}
