/** Tells a colouring from the other numbers that a reply gives to vertices: neighbours, degrees and order. */
import type { Graph } from "../graph.js";
import type { Pair } from "./mention.js";

const COLORING = /colou?r|assign|solution|answer|state/;
const COUNTS =
  /degree|\bdeg\b|\bcounts?\b|number of (?:edges|neighbo|conn)|saturation|\bindex|\border\b|distance/;
const STRUCTURE = /adjacen|neighbo|\bedges?\b|connect|\bpaths?\b|\bcycle|component|matrix|\bchain|vertices:/;
/** Fewer pairs than this may all be edges or degrees by chance. */
const TELLING = 3;

export type Context = "coloring" | "counts" | "structure" | undefined;

/** What some words announce. */
export function contextOf(words: string): Context {
  const counts = words.search(COUNTS);
  if (COLORING.test(counts < 0 ? words : words.slice(counts))) return "coloring";
  if (counts >= 0) return COLORING.test(words) ? undefined : "counts";
  return STRUCTURE.test(words) ? "structure" : undefined;
}

/** Whether pairs of bare numbers, such as `0: 4`, give colours. */
export function areColors(pairs: readonly Pair[], context: Context, { neighbors, colors }: Graph): boolean {
  if (context === "counts") return false;
  const edges = pairs.filter(([vertex, value]) => neighbors[vertex]?.includes(Number(value))).length;
  const strays = pairs.filter(([, value]) => Number(value) > colors || value === "0").length;
  const areDegrees = pairs.every(([vertex, value]) => neighbors[vertex]?.length === Number(value));
  if (context === "coloring" && (pairs.length < TELLING || pairs.length === neighbors.length)) return true;
  if (edges === pairs.length || (areDegrees && pairs.length > 1)) return false;
  if (context === "structure") return pairs.length > TELLING && strays === 0 && 2 * edges < pairs.length;
  return context === "coloring" || 2 * strays <= pairs.length;
}
