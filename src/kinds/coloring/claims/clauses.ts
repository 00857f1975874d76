/** Reads one sentence, clause by clause. A phrase counts only where it fills a clause. */
import type { Mention, Pair } from "./mention.js";
import { afterLead, numbersIn, type Phrase, readPhrase } from "./phrases.js";
import { isRejected, type Mood, moodOf } from "./stance.js";
import type { Topic } from "./topic.js";
import { VERTICES } from "./words.js";

const LINK = String.raw`(?:so|since|because|but|and|then|thus|hence|therefore|while|if|otherwise|however)\b`;
const BRACKETS = String.raw`\((?:[^()]|\([^()]{0,100}\)){0,400}\)`;
const NEXT_TO = String.raw`\b(?:(?:connect(?:ed|s|ions?)|adjacent|linked|joined|next|edges?)(?: only| directly)? (?:to|with)|(?:from|than|same as|used by|taken by|neighbou?rs? of|(?<!its )neighbou?rs?(?: are| is)?|adj(?:acent)?|touches|borders)):? (?:both |only )?`;
const NEIGHBOR = String.raw`(?:vertices |vertex |nodes? |v)?\d{1,4}\b(?: ?${BRACKETS})?`;
/** The last number of a list of neighbours may be the subject of the next clause. */
const NEIGHBORS = `${NEXT_TO}${NEIGHBOR}(?:(?:,? and |,? or |, ?)${NEIGHBOR}(?! (?:is|has|can|must|should|will|gets|needs)| ?=)){0,200}`;
/** What is in brackets and the neighbours of a vertex are reasons. They are passed over, and end no clause. */
const BREAK = new RegExp(
  String.raw`(${NEIGHBORS})|(next to it .*|(?:vertices|nodes):? [([{]?\d[\d, ]{0,800}(?:and \d+)?|${BRACKETS})|(?:[,;:—✓]|[-=]>| - |\b${LINK})(?: ?(?:[,;:]|\b${LINK})){0,4} ?`,
  "g",
);
const HEADING = new RegExp(
  String.raw`(?:(for|(?:(?:start|begin|continu|proceed)\w{0,3} with|(?:mov|go|proceed)\w{0,3}(?: on)? to|on to|look(?:ing)? at|consider|take|(?:re)?colou?r(?:ing)?(?= [vn])|check|process|is(?= [vn]))) )?(${VERTICES})(?:( ?(?:${BRACKETS})?(?:[:.]|$| -|,(?! ?\d)))|(?= [a-z(]|'s))`,
  "y",
);
const ANY_VERTEX =
  /\b(?:vertex |node |v|vertices \(?|nodes \(?|(?:for|to|colou?r|assign|give) (?=\d+ (?:a|an|any|the|first|with)\b)|(?:for|to) )\d+(?:(?:,? and |, )\d+){0,200}/;
/** A subject that has no number. */
const OTHERS =
  /^(?:for |all |each |and ){0,2}(?:(?:the |its |their )?(?:rest|others?|remaining|isolated (?:vert|node)|unconnected|next (?:vertex|node)|component|vertices|nodes)|(?:its|their) (?:\w+ )?(?:neighbo|adjacent)|every|any other)|\b(?:to|for|with|colou?r) (?:all |the |its |each ){1,2}(?:rest|other|remaining|next (?:vertex|node)|neighbo|isolated)/;
/** The clause before a lone colour may say that it is ruled out. */
const RULED_OUT =
  /\b(?:used|taken|forbidden|unavailable|avoid|excluded?|except|blocked|cannot|can't|not|colou?rs|ha(?:s|ve))\W*$|\bused\b/;
const EDGE_LABEL = /\d\)? ?: $/;
/** After these verbs a bare number may be a vertex. */
const VISITS = /(?:start with|begin with|(?<!must |can |will )take|select) \d+$/;
/** How far after a phrase its rejection is looked for. */
const BREATH = 160;

/** A mention, and what else its bare number could be: a count, or with `edge` a count or a neighbour. */
export interface Spoken extends Mention {
  looseness?: "edge" | "count";
}

export class Sentence {
  private readonly found: Spoken[] = [];
  private mood: Mood | undefined;
  /** The clause before this one, what it said, and the words that join the two. */
  private before = "";
  private last: Phrase | undefined;
  private link = "";

  constructor(
    private readonly text: string,
    private readonly offset: number,
    private readonly topic: Topic,
    private readonly colors: number,
  ) {}

  read(): Spoken[] {
    const { text } = this;
    for (let start = 0; start < text.length; ) {
      const body = afterLead(text, start);
      const phrase = readPhrase(text, start, body);
      const isRead = phrase !== undefined && this.fits(phrase, start, body) && this.take(phrase, start, body);
      const [end, next, own] = this.clauseFrom(isRead ? phrase.end : body, isRead ? undefined : body);
      this.before = own;
      this.last = isRead ? phrase : undefined;
      this.link = text.slice(end, next);
      start = next;
    }
    return this.withoutOverruled();
  }

  /** Finds the end of a clause, the start of the next, and its words without its reasons. Notes its subject. */
  private clauseFrom(start: number, body: number | undefined): [end: number, next: number, own: string] {
    const { text, topic } = this;
    HEADING.lastIndex = start;
    const heading =
      body === undefined || this.isGlued() || text.startsWith("neighbo", start) ? null : HEADING.exec(text);
    let from = heading ? HEADING.lastIndex - (heading[3]?.length ?? 0) : start;
    let own = heading?.[0] ?? "";
    const isAside = /since|because|if/.test(this.link) && topic.isOpenHeading;
    if (heading && !isAside) {
      const isAnnounced = heading[1] !== undefined || (heading[3] !== undefined && /^\D/.test(heading[2]));
      if (isAnnounced || heading[3] === undefined || start === 0)
        topic.name(numbersIn(heading[2]), this.offset + start, isAnnounced);
    }
    let match: RegExpExecArray | null;
    for (BREAK.lastIndex = from; ; from = BREAK.lastIndex) {
      match = BREAK.exec(text);
      own += text.slice(from, match?.index);
      if (!match || (match[1] ?? match[2]) === undefined) break;
      if (match[1] !== undefined) topic.touches(numbersIn(match[1].replace(/\(.*?\)/g, "")));
      else if (/^(?:vert|node)/.test(match[2])) own += match[2];
    }
    if (!heading && body !== undefined && !isAside) this.noteOthers(own, start);
    return match ? [match.index, match.index + match[0].length, own] : [text.length, text.length, own];
  }

  private noteOthers(own: string, start: number): void {
    const named = /^(?:which|both of|all of)/.test(own) ? null : ANY_VERTEX.exec(own);
    if (named) this.topic.name(numbersIn(named[0]), this.offset + start, false);
    else if (OTHERS.test(own)) this.topic.clear();
  }

  /** Whether this clause may only go on with a list, or a relative clause, that was not read. */
  private isGlued(): boolean {
    return !this.last && /^(?:and|,) ?$/.test(this.link) && /\d ?$|^which/.test(this.before);
  }

  private fits({ form, who, colors, isDenied, isBare, end }: Phrase, start: number, body: number): boolean {
    const { last, link, text } = this;
    const hasNumber = who !== undefined && /\d/.test(who);
    if (isDenied ? /\bboth\b|\ball\b|same/.test(text.slice(start, end)) : colors.length > 1) return false;
    const opensWithVerb = /^(?:assign|give|colou?r|use|make|set)/.test(text.slice(start, start + 7));
    if (this.isGlued() && body === start && !opensWithVerb && (form === "pair" || link !== ", "))
      return false;
    const isContinued = /^(?:, )?(?:and )?$/.test(link) && link !== "" && body === start;
    switch (form) {
      case "pair":
        // Between two bare numbers after an edge, a sign compares the colours of its ends.
        if (!hasNumber || !isBare || /^\D/.test(who)) return hasNumber;
        if (
          isDenied ||
          numbersIn(who).length > 1 ||
          (who === colors[0] && /(?:total|sum|check)$/.test(this.before))
        )
          return false;
        return (
          !EDGE_LABEL.test(text.slice(Math.max(0, start - 5), start)) ||
          (who !== colors[0] && text.slice(start, end).includes("="))
        );
      case "fact":
        return hasNumber || /so|thus|hence|therefore/.test(link);
      case "sequel":
        return isContinued ? last?.isDenied === false : hasNumber && !isBare && start === 0;
      case "color":
        return (
          body === start &&
          !(Number(colors[0]) > this.colors) &&
          (/[:>-]|so|thus|hence|therefore/.test(link) || (link === ", " && end >= text.length - 1)) &&
          (last?.isDenied === true || !RULED_OUT.test(this.before))
        );
      default:
        if (
          who === undefined &&
          isBare &&
          (Number(colors[0]) > this.colors || VISITS.test(text.slice(start, end)))
        )
          return false;
        // "We cannot give 1 to vertex 2 and colour 2 to vertex 3" denies the second too.
        return !(isContinued && text.startsWith("colo", start) && last?.isDenied !== false);
    }
  }

  /** "Assign 2 to 3" may give either number to the other. */
  private ordered(vertices: number[], phrase: Phrase, words: string): [number[], string[]] | undefined {
    const { colors } = phrase;
    if (!/^(?:re)?assign\w* \d+ to \d+$/.test(words)) return [vertices, colors];
    const [first, second] = numbersIn(words);
    const isColor = (value: number): boolean => value >= 1 && value <= this.colors;
    if (first === second || (isColor(first) && (!isColor(second) || this.topic.is([second]))))
      return [[second], [String(first)]];
    return isColor(second) && (!isColor(first) || this.topic.is([first]))
      ? [[first], [String(second)]]
      : undefined;
  }

  private take(phrase: Phrase, start: number, body: number): boolean {
    const { text, topic, offset, found } = this;
    const { form, who, end, isDenied, isBare } = phrase;
    this.mood ??= moodOf(text);
    const { mood } = this;
    const isNamed = who !== undefined && /\d/.test(who);
    const subject = isNamed ? numbersIn(who) : topic.resolve(who, mood.correctionAt < end);
    const words = text.slice(body, end);
    const said = subject && this.ordered(subject, phrase, words);
    if (!said) return false;
    const [vertices, colors] = said;
    const assumed = mood.trialAt < end;
    const named = (topic.start ?? -1) - offset;
    // A claim that leans on its sentence's subject starts there, unless another claim lies between.
    const from = !isNamed && named >= 0 && found.length === 0 ? named : isDenied ? start : body;
    const isVoid = mood.doubtAt < end || (!isDenied && isRejected(text.slice(end, end + BREATH)));
    if (isDenied || isVoid) topic.name(vertices, offset + from, false);
    else topic.color(vertices, offset + from, form === "fact" || /since|because|if/.test(this.link), assumed);
    if (isVoid) return true;
    const mayBeEdge = form === "pair" ? !words.includes("=") : /\bha(?:s|ve) \d/.test(words);
    const pairs: Pair[] = [];
    for (const vertex of vertices) for (const color of colors) pairs.push([vertex, color]);
    found.push({
      start: offset + from,
      end: offset + end,
      type: isDenied ? "exclusion" : "placement",
      pairs,
      assumed,
      until: mood.conditionAt < end ? offset + text.length : undefined,
      looseness: !isBare || (form !== "pair" && form !== "fact") ? undefined : mayBeEdge ? "edge" : "count",
    });
    return true;
  }

  /** Leaves out a colour that the same sentence goes on to change or deny, unless it was a trial. */
  private withoutOverruled(): Spoken[] {
    return this.found.filter(({ type, assumed, pairs: [[vertex, color]] }, at) => {
      const next = this.found[at + 1];
      if (type !== "placement" || assumed || next?.pairs[0][0] !== vertex || next.assumed) return true;
      return (next.pairs[0][1] === color) === (next.type === "placement");
    });
  }
}
