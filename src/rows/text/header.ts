/** Recognises the header of a table. */
import { mayHoldPuzzle } from "../usual-columns.js";

/** A tab comes first, so that a table of one column keeps the commas in its cells. */
const DELIMITERS = ["\t", ",", ";"] as const;

interface Header {
  delimiter: string;
  /** How many columns have a name. */
  named: number;
  /** Whether there are spaces around its names. */
  isPadded: boolean;
}

function namesIn(line: string, delimiter: string): string[] {
  return line.split(delimiter).map((cell) => cell.replaceAll('"', "").trim().toLowerCase());
}

/** Reads the line as a header, if it names a column of problems or the columns of verdicts. */
export function headerOf(line: string, mapped?: string): Header | undefined {
  for (const delimiter of DELIMITERS) {
    const names = namesIn(line, delimiter);
    const isMapped = (name: string): boolean =>
      name !== "" && `${mapped?.toLowerCase()}.`.startsWith(`${name}.`);
    const isOfVerdicts = names.includes("correct") && names.includes("reason");
    if (isOfVerdicts || names.some((name) => mayHoldPuzzle(name) || (mapped && isMapped(name)))) {
      const isPadded = line.split(delimiter).some((cell) => cell !== cell.trim());
      return { delimiter, named: names.filter(Boolean).length, isPadded };
    }
  }
  return undefined;
}

/** Whether `line` is all names above a row of as many cells, although none names a column of problems. */
export function isOtherHeader(line: string, next: string): boolean {
  const row = next.replace(/"[^"]*"/g, "0");
  return DELIMITERS.some((delimiter) => {
    const names = namesIn(line, delimiter);
    // An index column may have no name. Single letters alone could be cards.
    const named = names.filter(Boolean);
    const couldBeCards = named.every((name) => /^[ajqkt]$/.test(name));
    const allNames = named.length > 1 && !couldBeCards && named.every((name) => /^\p{L}/u.test(name));
    return allNames && /\d/.test(row) && row.split(delimiter).length === names.length;
  });
}
