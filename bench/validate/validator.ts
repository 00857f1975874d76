/** Plain code that judges one kind's rows. It shares nothing with the product. */
export interface Validator {
  isSolvable(problem: string, state: string): boolean;
  isSolution(problem: string, answer: string): boolean;
  /** Whether a solvable problem has what `generate` promises beyond that. */
  isWellPosed(problem: string): boolean;
}
