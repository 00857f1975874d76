import { describe, expect, it } from "vitest";
import { type GenerateOptions, prompt, solve } from "../../../../dist/index.js";
import { chain } from "../../../../dist/kinds/chain/kind.js";
import { wordsAt } from "../../../../dist/kinds/chain/words.js";
import { solveChain } from "../../../reference/chain/solver.js";
import { shift } from "../../../reference/chain/text.js";
import { Random, range } from "../../../reference/random.js";
import { gymChains, otherResult } from "../../../support/chains.js";
import { useScratch } from "../../../support/cli.js";
import { collect, groupBy, usePool } from "../../../support/pool.js";

const pool = usePool();
const MODES = ["deduction", "induction", "abduction", "transduction"];
const LEVELS = [1, 2, 3, 4, 5];

const rowsOf = (options: GenerateOptions) => collect(pool.generate({ kind: "chain", ...options }));
const shareOf = <T>(items: T[], test: (item: T) => boolean) => items.filter(test).length / items.length;
const commonest = (values: string[]) =>
  [...groupBy(values, String).values()].sort((a, b) => b.length - a.length)[0];

describe("a chain's question", () => {
  it.each(LEVELS)("gives a plain solver every step's answer at difficulty %i", async (difficulty) => {
    const chains = await gymChains(pool, { count: 2000, minSteps: 5, maxSteps: 30, difficulty });
    const families = new Map(MODES.map((mode) => [mode, new Set<number>()]));
    const types = new Set<string>();
    const wrong = chains.filter(({ question, answer, metadata }) => {
      const solved = solveChain(question);
      for (const { mode, family, type } of solved.slice(0, -1)) {
        families.get(mode)?.add(family);
        types.add(`${mode} ${type}`);
      }
      const steps = solved.map(({ mode, answer }) => ({ mode, answer }));
      return (
        JSON.stringify(steps) !== JSON.stringify(metadata.steps) ||
        answer !== steps.at(-1)?.answer ||
        Number(answer) > 999 ||
        solved.some(({ printed }) => printed > 0)
      );
    });
    expect(wrong).toEqual([]);
    expect([...families.values()].map(({ size }) => size)).toEqual([6, 7, 7, 7]);
    expect(types.size).toBe(12);
    expect(new Set(chains.map(({ metadata }) => metadata.steps.length)).size).toBe(26);
  });

  it.each([5, 30])("passes a changed result on to the answer, at %i steps", async (steps) => {
    const random = new Random(steps);
    const chains = await gymChains(pool, {
      count: 1000,
      minSteps: steps,
      maxSteps: steps,
      curriculum: "difficulty",
    });
    const trials = chains.map(({ question, answer }, index) => {
      const place = index % (steps - 1);
      const solved = solveChain(question, (step, result, people) =>
        step === place ? otherResult(result, people, random) : result,
      );
      const third = Math.floor((3 * place) / (steps - 1));
      return { ...solved[place], third, changed: solved[steps - 1].answer !== answer };
    });
    // An average over all trials could hide one sort of step that washes out.
    for (const column of ["third", "type", "mode"] as const)
      for (const [value, group] of groupBy(trials, (trial) => trial[column]))
        expect(
          shareOf(group, ({ changed }) => changed),
          `${column} ${value}`,
        ).toBeGreaterThanOrEqual(0.95);
  });

  it.each([1, 3])("cannot be guessed, even from its last step, at difficulty %i", async (difficulty) => {
    const chains = await gymChains(pool, { count: 10_000, difficulty });
    expect(commonest(chains.map(({ answer }) => answer)).length).toBeLessThanOrEqual(200);
    // Learns the commonest answer to each last step from one half, and tries it on the other.
    const lastStep = ({ question }: { question: string }) =>
      question
        .match(/^Step .*/gm)
        ?.at(-1)
        ?.replace(/step \d+/gi, "step");
    const learnt = groupBy(chains.slice(0, 5000), lastStep);
    const guesses = new Map(
      [...learnt].map(([text, rows]) => [text, commonest(rows.map(({ answer }) => answer))[0]]),
    );
    expect(
      shareOf(chains.slice(5000), (row) => guesses.get(lastStep(row)) === row.answer),
    ).toBeLessThanOrEqual(0.05);
  });

  it("prints its inputs with reveal, and is otherwise the same chain", async () => {
    const [plain, revealed] = await Promise.all(
      [false, true].map((reveal) => rowsOf({ count: 100, split: "test", reveal })),
    );
    expect(revealed.map(({ problem }) => problem.replace(" reveal", ""))).toEqual(
      plain.map(({ problem }) => problem),
    );
    for (const row of revealed) {
      const solved = solveChain(prompt(row));
      expect(solved.filter(({ printed }) => printed === 0)).toEqual([]);
      expect(solved.at(-1)?.answer).toBe(row.answer);
    }
  });

  it.each(LEVELS)("has example words that fix a rearrangement and a shift, at difficulty %i", (level) => {
    for (const word of wordsAt(level)) {
      const shifts = range(26).map((by) =>
        [...word]
          .map((letter) => shift(letter, by))
          .sort()
          .join(""),
      );
      expect([new Set(word).size, new Set(shifts).size], word).toEqual([[3, 4, 4, 5, 6][level - 1], 26]);
    }
  });
});

describe("generating chains", () => {
  it("spreads the modes evenly at each position but the last", async () => {
    const chains = await gymChains(pool, { count: 4000, minSteps: 6, maxSteps: 6 });
    for (const place of range(5))
      for (const mode of MODES)
        expect(
          Math.abs(shareOf(chains, ({ metadata }) => metadata.steps[place].mode === mode) - 0.25),
        ).toBeLessThan(0.03);
  });

  it.each([["deduction:2,induction"], [["induction:0.5", "deduction", "abduction:0"]]])(
    "weighs the modes %j",
    async (modes) => {
      const chains = await gymChains(pool, { count: 1000, modes });
      const drawn = chains.flatMap(({ metadata }) => metadata.steps.slice(0, -1).map(({ mode }) => mode));
      expect(new Set(drawn)).toEqual(new Set(["deduction", "induction"]));
      expect(shareOf(drawn, (mode) => mode === "deduction")).toBeCloseTo(2 / 3, 1);
    },
  );

  it.each([
    [{}, [5, 6, 7, 8, 9, 10]],
    [{ minSteps: 100 }, [100]],
    [{ maxSteps: 1 }, [1]],
    [{ minSteps: 9 }, [9, 10]],
  ])("keeps to the lengths of %j", async (options, lengths) => {
    const chains = await gymChains(pool, { count: 60, curriculum: "length", ...options });
    expect([...new Set(chains.map(({ question }) => solveChain(question).length))]).toEqual(lengths);
  });

  it("asks for more at each difficulty", async () => {
    const chains = await gymChains(pool, { count: 2500, curriculum: "difficulty" });
    const sizes = range(5).map((level) =>
      chains.slice(level * 500, level * 500 + 500).reduce((sum, { question }) => sum + question.length, 0),
    );
    expect(sizes).toEqual(sizes.toSorted((a, b) => a - b));
  });

  it("joins from shards, and leaves out what is excluded", async () => {
    const whole = await rowsOf({ count: 600 });
    const shards = await Promise.all(range(3).map((index) => rowsOf({ count: 600, shard: `${index}/3` })));
    expect(shards.flat()).toEqual(whole);
    const others = await rowsOf({ count: 600, exclude: whole });
    expect(new Set([...whole, ...others].map(({ problem }) => problem)).size).toBe(1200);
  });

  it.each([
    [{ minSteps: 8, maxSteps: 7 }, /more than the most/],
    [{ maxSteps: 101 }, /from 1 to 100/],
    [{ modes: "guessing" }, /expected one of deduction/],
    [{ modes: "deduction:-1" }, /weight/],
    [{ modes: "deduction:0" }, /above 0/],
    [{ modes: "deduction,deduction" }, /twice/],
    [{ task: "check" }, /only task of a chain is solve/],
    [{ format: "finereason" }, /FineReason has no layout/],
  ] as const)("refuses %j", async (options, message) => {
    await expect(rowsOf(options)).rejects.toThrow(message);
  });
});

describe("a chain's text", () => {
  it("is plain ASCII that gives back its answer", async () => {
    for (const { problem, answer } of await rowsOf({ count: 200, curriculum: "difficulty" })) {
      expect(problem).toMatch(/^[\w |]+$/);
      expect(solve(problem).solution).toBe(answer);
    }
  });

  it("keeps its meaning and its fingerprint", () => {
    const text = "chain 3 83 wolf Finn | tally 6 4 2 | cipher | fold 3 8";
    // 83 + 2 + 6 + 4 + 4 = 99; wolf shifted by 6, 9, 14, 14 is cxzt; 3 + 48 + 78 + 80 + 297 + 48.
    expect(solve(text).solution).toBe("554");
    // From Python's SHA-256 of "83 wolf Finn 99 cxzt 554".
    expect(chain.parse(text.replace(" |", "  reveal|")).fingerprint()).toBe(668558998503886);
  });

  it.each([
    ["chain 2 83 wolf Finn | fold 3 8", "chain 3 83 wolf Finn | fold 3 8"],
    ["chain 3 83 wolf Finn | unlock 0 3 | fold 3 8", "chain 3 83 wolf Finn | unlock 0 7 | fold 3 8"],
  ])("puts one question in one split, as %s or %s", (first, second) => {
    const [one, other] = [chain.parse(first), chain.parse(second)];
    expect([one.question(), one.fingerprint()]).toEqual([other.question(), other.fingerprint()]);
  });

  it.each([
    "chain 3 83 wolf Finn|cipher |fold 3 8",
    " chain  3 83 wolf Finn |\tcipher| fold 3  8",
    "3 83 wolf Finn | cipher | fold 3 8",
  ])("is tidied from %j", (text) => {
    expect(chain.parse(text).text).toBe("chain 3 83 wolf Finn | cipher | fold 3 8");
  });

  it.each([
    ["chain 6 83 wolf Finn | fold 3 8", /expected a chain to start like/],
    ["chain 3 100 wolf Finn | fold 3 8", /expected a chain to start like/],
    ["chain 3 83 wolves Finn | fold 3 8", /must have 4 letters/],
    ["chain 3 83 wolf Zed | fold 3 8", /expected one of Ada/],
    ["chain 3 83 wolf Finn", /1 to 100 steps, not 0/],
    [`chain 3 83 wolf Finn ${"| cipher ".repeat(100)}| fold 3 8`, /1 to 100 steps, not 101/],
    ["chain 3 83 wolf Finn | cipher", /step 1 is the last/],
    ["chain 3 83 wolf Finn | fold 3 8 | fold 3 8", /only the last step/],
    ["chain 3 83 wolf Finn | constructor | fold 3 8", /unknown family 'constructor'/],
    ["chain 3 83 wolf Finn || fold 3 8", /step 1 has the unknown family '\|'/],
    ["chain 3 83 wolf Finn | fold 3", /too few numbers/],
    ["chain 3 83 wolf Finn | fold 3 8 1", /too many numbers/],
    ["chain 3 83 wolf Finn | fold 03 8", /'03' where fold takes a whole number from 2 to 3/],
    ["chain 3 83 wolf Finn | sieve 3 72 90 18 | fold 3 8", /no sound step of sieve/],
    ["chain published 5 %E0", /percent-encoded/],
  ])("refuses %s", (text, message) => {
    expect(() => solve(text)).toThrow(message);
  });
});

describe("chains on the command line", () => {
  const { run, write } = useScratch();
  const REFUSAL = /^[^\n]*a chain has no states or moves to search[^\n]*\n$/;

  it("follow every option, in the same bytes on any number of threads", () => {
    const command =
      "generate chain --count 600 --min-steps 3 --max-steps 4 --modes abduction --difficulty 1 --reveal " +
      "--curriculum length --split test --format reasoning-gym";
    const { stdout } = run(`${command} --threads 1`);
    expect(run(`${command} --threads 2`).stdout).toBe(stdout);
    const rows = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(rows.map(({ metadata }) => metadata.num_steps)).toEqual(
      range(600).map((at) => (at < 300 ? 3 : 4)),
    );
    expect(solveChain(rows[0].question).map(({ mode, printed }) => [mode, printed > 0])).toEqual([
      ["abduction", true],
      ["abduction", true],
      ["deduction", true],
    ]);
  });

  it("cannot be labelled", () => {
    expect(run("label chain")).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(REFUSAL),
    });
  });

  it.each(["check", "tree", "label --from"])("get an error row from %s", (command) => {
    write("chains.txt", "chain 3 83 wolf Finn | fold 3 8\n");
    expect(run(`${command} chains.txt`)).toMatchObject({ status: 1, stdout: expect.stringMatching(REFUSAL) });
  });
});
