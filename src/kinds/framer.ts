/** What the readers of puzzles that are drawn over several lines have in common. */
import type { ReadOptions } from "../types.js";

/** Receives a warning about input that was read but may be wrong. */
export type Warn = (message: string) => void;

export type FrameOptions = ReadOptions & { warn?: Warn };

/** A record as one line of text, and the number of the line where it started. */
export interface Framed {
  line: number;
  text: string;
}

export interface LineFramer {
  /** Finished records, which the caller takes away. */
  readonly done: Framed[];
  add(text: string, line: number): void;
  end(): void;
}

/** The line that stands for a record that could not be framed. */
export function errorLine(field: string, cause: string): string {
  return JSON.stringify({ error: `${field}: ${cause}` });
}
