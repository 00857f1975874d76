/** `annotate` on real replies, and on floods. */
import { describe, expect, it, vi } from "vitest";
import { annotate, verify } from "../../dist/index.js";
import { threadKernel } from "../../dist/kernel/kernel.js";
import { Random } from "../reference/random.js";
import { isFoundAt, plantFault, totalCredit } from "../support/annotated.js";
import { CAFE } from "../support/grids.js";
import { collect, usePool } from "../support/pool.js";
import { describeShared, readShared } from "../support/shared.js";

interface Rollout {
  kind: string;
  problem: string;
  completion: string;
}

function realReplies(kind: string): Rollout[] {
  return ["countdown", "gridpuzzle", "reasoning_gym"]
    .flatMap((file) => readShared(`data/reasoning/${file}.jsonl`).trim().split("\n"))
    .map((line): Rollout => JSON.parse(line))
    .filter((row) => row.kind === kind);
}

describeShared("real replies", () => {
  it.each([
    ["game24", 0.9],
    ["coloring", 0.9],
    ["sudoku", 0.8],
    ["grid", 0.8],
  ])("on %s make a claim before their last one, in a share of at least %d", (kind, least) => {
    const annotations = realReplies(kind).map((row) => annotate(row));
    expect(annotations.every(({ read_to_end }) => read_to_end)).toBe(true);
    const share = annotations.filter(({ claims }) => claims.length > 1).length / annotations.length;
    expect(share).toBeGreaterThanOrEqual(least);
  });

  it.each(["game24", "coloring", "sudoku", "grid"])("on %s are solved, if their answer is right", (kind) => {
    const right = realReplies(kind)
      .filter((row) => verify(row).correct)
      .map((row) => ({ completion: row.completion, ...annotate(row) }));
    expect(right.length).toBeGreaterThan(10);
    for (const { completion, claims, solved_at } of right) {
      expect(solved_at, completion).not.toBeNull();
      const last = claims.findLast(({ type }) => type === "state");
      if (last?.possible && kind !== "game24")
        expect(last, completion).toMatchObject({ valid: true, solvable: true });
    }
  });

  it.each(["game24", "sudoku"])("on %s show a planted fault at its place", (kind) => {
    const random = new Random(kind);
    const found = realReplies(kind).flatMap((row) => {
      const { correct, first_error, claims } = annotate(row);
      const points = [...row.completion];
      // A step ends in the digit that it gives. A rounded decimal may stay true with another last digit.
      const steps = claims.filter(
        ({ type, assumed, start, end }) =>
          !assumed &&
          (type === "equation" || type === "placement") &&
          /(?:=|\bis|\bbe) [*$]*\d+\W*$/.test(points.slice(start, end).join("")),
      );
      if (!correct || first_error !== null) return [];
      return random
        .shuffle(steps)
        .slice(0, 4)
        .map((claim) => {
          const { completion, at } = plantFault(
            row.completion,
            claim,
            kind === "sudoku" ? Math.sqrt(row.problem.length) : 9,
            random,
          );
          return isFoundAt(annotate({ ...row, completion }), at);
        });
    });
    expect(found.length).toBeGreaterThan(40);
    expect(found.filter(Boolean).length / found.length).toBeGreaterThanOrEqual(0.98);
  });

  it.each(["game24", "coloring", "sudoku", "grid"])("on %s earn no more credit when said twice", (kind) => {
    for (const row of new Random(kind).shuffle(realReplies(kind)).slice(0, 200)) {
      const paragraphs = row.completion.split("\n\n");
      const once = totalCredit(row);
      for (const twice of [[...paragraphs, ...paragraphs], paragraphs.flatMap((text) => [text, text])])
        expect(totalCredit({ ...row, completion: twice.join("\n\n") }), row.completion).toBeLessThanOrEqual(
          once,
        );
    }
  });

  it("keep every word in the format prm", async () => {
    const rows = ["game24", "coloring", "sudoku", "grid"].flatMap((kind) => realReplies(kind).slice(0, 100));
    const converted = await collect(usePool().convert(rows, { format: "prm" }));
    const kept = converted.filter(
      ({ completions }, index) => (completions as string[] | undefined)?.join("") === rows[index].completion,
    );
    expect(kept.length + converted.filter(({ error }) => error).length).toBe(rows.length);
    expect(kept.length).toBeGreaterThan(0.95 * rows.length);
  });
});

describe("a flood", () => {
  const LOOPS = [
    [{ kind: "game24", problem: "3 3 8 8" }, "3 + 3 = 6\n8 * 3 = 24\n"],
    [{ kind: "sudoku", problem: ".".repeat(81) }, "r1c1 = 1\nr1c2 = 1\nr1c2 = 2\n"],
    [{ kind: "coloring", problem: "n=4 k=2 0-1 1-2 2-3" }, "v0 = 1\nv2 = 2\nundo\nundo\n"],
    [{ kind: "grid", problem: CAFE }, "Ada drank milk.\nAda drank tea.\n"],
  ] as const;

  it.each(LOOPS)("of 64,000 tokens is read to its end, with the searches of two rounds (%#)", (row, loop) => {
    const kernel = threadKernel();
    const searchesFor = (rounds: number): number => {
      const spy = vi.spyOn(kernel, "search");
      const { read_to_end, repeats } = annotate({ ...row, completion: loop.repeat(rounds) });
      expect(read_to_end).toBe(true);
      expect(repeats).toBeGreaterThanOrEqual(rounds - 2);
      const { length } = spy.mock.calls;
      spy.mockRestore();
      return length;
    };
    expect(searchesFor(8000)).toBe(searchesFor(2));
  });

  it.each(LOOPS)("of 10 MB gets a verdict, which says that it was not read to the end (%#)", (row, loop) => {
    for (const piece of [loop, "(", "9", "undo\n", "😀", "let me start over "]) {
      const completion = piece.repeat(1e7 / piece.length);
      expect(annotate({ ...row, completion }), piece).toMatchObject({ read_to_end: false });
    }
  });
});
