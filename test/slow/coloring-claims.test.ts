import { expect, it } from "vitest";
import { annotate } from "../../dist/index.js";
import { parseGraph } from "../reference/coloring.js";
import { plainLines } from "../reference/coloring-lines.js";
import { describeShared, readShared } from "../support/shared.js";

interface Row {
  kind: string;
  problem: string;
  completion: string;
}

function annotated() {
  return readShared("data/reasoning/reasoning_gym.jsonl")
    .trim()
    .split("\n")
    .map((line): Row => JSON.parse(line))
    .filter(({ kind }) => kind === "coloring")
    .map((row) => ({ row, verdict: annotate(row), lines: plainLines(row.problem, row.completion) }));
}

describeShared("real reasoning about graphs", () => {
  it("gives a claim before the answer in 90% of replies", () => {
    const replies = annotated();
    const read = replies.filter(({ row, verdict: { claims } }) => {
      const [working] = row.completion.split("<answer>");
      return claims.slice(0, -1).some(({ end }) => end <= [...working].length);
    });
    expect(replies).toHaveLength(240);
    expect(read.length / replies.length).toBeGreaterThanOrEqual(0.9);
  });

  it("reads 98% of plain placements, and labels 99.5% as a brute force does", () => {
    const total = { lines: 0, read: 0, labels: 0, agreed: 0 };
    for (const { verdict, lines } of annotated()) {
      for (const { start, end, labels } of lines) {
        total.lines++;
        const claim = verdict.claims.find((one) => one.start >= start && one.end === end);
        if (claim?.type !== "placement") continue;
        total.read++;
        for (const [name, label] of Object.entries(labels)) {
          total.labels++;
          if (claim[name as keyof typeof labels] === label) total.agreed++;
        }
      }
    }
    expect(total.lines).toBeGreaterThan(500);
    expect(total.read / total.lines).toBeGreaterThanOrEqual(0.98);
    expect(total.agreed / total.labels).toBeGreaterThanOrEqual(0.995);
  });

  it("finds 98% of the steps whose colour was changed to that of an earlier neighbour", () => {
    const total = { planted: 0, found: 0 };
    for (const { row, verdict, lines } of annotated()) {
      if (verdict.first_error !== null) continue;
      const { edges } = parseGraph(row.problem);
      const steps = lines.filter(({ labels }) => labels.valid);
      for (const [at, { start, end, vertex }] of steps.entries()) {
        const rival = steps
          .slice(0, at)
          .findLast((other) =>
            edges.some(
              (edge) => edge.includes(vertex) && edge.includes(other.vertex) && other.vertex !== vertex,
            ),
          );
        const letters = [...row.completion];
        if (!rival || !/colou?r \d$/i.test(letters.slice(start, end).join(""))) continue;
        if (steps.slice(0, at).some((other) => other.vertex === vertex)) break;
        const { claims, first_error } = annotate({
          ...row,
          completion: letters.with(end - 1, String(rival.color)).join(""),
        });
        total.planted++;
        if (first_error !== null && claims[first_error - 1].end === end) total.found++;
      }
    }
    expect(total.planted).toBeGreaterThan(50);
    expect(total.found / total.planted).toBeGreaterThanOrEqual(0.98);
  });
});
