/** Reads graphs in the DIMACS format: `p edge VERTICES EDGES`, then `e A B` with vertices from 1. */

import { badOption, quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import { errorLine, type Framed, type FrameOptions, type LineFramer } from "../framer.js";

interface Graph {
  line: number;
  vertices: number;
  /** Each as `low * vertices + high`, so that a repeated or two-way edge counts once. */
  edges: Set<number>;
  /** The edges that the `p` line promises, and the `e` lines seen. */
  promised: number;
  listed: number;
  /** The first thing found wrong. */
  fault?: string;
}

/** Comments, and the vertex weights that some benchmark graphs carry. */
const IGNORED = /^(c|n\s|$)/i;

function startGraph(text: string, line: number): Graph {
  const match = /^p\s+(?:edges?|col)\s+(\d+)(?:\s+(\d+))?$/i.exec(text);
  const vertices = Number(match?.[1]);
  const graph: Graph = { line, vertices, edges: new Set(), promised: Number(match?.[2] ?? 0), listed: 0 };
  if (Number.isNaN(vertices)) graph.fault = `expected 'p edge VERTICES EDGES', not ${quote(text)}`;
  else if (vertices > LIMITS.vertices)
    graph.fault = `${vertices} vertices, past the limit of ${LIMITS.vertices}`;
  return graph;
}

/** Returns what is wrong with the edge, if anything. */
function addEdge({ vertices, edges }: Graph, text: string, line: number): string | undefined {
  const match = /^e\s+(-?\d+)\s+(-?\d+)(?:\s+[\d.]+)?$/i.exec(text);
  if (!match) return `line ${line} is not an edge: ${quote(text)}`;
  const ends = [Number(match[1]), Number(match[2])];
  const outside = ends.find((vertex) => vertex < 1 || vertex > vertices);
  if (outside !== undefined) return `line ${line} names vertex ${outside}, outside 1 to ${vertices}`;
  if (ends[0] === ends[1]) return `line ${line} is a self-loop at vertex ${ends[0]}`;
  edges.add((Math.min(...ends) - 1) * vertices + Math.max(...ends) - 1);
  return undefined;
}

function graphLine({ vertices, edges, fault }: Graph): string {
  if (fault) return errorLine("graph", fault);
  const pairs = Array.from(edges, (edge) => ` ${Math.floor(edge / vertices)}-${edge % vertices}`);
  return JSON.stringify({ kind: "coloring", problem: `n=${vertices}${pairs.join("")}` });
}

export class DimacsFramer implements LineFramer {
  readonly done: Framed[] = [];
  private graph: Graph | undefined;
  /** The first graph starts with the comments above it. */
  private firstLine: number | undefined;

  constructor(private readonly options: FrameOptions) {}

  add(text: string, line: number): void {
    if (this.options.colors === undefined) {
      throw badOption("colors", "a DIMACS graph does not say how many colours it may use; give --colors K");
    }
    if (text !== "") this.firstLine ??= line;
    if (IGNORED.test(text)) return;
    if (!this.graph) {
      // Anything else above the graph is a title.
      if (/^[pe]\s/i.test(text)) this.graph = startGraph(text, this.firstLine ?? line);
    } else if (/^p\s/i.test(text)) {
      this.end();
      this.graph = startGraph(text, line);
    } else {
      this.graph.listed++;
      this.graph.fault ??= addEdge(this.graph, text, line);
    }
  }

  end(): void {
    if (!this.graph) return;
    const { line, promised, listed, fault } = this.graph;
    // Some published graphs count each edge from both ends, and list it once.
    if (!fault && listed < promised && listed * 2 !== promised) {
      this.options.warn?.(
        `the graph on line ${line} lists ${listed} of its ${promised} edges; is it cut off?`,
      );
    }
    this.done.push({ line, text: graphLine(this.graph) });
  }
}
