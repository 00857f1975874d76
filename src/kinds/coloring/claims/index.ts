/**
 * The claims of a graph colouring. Maps, lists and tables are found first, as snapshots. The text between them is cut
 * into sentences and clauses, and a clause is a claim only if one of a few phrases fills it, so that unknown wording
 * gives nothing. A clause that names no vertex takes the topic of its line, where there is just one. What was found is
 * then put into the puzzle's own numbering.
 */
import { type Assignment, assignments } from "../../assignments.js";
import type { Claiming, Statement } from "../../claims.js";
import { Plain } from "../../plain.js";
import type { Graph } from "../graph.js";
import type { Coloring, Colors } from "../puzzle.js";
import { readLegend } from "./legend.js";
import { isSnapshot, type Mention } from "./mention.js";
import { Numbering } from "./numbering.js";
import { Prose } from "./prose.js";
import { snapshotsIn } from "./snapshots.js";
import { folded } from "./words.js";

/** This many mentions settle how a text counts, so that the rest need not be held. */
const SAMPLE = 2000;

function* mentionsIn(text: string, graph: Graph): Generator<Mention> {
  const prose = new Prose(text, graph);
  let from = 0;
  for (const { start, end, mention } of snapshotsIn(text, graph)) {
    yield* prose.read(from, start);
    from = end;
    if (!mention) continue;
    prose.note(mention);
    yield mention;
  }
  yield* prose.read(from, text.length);
}

function* read(source: string, { graph }: Coloring, start: Colors): Iterable<Statement<Assignment>> {
  const plain = new Plain(source);
  const text = folded(plain.text);
  const legend = readLegend(text, graph.colors);
  const { start: from = 0, end: to = 0 } = legend.run ?? {};
  const mentions = mentionsIn(text.slice(0, from) + "_".repeat(to - from) + text.slice(to), graph);
  const sample: Mention[] = [];
  for (let next = mentions.next(); !next.done; next = mentions.next())
    if (sample.push(next.value) >= SAMPLE) break;
  const numbering = new Numbering(text, legend, sample, graph, start);
  const latest = new Map<number, number>();
  for (const part of [sample, mentions]) {
    for (const mention of part) {
      const facts = numbering
        .factsOf(mention)
        .filter(({ place, value, isDenied }) => start[place] === 0 || (start[place] === value) === isDenied);
      if (facts.length === 0) continue;
      const { type, pairs, assumed, startsAfresh } = mention;
      const span = plain.sourceSpan(mention.start, mention.end);
      let until =
        mention.until === undefined ? undefined : plain.sourceSpan(mention.start, mention.until).end;
      // A colour is ruled out only while the neighbours keep theirs, so a denial lasts only if it takes one back.
      if (type !== "exclusion") for (const { place, value } of facts) latest.set(place, value);
      else if (!facts.some(({ place, value }) => latest.get(place) === value)) until ??= span.end;
      yield {
        start: span.start,
        end: span.end,
        type:
          type === "placement" || type === "exclusion"
            ? type
            : pairs.length > 1 || graph.vertices === 1
              ? "state"
              : "placement",
        assumed,
        facts,
        isWhole: startsAfresh ?? (isSnapshot(mention) && pairs.length === graph.vertices),
        until,
      };
    }
  }
}

export const claims: Claiming<Colors, Coloring, Assignment> = {
  read,
  ...assignments<Colors, Coloring>({
    highest: ({ graph }) => graph.colors,
    valueAt: (state, vertex) => state[vertex],
    put: (_puzzle, state, vertex, color) => state.with(vertex, color),
    neighbors: ({ graph }, vertex) => graph.neighbors[vertex],
  }),
};
