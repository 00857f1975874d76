/** Tells `Credit` which steps each claim about a puzzle takes. A step is named by how many are left after it. */
import type { Claiming, Statement } from "../../kinds/claims.js";
import type { Puzzle } from "../../kinds/kind.js";
import { range } from "../../kinds/lists.js";
import { plainText } from "../../kinds/markup.js";
import type { Claim } from "../../types.js";
import type { Credit } from "./credit.js";
import type { Fault } from "./faults.js";
import { type Solutions, setKey } from "./solutions.js";
import type { Change, Entry } from "./standing.js";

export class Progress {
  /** The facts that so far only false arithmetic, or a copy of a clue, has stated. */
  private readonly unearned = new Set<Entry>();
  private hasWay = false;

  constructor(
    private readonly credit: Credit,
    private readonly claiming: Claiming<unknown, Puzzle>,
    private readonly puzzle: Puzzle,
    private readonly text: string,
  ) {}

  /** From a dead end the way starts at the first solvable state that the text goes back to. */
  startAt({ exist, start }: Solutions): void {
    if (this.hasWay || exist === false) return;
    this.hasWay = true;
    this.credit.way = this.puzzle.remaining(start);
  }

  add(claim: Claim, statement: Statement, { stated, added }: Change, entries: Entry[], start: unknown): void {
    const isCopy =
      statement.type !== "equation" && this.puzzle.text.includes(this.text.slice(claim.start, claim.end));
    if (isCopy || statement.valid === false) for (const entry of added) this.unearned.add(entry);
    else if (this.unearned.size > 0) for (const entry of stated) this.unearned.delete(entry);
    if (isCopy || this.credit.isPaidUp || !stated.some(({ places }) => places)) return;
    const left = (isCounted: (entry: Entry) => boolean): number => {
      const facts: unknown[] = [];
      for (const entry of entries) if (entry.places && isCounted(entry)) facts.push(entry.fact);
      return this.claiming.remaining(this.puzzle, start, facts);
    };
    const between = (least: number, most: number): number[] => range(Math.max(0, most - least), least);
    const key = statement.type === "equation" ? this.wording(statement) : setKey(stated);
    if (claim.valid && claim.solvable) {
      const isSound = (entry: Entry): boolean => !this.unearned.has(entry);
      const after = left(isSound);
      const helps = after < left((entry) => isSound(entry) && entry.seenIn !== statement);
      // Where trying is the method, to say so excuses nothing.
      const isHedged = claim.assumed && !this.claiming.isSolvedByTrying;
      this.credit.reach(claim, key, helps ? between(after, this.credit.way) : [], isHedged);
    } else if (added.length === 0) this.credit.miss(key, []);
    else
      this.credit.miss(
        key,
        between(
          left(Boolean),
          left((entry) => !added.includes(entry)),
        ),
      );
  }

  /** `fault` is missing where the text alone makes the claim false. */
  addFault(claim: Claim, fault?: Fault): void {
    this.credit.fault(claim, fault ? fault.causes.map(setKey) : [this.wording(claim)]);
  }

  /** An equation is known by its words, since the term that it makes depends on what stands above it. */
  private wording({ start, end }: Statement | Claim): string {
    const words = this.text.slice(start, end);
    if (!/[^-+*/=()\d ]|\*\*/.test(words)) return words.replaceAll(" ", "");
    return plainText(words).replace(/\s+/g, "").replaceAll("x", "*");
  }
}
