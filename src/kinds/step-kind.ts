/** A kind whose problem is a series of steps with one right answer each. It has no states and no search. */
import type { KindName, Sizes } from "../types.js";
import type { Fields, Shape } from "./kind.js";

/** One problem. */
export interface Steps {
  /** The canonical text. */
  readonly text: string;
  readonly answer: string;
  /** 53 bits. Splits rest on it, so it can never change. */
  fingerprint(): number;
}

export interface StepKind {
  readonly name: KindName;
  /** Whether text without a kind is meant as this one, even if it is faulty. */
  claims(text: string): boolean;
  /** Throws a row error. */
  parse(text: string): Steps;
  /** The problem in a Reasoning Gym item, if it is of this kind. */
  fromReasoningGym(item: Fields, dataset: string): string | undefined;
  /** Checks the size options, and fills in the defaults for a difficulty. */
  shape(options: Sizes, difficulty: number): Shape;
  /** One shape for each length, the shortest first. */
  lengths(options: Sizes, difficulty: number): Shape[];
  /** `pick` gives a number below its bound. */
  generate(sizes: readonly number[], pick: (bound: number) => number): Steps;
}
