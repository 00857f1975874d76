/** Reads running text, a block at a time. A block is a list with the line that opens it, or else one line. */
import { sentences } from "../../mood.js";
import type { Graph } from "../graph.js";
import { Sentence, type Spoken } from "./clauses.js";
import { areColors, type Context, contextOf } from "./context.js";
import { type Mention, pairsIn } from "./mention.js";
import { Topic } from "./topic.js";

/** Every phrase has one of these, so most lines about the graph itself need no reading. */
const MAY_COLOR =
  /[A-Z]|colo|[:=>≠] ?["'[]?[cv]?\d|\b(?:assign|giv|gave|us[ei]|pick|choos|select|try|put|say|set|mak|chang|switch|paint|leave|keep|fix|let|with)|\b(?:be|is|isn't|are|aren't|not|ha(?:s|ve)|(?:get|take|need|receive|become|stay|remain)s?|also|now|still|already) c?\d/;
/** A sentence matters if it has a colour or a vertex, or turns to other vertices. */
const MATTERS = /[A-Z]|\w[^\w.]{0,4}\d|\d [a-z(]|rest|other|remaining|next|neighbo|isolated|vertices|nodes/;
const NAMES_VERTEX = /(?:vertex |vertices |nodes? |v)\d/;
const MARKER =
  /^[ >]{0,8}(?:#{1,6} (?:\d+[:.] )?)?(?:[-*•+] ){0,2}(?:step \d+ ?[:.-] |\d{1,3}[.)] |\(\d{1,3}\) )?/;
const ITEM = /^ ?(?:[-*•+] |\d{1,3}[.)] |"?(?:vertex |node |v)?\d)/;
const OPENS_LIST = /: ?$|^ ?#/;
/** A row of an adjacency list with several neighbours. */
const ADJACENCY_ROW = /^(?:vertex |node |v)?\d+ ?(?::|->) ?(?:\[|v?\d+(?:, ?v?\d+)+ ?(?:$|\())/;
const LISTED = /^(?:vertex |node |v)?(\d{1,4}) ?(?::|=|->)/;
/** Opens a list of trials. To try a method, as in "let's try a greedy order:", supposes no colour. */
const SUPPOSING =
  /^\W*(?:let(?:'s| us| me) )?(?:if|suppose|assume|assuming|case|option)\b|\btry(?: (?:this|these|the following|another|a different)(?: colou?r(?:ing|s)| assignments?)?)?(?: instead)?: ?$/;
/** In our worked replies, the sentence after a move says whether it is a trial. */
const TRIAL_NOTE = /^ (?:a|the next|the last) trial:/;
/** A longer sentence is a loop or a dump, and is not read. */
const MAX_SENTENCE = 4000;
const MAX_BLOCK = 1000;
/** A list that colours fewer vertices is not taken for a new colouring. */
const MIN_FRESH = 3;

export class Prose {
  private readonly topic: Topic;
  private block: (Spoken & { context?: Context })[] = [];
  private opening = "";
  /** The vertices with which the lines of the block start, whether or not their colours could be read. */
  private readonly listed = new Set<number>();
  private hasAdjacency = false;
  private isUnderHeading = false;
  /** The latest colour that the text has given to each vertex. */
  private readonly said = new Map<number, string>();

  constructor(
    private readonly text: string,
    private readonly graph: Graph,
  ) {
    this.topic = new Topic(graph);
  }

  *read(from: number, to: number): Iterable<Mention> {
    for (const { 0: line, index } of this.text.slice(from, to).matchAll(/.+/g)) {
      if (line.length < 3) continue;
      const isItem = ITEM.test(line);
      const opensList = OPENS_LIST.test(line);
      if (!isItem || opensList) {
        if (this.block.length > 0) yield* this.close();
        this.hasAdjacency = false;
        if (this.listed.size > 0) this.listed.clear();
        this.opening = "";
      }
      if (!(this.isUnderHeading && this.topic.isOpenHeading && /^ ?[-*•+] (?![vn\d])/.test(line))) {
        this.topic.clear();
        this.isUnderHeading = opensList || line.length < 24;
      }
      const isHeading = this.isUnderHeading && (this.topic.isOpenHeading || NAMES_VERTEX.test(line));
      if (isHeading || MAY_COLOR.test(line)) yield* this.readLine(line, from + index);
      if (opensList) this.opening = line.slice(-200);
    }
    yield* this.close();
  }

  note({ type, pairs, until }: Mention): void {
    if (type === "exclusion" || until !== undefined) return;
    for (const [vertex, color] of pairs) this.said.set(vertex, color);
  }

  private *readLine(line: string, offset: number): Iterable<Mention> {
    const skipped = (MARKER.exec(line) as RegExpExecArray)[0].length;
    const rest = line.slice(skipped);
    const listed = LISTED.exec(rest);
    if (listed) this.listed.add(Number(listed[1]));
    this.hasAdjacency ||= ADJACENCY_ROW.test(rest);
    for (const { start, end } of sentences(rest)) {
      this.topic.nextSentence();
      const whole = rest.slice(start, end);
      if (whole.length > MAX_SENTENCE) this.topic.clear();
      if (whole.length > MAX_SENTENCE || !MATTERS.test(whole)) continue;
      const words = whole.trim();
      const at = offset + skipped + start + whole.indexOf(words[0]);
      for (const spoken of new Sentence(words, at, this.topic, this.graph.colors).read()) {
        spoken.assumed ||= TRIAL_NOTE.test(rest.slice(end, end + 20)) || SUPPOSING.test(this.opening);
        const lead = spoken.looseness && words.slice(Math.max(0, spoken.start - at - 200), spoken.start - at);
        const context = lead === undefined ? undefined : (contextOf(lead) ?? contextOf(this.opening));
        this.block.push(Object.assign(spoken, { context }));
      }
      if (this.block.length > MAX_BLOCK) yield* this.close();
    }
  }

  private close(): Mention[] {
    const { block, hasAdjacency } = this;
    if (block.length === 0) return block;
    this.block = [];
    const loose = block.filter(({ looseness }) => looseness === "edge");
    const pairs = pairsIn(loose);
    const areLooseColors =
      loose.length > 0 && !hasAdjacency && areColors(pairs, loose[0].context, this.graph);
    const mentions = block.filter(
      ({ looseness, context }) => context !== "counts" && (looseness !== "edge" || areLooseColors),
    );
    this.markFreshStart(mentions);
    for (const mention of mentions) this.note(mention);
    return mentions;
  }

  /** A block that colours every coloured vertex again, and not all as before, owes nothing to the old colours. */
  private markFreshStart(mentions: readonly Mention[]): void {
    const { said, listed } = this;
    const placements = mentions.filter(({ type, until }) => type === "placement" && until === undefined);
    const pairs = pairsIn(placements);
    if (pairs.length < MIN_FRESH) return;
    const [lasts, firsts] = [new Map(pairs), new Map(pairs.reverse())];
    if (firsts.size < MIN_FRESH) return;
    const old = [...said];
    // A block that comes back to the old colours is a loop.
    const differs = (colors: Map<number, string>): boolean =>
      old.some(([vertex, color]) => (colors.get(vertex) ?? color) !== color);
    if (
      old.every(([vertex]) => firsts.has(vertex) || listed.has(vertex)) &&
      differs(firsts) &&
      differs(lasts)
    )
      placements[0].startsAfresh = true;
  }
}
