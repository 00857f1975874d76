import type { ReadOptions } from "../types.js";

/**
 * Whole lines of UTF-8, one record a line: a JSON object or a bare problem. Blank lines and lines
 * that start with `#` hold no record but keep the numbering. A record that could not be framed
 * stands as `{"error": "..."}`.
 */
export interface Chunk {
  /** Ends with a newline, and owns its buffer, which is transferred to a worker. */
  bytes: Uint8Array<ArrayBuffer>;
  /** The 1-based number of the first line. */
  firstLine: number;
  /** Set when several files were given. */
  file?: string;
}

/** Something to read rows from. Each call reads it again from the start, where that is possible. */
export type Source = (options: ReadOptions) => AsyncIterable<Chunk>;

export const CHUNK_BYTES = 512 * 1024;
