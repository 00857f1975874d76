/** What a kind has in place of a search, if its problem is a series of steps with one right answer each. */
import type { ChainMode, ChainStep } from "../types.js";
import type { Drawing } from "./drawing.js";
import type { Candidate } from "./kind.js";

/** Gives a number below its bound. */
export type Pick = (bound: number) => number;

/** A result that a reply states for a step, and the index of the line that states it. */
export interface Stated {
  value: string | number;
  line: number;
  /** Whether its words call it the step's result, so that it is not just where some working broke off. */
  isNamed: boolean;
}

/** One problem. */
export interface Steps {
  /** The canonical text. */
  readonly text: string;
  readonly answer: string;
  /** 53 bits. Splits rest on it, so it can never change. */
  fingerprint(): number;
  /** The steps whose results are known: none, for a problem that came with only its final answer. */
  readonly length: number;
  /** What a solver must know before the question. */
  readonly rules: string;
  question(): string;
  gold(): { mode: ChainMode; answer: string }[];
  /** For each step, its working and then its result, on one line. */
  working(): string[];
  /** Each step's result, when one step goes wrong and the later ones follow from it. */
  slipped(pick: Pick): string[];
  /** What in a model's plain text could be the final answer, in the form of `answer`. */
  readonly candidates: (text: string) => Candidate<string>[];
  /** Takes, for each step, the plain lines that follow its label in a reply. */
  judge(said: readonly (readonly string[])[]): ChainStep[];
  /** The result in the plain lines under one label. Here steps count from 0. */
  stated(step: number, lines: readonly string[]): Stated | undefined;
  /** Judges the results of the first steps. `follows` is `null` where the earlier ones give nothing to follow from. */
  judgeResults(results: readonly (Stated["value"] | undefined)[]): ChainStep[];
  /** The earlier steps whose results a step takes. */
  sources(step: number): number[];
}

export interface Series {
  /** Throws a row error. */
  parse(text: string): Steps;
  /** A problem with its step `wrong`, which counts from 1, marked. */
  drawing(steps: Steps, wrong: number | undefined): Drawing;
  generate(sizes: readonly number[], pick: Pick): Steps;
}
