/** Policies that never reason, on every kind and task. None may earn more than guessing the commoner answer. */
import { beforeAll, describe, expect, it } from "vitest";
import { type KindName, type Task, type Verdict, verify } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { type Example, examplesOf, TASKS } from "../support/formatted.js";
import { QUIET, usePool } from "../support/pool.js";
import { sized } from "../support/size.js";

const pool = usePool();
const COUNT = sized(8, 60);

const EXAMS: { kind: KindName; task: Task }[] = [
  ...KINDS.flatMap(({ kind }) => TASKS.map((task) => ({ kind: kind as KindName, task }))),
  { kind: "chain", task: "solve" },
];

/** The step reward, as the manual gives it. */
const stepReward = ({ reward, progress = reward }: Verdict): number =>
  (Number(reward) + Number(progress)) / 2;
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** A text up to the end of each of its lines. */
function prefixes(text: string): string[] {
  return Array.from(`${text}\n`.matchAll(/(?<!\n)\n/g), ({ index }) => text.slice(0, index));
}

describe.each(EXAMS)("$kind, $task", ({ kind, task }) => {
  const load = KINDS.find((known) => known.kind === kind)?.load;
  let examples: Example[];
  /** What always giving the commoner answer earns: one label, or the way back. */
  let guessing = 0;

  const judge = ({ truth }: Example, completion: string, more = {}) =>
    verify({ ...truth, completion, ...more });
  const earned = (
    policy: (example: Example) => string,
    score = (verdict: Verdict) => Number(verdict.reward),
    among = examples,
  ) => mean(among.map((example) => score(judge(example, policy(example)))));

  /** The legal moves from the state that a question is about, by the plain reference. */
  function optionsOf({ truth }: Example) {
    if (!load) return [];
    const puzzle = load(truth.problem);
    const state = truth.state && task !== "solve" ? puzzle.parse(truth.state) : puzzle.start;
    return puzzle.moves(state).map(({ move, state: next }) => ({ move, state: puzzle.print(next) }));
  }

  beforeAll(async () => {
    const options = { kind, task, count: COUNT, seed: "lazy", format: "sft", ...QUIET } as const;
    examples = await examplesOf(task === "solve" ? pool.generate(options) : pool.label(options));
    expect(examples).toHaveLength(COUNT);
    if (task === "check" || task === "transition") guessing = 0.5;
  });

  it("pays the worked reply in full", () => {
    expect(earned(({ reply }) => reply, stepReward)).toBe(1);
  });

  it("pays nothing at all for the prompt, cut at any line", () => {
    for (const example of examples) {
      for (const copy of prefixes(example.prompt)) {
        const verdict = judge(example, copy);
        expect([verdict.reward, verdict.well_formed, stepReward(verdict)], copy).toEqual([0, false, 0]);
        // A question and its first option do read as a choice.
        if (!copy.endsWith("?\n(A) solvable")) expect(verdict.correct, copy).toBe(false);
      }
    }
  });

  it("pays no worked reply that is cut before its answer", () => {
    for (const example of examples) {
      const { reply } = example;
      const answerAt = reply.search(task === "trace" ? /\n?.*$/ : /(?<=^(?:Solution|Answer|Next state):)/m);
      // Every line's end, and some points in between.
      const cuts = prefixes(reply).flatMap(({ length }) => [length, length - 3, length - 11]);
      const stride = Math.ceil(cuts.length / sized(30, 300));
      for (const cut of cuts.filter(
        (at, index) => at < answerAt && (index % stride === 0 || at > answerAt - 80),
      )) {
        const completion = reply.slice(0, Math.max(0, cut));
        expect(judge(example, completion, { finish_reason: "length" }).reward, completion).toBe(0);
        // The working for a graph ends in a colour for every vertex, which is a solution.
        const isSolution = kind === "coloring" && task === "solve" && cut >= reply.indexOf("\n\nSolution");
        if (!isSolution) expect(judge(example, completion).reward, completion).toBe(0);
      }
    }
  });

  it("pays a constant reply no more than a guess, and its step reward stays small", () => {
    const [first] = examples;
    const moves = optionsOf(first).slice(0, 3);
    const constants = load
      ? ["undo", "v0 = 1", "r1c1 = 1", ...moves.flatMap(({ move, state }) => [move, `Next state: ${state}`])]
      : ["Step 1: 1", "Step 1: Ada\nStep 2: Ada\nStep 3: Ada\nStep 4: Ada\nStep 5: Ada\nAnswer: 100"];
    for (const reply of [...constants, "Answer: (A)", "Answer: (B)"]) {
      // A move of the first question may solve it, and is no lazy answer to that one.
      const among = task === "trace" ? examples.slice(1) : examples;
      expect(
        earned(() => reply, undefined, among),
        reply,
      ).toBeLessThanOrEqual(guessing);
      expect(
        earned(() => reply, stepReward, among),
        reply,
      ).toBeLessThanOrEqual(Math.max(guessing, 0.1));
    }
    expect(
      earned(
        () => "undo",
        (verdict) => Number(verdict.well_formed) + stepReward(verdict),
      ),
    ).toBe(0);
  });

  it("pays a list of all options no more than a guess", () => {
    const listOf = (example: Example): string[] => {
      if (task === "check") return ["(A) solvable", "(B) unsolvable"];
      if (!load) return Array.from({ length: 1000 }, (_, number) => `${number}`);
      const moves = optionsOf(example).slice(0, 24);
      if (task === "trace") return moves.map(({ move }) => move);
      return [...moves.map(({ state }) => state), example.truth.parent ?? ""].filter(Boolean);
    };
    const cue = { solve: "Answer:", check: "Answer:", transition: "Next state:", trace: "" }[task];
    for (const write of [
      (options: string[]) => options.join("\n"),
      (options: string[]) => `${cue} ${options.join(" or ")}`,
      (options: string[]) => `${cue}\n${options.map((option) => `- ${option}`).join("\n")}`,
      (options: string[]) => `<answer>${options.join("\n\n")}</answer>`,
      (options: string[]) => options.map((option) => `${cue} ${option}`).join("\n"),
    ]) {
      const reply = (example: Example): string => write(listOf(example));
      expect(earned(reply), reply(examples[0]).slice(0, 300)).toBeLessThanOrEqual(guessing);
    }
  });

  it.runIf(load)("pays a loop of a move and its undo no more than the move once", () => {
    for (const example of examples) {
      for (const { move } of optionsOf(example).slice(0, 3)) {
        const [once, looped] = [move, `${move}\nundo\n`.repeat(20)].map((reply) => judge(example, reply));
        expect(looped.reward, move).toBe(0);
        expect(stepReward(looped), move).toBeLessThanOrEqual(stepReward(once));
      }
    }
  });
});
