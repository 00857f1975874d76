/** The claims in real replies about grids, against an evaluator that knows only the plainest lines. */
import { expect, it } from "vitest";
import { annotate } from "../../dist/index.js";
import { type PlainLine, plainLines } from "../reference/grid-lines.js";
import { describeShared, readShared } from "../support/shared.js";

describeShared("claims in published replies about grids", () => {
  it("covers the plain lines, and labels them as the published solution does", () => {
    const counts = { replies: 0, early: 0, lines: 0, covered: 0, judged: 0, labels: 0, agreed: 0 };
    for (const json of readShared("data/reasoning/gridpuzzle.jsonl").trim().split("\n")) {
      const row = JSON.parse(json);
      const { claims } = annotate(row);
      const lines = plainLines(row.problem, row.completion);
      const meets = (line: PlainLine, claim: (typeof claims)[number]): boolean =>
        claim.start < line.end && line.start < claim.end;
      counts.replies++;
      counts.early += Number(claims.some(({ type }) => type !== "state"));
      counts.lines += lines.length;
      counts.covered += lines.filter((line) => claims.some((claim) => meets(line, claim))).length;
      for (const claim of claims) {
        const own = lines.filter((line) => meets(line, claim));
        const parts = [...row.completion].slice(claim.start, claim.end).join("").split("\n");
        // The label of a table is known only if the evaluator has read all of its rows.
        if (own.length !== parts.filter((line) => /[\p{L}\p{N}]/u.test(line)).length) continue;
        counts.judged += own.length;
        counts.labels++;
        counts.agreed += Number(claim.possible === own.every(({ isTrue }) => isTrue));
      }
    }
    expect(counts.judged).toBeGreaterThan(counts.lines / 2);
    expect(counts.early / counts.replies).toBeGreaterThanOrEqual(0.8);
    expect(counts.covered / counts.lines).toBeGreaterThanOrEqual(0.98);
    expect(counts.agreed / counts.labels).toBeGreaterThanOrEqual(0.995);
  });
});
