/** Makes a row of a table's cells. They stay the text that they are, but for finestep's own columns. */
import { FinestepError, quote } from "../../errors.js";
import { errorLine } from "../../kinds/framer.js";
import { parseLiteral } from "../../kinds/literal.js";
import { KINDS } from "../../kinds/registry.js";
import { isReplyContainer } from "../../replies/containers.js";
import { nameAmong, type Reading } from "../map.js";
import { isReadColumn, OPTIONAL_FIELDS, PROBLEM_COLUMNS, WRAPPING_COLUMNS } from "../usual-columns.js";

type Revive = (cell: string) => unknown;

const asText: Revive = (cell) => cell;
const asName: Revive = (cell) => cell.trim() || null;
const orNull: Revive = (cell) => (cell.trim() === "" ? null : cell);
/** In a column that has gaps, pandas writes true as 1.0, and 3 as 3.0. */
const asBoolean: Revive = (cell) =>
  /^(?:true|false|[01]\.0)$/i.test(cell) ? /^[t1]/i.test(cell) : orNull(cell);
const asNumber: Revive = (cell) =>
  /^-?\d{1,15}(?:\.\d+)?(?:e-?\d+)?$/.test(cell) ? Number(cell) : orNull(cell);
const asList: Revive = (cell) => parseLiteral(cell) ?? orNull(cell);
/** A reply may itself be a list, so only messages and responses are taken out of their text. */
const asMessages: Revive = (cell) => {
  const value = parseLiteral(cell);
  return isReplyContainer(value) ? value : cell;
};

function each(names: string, revive: Revive): [string, Revive][] {
  return names.split(" ").map((name) => [name, revive]);
}

const IN_ANY_TABLE = new Map<string, Revive>([
  ...OPTIONAL_FIELDS.map((name): [string, Revive] => [name, orNull]),
  ...each("kind task finish_reason", asName),
  ...each("path messages completions labels", asList),
  ...each("completion raw_output response", asMessages),
  ["prompt", (cell) => orNull(cell) && asMessages(cell)],
]);

/** A table has no types, so the rows and verdicts that finestep wrote get theirs back by name. */
const IN_OWN_TABLE = new Map<string, Revive>([
  ...IN_ANY_TABLE,
  ...each("reason withheld error model pair reasoning", orNull),
  ...each("solvable needs_guess parent_solvable keeps_solvable correct well_formed", asBoolean),
  ...each("line sample step reward progress depth horizon lookahead difficulty size density", asNumber),
  ...each("first_illegal first_dead_end first_wrong prompt_tokens completion_tokens", asNumber),
  ...each("steps chain_steps tool_calls undone", asList),
]);

/** A second column of one name becomes `name.1`, as in pandas. */
function distinct(names: readonly string[]): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    return count === 0 || name === "" ? name : `${name}.${count}`;
  });
}

export class TableColumns {
  private readonly header: string[];
  private readonly names: string[];
  private readonly revivers: Revive[];
  /** The place of the column that holds the problem, or -1 in a table of bare verdicts. */
  private readonly problemAt: number;

  constructor(cells: readonly string[], { map = {}, mapIsOptional }: Reading) {
    this.header = cells.map((cell) => cell.trim());
    const lower = this.header.map((name) => name.toLowerCase());
    // A map may reach into a column that holds JSON.
    const columnOf = (path: string): string | undefined =>
      nameAmong(this.header, path) ?? nameAmong(this.header, path.split(".")[0]);
    const mapped = Object.values(map);
    const lacking = mapIsOptional ? undefined : mapped.find((path) => !columnOf(path));
    if (lacking)
      throw new FinestepError("bad_input", `the header has no column ${quote(lacking)}, which map names`);
    const used = mapped.map((path) => columnOf(path)?.toLowerCase());
    const problem = [
      map.problem && columnOf(map.problem)?.toLowerCase(),
      ...PROBLEM_COLUMNS,
      ...WRAPPING_COLUMNS,
    ];
    this.problemAt = lower.indexOf(problem.find((name) => name && lower.includes(name)) ?? "problem");
    const twice = lower.find(
      (name, at) => lower.indexOf(name) < at && (isReadColumn(name) || used.includes(name)),
    );
    if (twice) throw new FinestepError("bad_input", `the header has two columns named ${quote(twice)}`);
    this.names = distinct(this.header);
    const revivers = lower.includes("kind") || lower.includes("correct") ? IN_OWN_TABLE : IN_ANY_TABLE;
    const replyAt = map.completion ? lower.indexOf(map.completion.toLowerCase()) : -1;
    this.revivers = lower.map((name, at) =>
      at === replyAt ? asMessages : used.includes(name) ? asText : (revivers.get(name) ?? asText),
    );
  }

  /** Whether some cells are as many as the header's, with a puzzle where one belongs. */
  couldBeRow(cells: readonly string[]): boolean {
    const problem = cells[this.problemAt]?.replace(/^"/, "").trim() ?? "";
    return (
      cells.length === this.names.length &&
      problem.length > 2 &&
      KINDS.some((kind) => kind.recognizes(problem))
    );
  }

  /** Returns undefined for an empty row, a comment, or a repeated header, which concatenated files have. */
  lineOf(cells: readonly string[], startsWithHash: boolean): string | undefined {
    const { names, problemAt } = this;
    if (cells.every((cell) => cell.trim() === "")) return undefined;
    // Any other line that starts with `#` could be a row that starts with a Markdown heading.
    if (startsWithHash && (problemAt === 0 || cells.length === 1)) return undefined;
    if (this.header.every((name, at) => name === cells[at]?.trim())) return undefined;
    // Empty cells at the end of a row may be left off, but never the problem.
    if (cells.slice(names.length).some((cell) => cell.trim() !== "") || cells.length <= problemAt)
      return errorLine("row", `${cells.length} cells under a header of ${names.length}`);
    const row: Record<string, unknown> = Object.create(null);
    for (const [at, name] of names.entries()) if (name !== "") row[name] = this.revivers[at](cells[at] ?? "");
    return JSON.stringify(row);
  }
}
