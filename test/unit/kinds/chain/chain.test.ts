import { describe, expect, it } from "vitest";
import { type GenerateOptions, prompt, solve } from "../../../../dist/index.js";
import { wordsAt } from "../../../../dist/kinds/chain/choices.js";
import { chain } from "../../../../dist/kinds/chain/kind.js";
import { solveChain } from "../../../reference/chain/solver.js";
import { shift } from "../../../reference/chain/text.js";
import { range } from "../../../reference/random.js";
import { gymChains, shareOf } from "../../../support/chains.js";
import { collect, usePool } from "../../../support/pool.js";

const pool = usePool();
const LEVELS = [1, 2, 3, 4, 5];

const rowsOf = (options: GenerateOptions) => collect(pool.generate({ kind: "chain", ...options }));

describe("a chain's question", () => {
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
    expect(sizes).toEqual([...new Set(sizes)].sort((a, b) => a - b));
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
    expect(chain.series.parse(text.replace(" |", "  reveal|")).fingerprint()).toBe(668558998503886);
  });

  it.each([
    ["chain 2 83 wolf Finn | fold 3 8", "chain 3 83 wolf Finn | fold 3 8"],
    ["chain 3 83 wolf Finn | unlock 0 3 | fold 3 8", "chain 3 83 wolf Finn | unlock 0 7 | fold 3 8"],
  ])("puts one question in one split, as %s or %s", (first, second) => {
    const [one, other] = [chain.series.parse(first), chain.series.parse(second)];
    expect([one.question(), one.fingerprint()]).toEqual([other.question(), other.fingerprint()]);
  });

  it.each([
    "chain 3 83 wolf Finn|cipher |fold 3 8",
    " chain  3 83 wolf Finn |\tcipher| fold 3  8",
    "3 83 wolf Finn | cipher | fold 3 8",
  ])("is tidied from %j", (text) => {
    expect(chain.series.parse(text).text).toBe("chain 3 83 wolf Finn | cipher | fold 3 8");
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
