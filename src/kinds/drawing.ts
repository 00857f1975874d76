/** A picture of a state, as plain data. Whoever shows it needs to know no kind. */

/** `given` is part of the problem, `played` was added to it, and `fault` is what to look at. */
export type Tone = "given" | "played" | "fault";

export interface Piece {
  text: string;
  tone: Tone;
}

export type Part =
  | { rows: Piece[][]; header?: string[]; box?: readonly [height: number, width: number] }
  | { cards: Piece[] }
  /** Sentences. */
  | { lines: Piece[] }
  | {
      vertices: { color: number; isFault: boolean }[];
      edges: { ends: [number, number]; isFault: boolean }[];
    };

/** From top to bottom. */
export type Drawing = Part[];

/** What to mark, besides whatever breaks a rule or is plainly stuck. */
export interface Blame<State> {
  /** Marks everything that differs from this state. */
  since?: State;
  /** Marks everything that is still empty. */
  unfinished?: boolean;
}

export function piece(text: string, isFault: boolean, isGiven: boolean): Piece {
  return { text, tone: isFault ? "fault" : isGiven ? "given" : "played" };
}
