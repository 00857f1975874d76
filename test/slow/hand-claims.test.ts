/** The claims of real replies on hands, against a plain evaluator, and those of our own replies against `verify`. */
import { beforeAll, describe, expect, it } from "vitest";
import { type Annotation, annotate, verify } from "../../dist/index.js";
import { type PlainEquation, plainEquations } from "../reference/equations.js";
import { examplesOf, TASKS } from "../support/formatted.js";
import { QUIET, usePool } from "../support/pool.js";
import { describeShared, readShared } from "../support/shared.js";

interface Reply {
  kind: string;
  completion: string;
  expected: boolean | null;
}

function claimAt({ claims }: Annotation, { start, end }: PlainEquation): number {
  return claims.findIndex((claim) => claim.type === "equation" && claim.start >= start && claim.end <= end);
}

/** Says what was measured, for the manual. */
function share(name: string, count: number, total: number): number {
  console.info(`${name}: ${count} of ${total}`);
  return count / total;
}

describeShared("real replies on hands", () => {
  let replies: { row: Reply; annotation: Annotation; lines: PlainEquation[] }[];

  beforeAll(() => {
    replies = ["countdown", "reasoning_gym"]
      .flatMap((name) => readShared("data", "reasoning", `${name}.jsonl`).trim().split("\n"))
      .map((line): Reply => JSON.parse(line))
      .filter(({ kind }) => kind === "game24")
      .map((row) => ({ row, annotation: annotate(row), lines: plainEquations(row.completion) }));
  }, 120_000);

  it("give a claim before their final answer", () => {
    const read = replies.filter(({ row: { completion }, annotation: { claims } }) => {
      const answer = completion.lastIndexOf("<answer>");
      return claims.length > Number(answer < 0) && (answer < 0 || claims[0].end <= answer);
    });
    expect(share("Replies with a claim", read.length, replies.length)).toBeGreaterThanOrEqual(0.9);
  });

  it("have their plain equations read and labelled as the evaluator does", () => {
    const lines = replies.flatMap(({ annotation, lines }) =>
      lines.map((line) => ({ ...line, valid: annotation.claims[claimAt(annotation, line)]?.valid })),
    );
    const read = lines.filter(({ valid }) => valid !== undefined);
    const agreed = read.filter(({ valid, isTrue }) => valid === isTrue);
    expect(lines.filter(({ isTrue }) => !isTrue).length).toBeGreaterThan(100);
    expect(share("Plain equations read", read.length, lines.length)).toBeGreaterThanOrEqual(0.98);
    expect(share("Labels that agree", agreed.length, read.length)).toBeGreaterThanOrEqual(0.995);
  });

  it("have a planted fault found at its place", () => {
    let [trials, found] = [0, 0];
    for (const { row, annotation, lines } of replies) {
      if (!row.expected || annotation.first_error !== null) continue;
      const characters = [...row.completion];
      // A false line in such a reply is a goal under trial, which has no true digit to spoil.
      for (const line of lines.filter(({ isTrue }) => isTrue).slice(0, 3)) {
        for (let at = line.start; at < line.end; at++) {
          if (!/\d/.test(characters[at])) continue;
          const completion = characters.with(at, `${((Number(characters[at]) + at) % 9) + 1}`).join("");
          // A change to a list's number, say, leaves the line true.
          if (plainEquations(completion).find(({ start }) => start === line.start)?.isTrue !== false)
            continue;
          const planted = annotate({ ...row, completion });
          trials++;
          found += Number(planted.first_error === claimAt(planted, line) + 1);
        }
      }
    }
    expect(trials).toBeGreaterThan(1000);
    expect(share("Planted faults found", found, trials)).toBeGreaterThanOrEqual(0.98);
  });
});

describe.each([{}, { thinking: true }])("our worked replies on hands, with %j", (style) => {
  it.each(TASKS)("have no error in the task %s, and a claim for each move", async (task) => {
    const options = { kind: "game24", task, format: "sft", count: 60, seed: 5, ...style, ...QUIET } as const;
    const rows = task === "solve" ? usePool().generate(options) : usePool().label(options);
    for (const { row, reply: completion } of await examplesOf(rows)) {
      const rollout = { ground_truth: row.ground_truth, completion };
      const { claims, first_error, correct, solved_at } = annotate(rollout);
      expect([correct, first_error], completion).toEqual([true, null]);
      const moves = [...completion.matchAll(/^[-\d/]+ [-+*/] [-\d/]+ = [-\d/]+(?= \(left)/gm)];
      const labels = moves.map(({ index }) => claims.find(({ start }) => start === index));
      expect(
        labels.map((claim) => claim?.valid && typeof claim.solvable),
        completion,
      ).toEqual(moves.map(() => "boolean"));
      if (task === "solve" || task === "trace") expect(solved_at, completion).not.toBeNull();
      if (task !== "trace" || "thinking" in style) continue;
      const steps = verify(rollout).steps?.filter(({ text }) => !text.startsWith("undo"));
      expect(
        labels.map((claim) => claim?.solvable),
        completion,
      ).toEqual(steps?.map(({ solvable }) => solvable));
    }
  });
});
