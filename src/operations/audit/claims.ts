import { badRow, quote } from "../../errors.js";
import { isGiven, scalarText } from "../../kinds/values.js";

const YES = /^(?:true|yes|1(?:\.0+)?|solvable)$/i;
const NO = /^(?:false|no|0(?:\.0+)?|unsolvable)$/i;

/** The label that a row claims, which a table holds as text. To pass over one that cannot be read would call it right. */
export function claimOf(value: unknown, column: string): boolean | undefined {
  if (!isGiven(value) || value === "") return undefined;
  const text = scalarText(value).trim();
  if (YES.test(text) || NO.test(text)) return YES.test(text);
  throw badRow(column, `expected a label such as true or false, not ${quote(value)}`);
}
