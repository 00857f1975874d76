/** Proofs as the lines of a reply. A move starts its line, and each undo says what it takes back and why. */
import type { Proof } from "../kinds/kind.js";
import { NOT_MADE } from "../kinds/phrases.js";

type Step = Proof[number];

/** The colon keeps the move from being read as a second step. */
export function undoLine(move: string, why: string): string {
  return `undo: ${move} ${why}.`;
}

export function stepLine({ move, text }: Step): string {
  return move === null ? text : `${move}. ${text}`;
}

export class Working {
  readonly lines: string[] = [];
  /** The steps whose moves have not been taken back. */
  readonly standing: Step[] = [];

  /** `failed` is a move that has been refuted above, and whose case is therefore not entered again. */
  add(proof: Proof, failed?: string): this {
    const { lines, standing } = this;
    let isSkipping = false;
    // A trace holds several proofs, which need not each explain their method.
    const isExplained = proof[0].type === "note" && lines.includes(proof[0].text);
    for (const step of proof.slice(Number(isExplained))) {
      if (!isSkipping && step.move === failed) {
        lines.push(`${NOT_MADE}${stepLine(step)} But that move has already failed.`);
        isSkipping = true;
      }
      if (!isSkipping) {
        lines.push(stepLine(step));
        if (step.move !== null) standing.push(step);
      }
      if (step.backTo === undefined || step.backTo > standing.length) continue;
      isSkipping = false;
      this.undoTo(step.backTo, "rests on the trial that failed");
    }
    return this;
  }

  undoTo(height: number, whyForced: string): void {
    while (this.standing.length > height) {
      const { type, move } = this.standing.pop() as Step;
      this.lines.push(undoLine(move as string, type === "guess" ? "was a trial, and it failed" : whyForced));
    }
  }

  get text(): string {
    // A reply is read once, when it is written out, so `join` would only copy it once more.
    let text = this.lines[0] ?? "";
    for (let index = 1; index < this.lines.length; index++) text += `\n${this.lines[index]}`;
    return text;
  }
}
