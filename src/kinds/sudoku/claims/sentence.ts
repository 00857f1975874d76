/** Reads the claims of one sentence from its mentions and the words between them. */
import type { Span } from "../../kind.js";
import { type CellName, type Draft, ordinal } from "./draft.js";
import { type Cell, crossing, isLine, type Line, type Mention, type Run } from "./mentions.js";
import * as words from "./phrases.js";

const LIST_GOES_ON = /^(?:,|,? ?and|&)$/;
const BULLET = /^ ?[-*•] /;

function draft(from: Span, to: Span, cell: CellName, run: Run, isDenied: boolean): Draft | undefined {
  if (run.digits.includes(0) || (run.digits.length > 1 && !isDenied)) return undefined;
  const entries = run.digits.map((digit) => ({ row: cell.row, column: cell.column, digit }));
  return { start: from.start, end: to.end, type: isDenied ? "exclusion" : "placement", entries };
}

function lineState(line: Line, run: Run, sentence: string): Draft | undefined {
  const isSorted = run.digits.every((digit, index) => digit === index + 1);
  if (line.kind === "position" || run.isList) return undefined;
  if (isSorted && sentence.slice(run.start, run.end).includes(",")) return undefined;
  const entries = run.digits
    .map((digit, index) => {
      const at = ordinal(index + 1);
      return line.kind === "row" ? { row: line.at, column: at, digit } : { row: at, column: line.at, digit };
    })
    .filter(({ digit }) => digit !== 0);
  return { start: line.start, end: run.end, type: "state", entries, isSorted };
}

function isInBrackets(sentence: string, at: number): boolean {
  return at > 0 && sentence.lastIndexOf("(", at - 1) > sentence.lastIndexOf(")", at - 1);
}

/** It keeps what the sentences before were about, since "position 3" and "it" mean nothing without that. */
export class SentenceReader {
  /** The row or column that heads this line, or the list that this line is in. */
  private heading: Line | undefined;
  /** The latest line across the heading. A position could lie along either of the two. */
  private across: Line | undefined;
  /** The cell that heads this line, or that a digit was ruled out of, until another is named. */
  private subject: Cell | undefined;
  private sentence = "";
  private mentions: Mention[] = [];
  /** The end of the sentence's latest claim, and the row or column whose cells that claim was listing. */
  private claimed = -1;
  private owner: { line: Line; isDenied: boolean } | undefined;

  constructor(private readonly side: number) {}

  /** Offsets count from the start of the sentence. */
  read(sentence: string, mentions: Mention[], startsLine: boolean): Draft[] {
    this.sentence = sentence;
    this.mentions = mentions;
    this.claimed = -1;
    this.owner = undefined;
    if (startsLine) this.subject = this.across = undefined;
    if (startsLine && !BULLET.test(sentence)) this.heading = undefined;
    const drafts: Draft[] = [];
    for (const [index, mention] of mentions.entries()) {
      if (mention.kind !== "run") {
        this.note(mention, index);
        continue;
      }
      const found =
        this.afterName(mention, index) ?? this.beforeName(mention, index) ?? this.ofSubject(mention);
      if (!found || found.start < this.claimed) continue;
      this.claimed = found.end;
      const name = mentions[index - 1];
      if (found.type === "exclusion" && name?.kind === "cell" && name.start === found.start)
        this.subject = name;
      if (words.CLAIM_END.test(sentence.slice(found.end, found.end + 24))) drafts.push(found);
    }
    return drafts;
  }

  private note(mention: Cell | Line, index: number): void {
    const opens = index === 0 || (index === 1 && this.mentions[0].end < 10 && /^[.):]/.test(mention.lead));
    const isHeading =
      opens &&
      words.HEADING_START.test(mention.lead) &&
      /^(?::|,|\.?$| \()/.test(this.sentence.slice(mention.end));
    if (!isHeading && isInBrackets(this.sentence, mention.start)) return;
    if (mention.kind === "cell")
      this.subject = opens && words.HEADING_START.test(mention.lead) ? mention : undefined;
    else if (mention.kind === "position") this.subject = undefined;
    else if (isHeading) {
      // An item "Column 2: ..." under a row may be about one cell or about the whole column.
      const isNested = this.heading && this.heading.kind !== mention.kind && BULLET.test(this.sentence);
      const next = this.mentions[index + 1];
      const isCell = next?.kind === "run" && next.digits.length === 1 && words.ONLY_OF_CELL.test(next.lead);
      if (!isNested) [this.heading, this.across] = [mention, undefined];
      else if (!isCell) this.heading = undefined;
      this.subject = undefined;
    } else if (mention.kind !== this.heading?.kind) this.across = mention;
    else if (mention.at.number !== this.heading.at.number) this.heading = undefined;
  }

  /** The cell that a mention names, alone or with the heading. */
  private cell(mention: Mention | undefined): CellName | undefined {
    if (!isLine(mention)) return mention?.kind === "cell" ? mention : undefined;
    const { heading, across } = this;
    const isAgreed = !across || (across.at.number === mention.at.number && this.mentions.includes(across));
    if (mention.kind === "position" && !isAgreed) return undefined;
    if (/\b(?:box|block|sub-?grid|square)/i.test(this.sentence)) return undefined;
    return heading && crossing(heading, mention);
  }

  /** "r1c2 = 3", "r1c2 cannot be 3 or 4" and "row 1 becomes 4 3 1 2". */
  private afterName(run: Run, index: number): Draft | undefined {
    const name = this.mentions[index - 1];
    if (!name || name.kind === "run") return undefined;
    const before = this.mentions[index - 2];
    // In "r1c2 and r1c3 must be 4" the two cells are one subject.
    if (before && before.kind !== "run" && before.end > this.claimed && LIST_GOES_ON.test(name.lead))
      if (before.kind === name.kind) return undefined;
    if (isLine(name) && run.digits.length === this.side && words.READS.test(run.lead)) {
      const isSubject = !/\b(?:in|of|from|to|with)$/.test(name.lead) || run.lead === ":";
      const isAboutDigits = /\b(?:missing|needed|remaining|numbers|digits|values|possib\w+)\b/.test(
        name.lead,
      );
      return isSubject && !isAboutDigits ? lineState(name, run, this.sentence) : undefined;
    }
    if (name.kind === "cell" && words.ONLY_FOR.test(name.lead) && /^(?:is|:)$/.test(run.lead))
      return draft(name, run, name, run, false);
    const cell = this.cell(name);
    if (
      !cell ||
      /\b(?:candidates?|options?|possibilit\w+|except|than|above|below|beside|next to)(?: \w+)?$/.test(
        name.lead,
      )
    )
      return undefined;
    if (isLine(name)) {
      const isOfCell = name.kind === "position" || words.ONLY_OF_CELL.test(run.lead);
      if (!isOfCell || !words.CLAUSE_START.test(name.lead)) return undefined;
    }
    const isFirm = name.kind !== "cell" || !name.isLoose;
    if (!isFirm && /^(?!:).*(?:have|contain)$/.test(run.lead)) return undefined;
    if (words.IS_NOT.test(run.lead)) return draft(name, run, cell, run, true);
    const isSaid =
      words.IS.test(run.lead) ||
      words.HAS.test(isFirm ? run.lead : (/^: (.*)/.exec(run.lead)?.[1] ?? "")) ||
      (words.SET.test(name.lead) && words.SET_TO.test(run.lead));
    return isSaid ? draft(name, run, cell, run, false) : undefined;
  }

  /** "Place 3 in r1c2", "3 cannot go in r1c2" and "row 1 has 3 in column 2". */
  private beforeName(run: Run, index: number): Draft | undefined {
    const [before, name, next] = [-1, 1, 2].map((step): Mention | undefined => this.mentions[index + step]);
    if (!name || name.kind === "run") return undefined;
    if (words.ONLY_PLACE.test(run.lead)) {
      const place = isLine(name) && name.lead === "in" ? next : name;
      const cell = isLine(place) ? isLine(name) && crossing(name, place) : this.cell(place);
      return place && cell && /^is(?: in| at)?$/.test(place.lead)
        ? draft(run, place, cell, run, false)
        : undefined;
    }
    if (words.AT.test(name.lead)) {
      const goesOn = before?.end === this.claimed && LIST_GOES_ON.test(run.lead);
      const isDenied = words.LINE_LACKS.test(run.lead);
      const isOwned = isLine(before) && (isDenied || words.LINE_HAS.test(run.lead));
      if (!goesOn) this.owner = isOwned ? { line: before, isDenied } : undefined;
      if (this.owner) {
        const cell = isLine(name) ? crossing(this.owner.line, name) : name;
        return cell && draft(isOwned ? before : run, name, cell, run, this.owner.isDenied);
      }
      const cell = this.cell(name);
      const cannot = words.PUT_NOT.test(run.lead);
      if (!cell || !(cannot || words.PUT.test(run.lead))) return undefined;
      const start = cannot
        ? this.sentence.slice(0, run.start).search(/\b(?:can|must|could)(?!.*\b(?:can|must|could))/i)
        : run.start;
      return draft({ start, end: run.end }, name, cell, run, cannot);
    }
    const cell = this.cell(name);
    if (!cell || !words.CLAUSE_START.test(run.lead)) return undefined;
    if (words.GOES_NOT.test(name.lead)) return draft(run, name, cell, run, true);
    const isSaid = words.GOES.test(name.lead) || (name.kind === "cell" && words.IS_AT.test(name.lead));
    return isSaid ? draft(run, name, cell, run, false) : undefined;
  }

  /** "r1c2: its row has 1 and 2, so it must be 3". */
  private ofSubject(run: Run): Draft | undefined {
    const { subject, sentence } = this;
    if (!subject) return undefined;
    const isDenied = words.IT_IS_NOT.test(run.lead);
    const isBare = run === this.mentions[0] && (words.MUST_BE.test(run.lead) || words.ONLY_IS.test(run.lead));
    if (!isDenied && !isBare && !words.IT_IS.test(run.lead)) return undefined;

    const from = Math.max(0, run.start - 40);
    const verb = sentence
      .slice(from, run.start)
      .search(/\b(?:it|this|must|has|needs|should|will|would|can|could|only)\b[^,.>:]*(?:: ?)?$/i);
    return verb < 0 ? undefined : draft({ start: from + verb, end: run.end }, run, subject, run, isDenied);
  }
}
