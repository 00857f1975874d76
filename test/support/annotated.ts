/** Helpers for the tests of `annotate`. */
import { type Annotation, annotate, type Claim } from "../../dist/index.js";
import type { Random } from "../reference/random.js";

/** The words of each claim, cut as Python would cut them. */
export function wordsOf({ claims, text }: Annotation, reply: string): string[] {
  const points = [...(text ?? reply)];
  return claims.map(({ start, end }) => points.slice(start, end).join(""));
}

/** Each claim as letters: `a` if it is assumed, then `valid`, `possible` and `solvable` as `+`, `-` or `?`. */
export function labelsOf({ claims }: Annotation): string {
  const sign = (label: boolean | null): string => (label === null ? "?" : label ? "+" : "-");
  return claims
    .map(
      ({ assumed, valid, possible, solvable }) =>
        (assumed ? "a" : "") + [valid, possible, solvable].map(sign).join(""),
    )
    .join(" ");
}

/** Changes the last digit of a claim to another from 1 to `highest`. Gives the new text and the place of that digit. */
export function plantFault(
  reply: string,
  { start, end }: Claim,
  highest: number,
  random: Random,
): { completion: string; at: number } {
  const points = [...reply];
  const at = start + points.slice(start, end).findLastIndex((point) => /\d/.test(point));
  const others = Array.from({ length: highest }, (_, digit) => `${digit + 1}`).filter(
    (digit) => digit !== points[at],
  );
  return { completion: points.with(at, random.pick(others)).join(""), at };
}

export function creditsOf(row: object): number[] {
  return annotate(row, { credit: true }).claims.map(({ credit }) => credit as number);
}

export function totalCredit(row: object): number {
  return creditsOf(row).reduce((sum, credit) => sum + credit, 0);
}

export function isFoundAt({ claims, first_error }: Annotation, at: number): boolean {
  return first_error !== null && claims[first_error - 1].start <= at && at < claims[first_error - 1].end;
}
