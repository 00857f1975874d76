/** The kernel reads edges 64 bytes at a time. Here it is held to a reader that takes one edge at a time. */
import fc from "fast-check";
import { expect, it } from "vitest";
import { Kernel } from "../../../dist/kernel/kernel.js";
import { KIND_NAMES } from "../../../dist/kinds/catalog.js";

const VERTICES = 40;
const COLORING = KIND_NAMES.indexOf("coloring");

function edgesOf(text: string): number[][] | undefined {
  if (!/^( \d{1,4}-\d{1,4})*$/.test(text)) return undefined;
  const edges = (text.match(/\S+/g) ?? []).map((edge) => edge.split("-").map(Number));
  return edges.every(([a, b]) => a !== b && Math.max(a, b) < VERTICES) ? edges : undefined;
}

const vertex = fc.noBias(fc.nat(VERTICES - 1));
const edge = fc.tuple(vertex, vertex).filter(([a, b]) => a !== b);
const slip = fc.tuple(fc.noBias(fc.nat(999)), fc.nat(1), fc.constantFrom("", " ", "-", "0", "7", ":", "/"));

it("takes just the edges that are written, and refuses every slip", () => {
  const kernel = new Kernel();
  const edges = fc.array(edge, { maxLength: 45, size: "max" });
  const property = fc.property(edges, fc.array(slip, { maxLength: 2 }), edge, (written, slips, other) => {
    let text = written.map(([a, b]) => ` ${a}-${b}`).join("");
    for (const [place, cut, added] of slips) {
      const at = 1 + (place % Math.max(1, text.length));
      if (text !== "") text = text.slice(0, at) + added + text.slice(at + cut);
    }
    const expected = edgesOf(text);
    expect(kernel.load(COLORING, `n=${VERTICES} k=${VERTICES}${text}`)).toBe(expected !== undefined);
    if (!expected) return;
    for (const [a, b] of [...expected, other]) {
      // Every vertex has its own colour, but for these two.
      kernel.loadState(Array.from({ length: VERTICES }, (_, v) => 1 + (v === b ? a : v)).join(" "));
      const joined = expected.some((ends) => ends.includes(a) && ends.includes(b));
      expect(kernel.search(1000)).toBe(joined ? -1 : 1);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
