import type { Locator, Page } from "playwright-core";
import { expect, it } from "vitest";
import { verify } from "../../dist/index.js";
import { describeInBrowser } from "../support/browser.js";
import { rowsOf, useScratch } from "../support/cli.js";

const { path, run } = useScratch();

type Fields = Record<string, unknown>;

const judged = (rollout: Fields): Fields => ({ ...rollout, ...verify(rollout as never) });
const texts = (within: Page | Locator, selector: string) => within.locator(selector).allTextContents();
const chartTexts = (page: Page, section: string, caption: string) =>
  texts(page.locator(`#${section} .chart`, { hasText: caption }), "text");

const SUDOKU = { kind: "sudoku", problem: "12..34.........1" };
const PATH = { kind: "coloring", problem: "n=4 k=2 0-1 1-2 2-3" };
const HAND = { kind: "game24", problem: "4 5 6 10" };
/** Its steps give 43 and 302. Had the first given 44, the second would give 305. */
const CHAIN = { kind: "chain", problem: "chain 3 60 lamp Hana | digits 1 0 4 7 99 27 | fold 3 7" };

describeInBrowser("the report page", (open) => {
  let pages = 0;
  async function show(verdicts: Fields[], options = "") {
    const name = `${pages++}.html`;
    const input = verdicts.map((row) => `${JSON.stringify(row)}\n`).join("");
    expect(run(`report -o ${name} ${options}`, input)).toMatchObject({ status: 0, stdout: "", stderr: "" });
    return open(path(name));
  }

  it("shows every section offline, with the figures of its verdicts", async () => {
    const calls = [{ name: "solver", arguments: "{}", result: "" }];
    const move = { ...PATH, task: "transition", parent: "1 0 0 0" };
    const verdicts = [
      { ...HAND, completion: "Solution: 4*5+10-6", tool_calls: calls, step: 0 },
      { ...HAND, completion: "Solution: 4+5+6+10", step: 0 },
      { ...HAND, task: "trace", completion: "4 * 10 = 40\n40 + 5 = 45", step: 1 },
      { ...PATH, task: "check", state: "1 0 0 1", completion: "Answer: (B)" },
      { ...PATH, task: "check", state: "1 0 0 0", completion: "Answer: (B)" },
      { ...move, state: "1 0 0 1", completion: "Next state: [1, 0, 0, 0]" },
      { ...move, state: "1 2 0 0", completion: "Next state: [1, 2, 1, 2]" },
      { ...CHAIN, completion: "Step 1: 43\nStep 2: 302\nAnswer: 302" },
      { ...CHAIN, completion: "Step 1: 44\nStep 2: 305\nAnswer: 305" },
      { ...CHAIN, completion: "Answer: 7" },
    ].map(judged);
    const apart = [{ ...HAND, task: "check", correct: null, reason: "budget" }, { error: "request: 503" }];
    const { page, events } = await show([...verdicts, ...apart], "--by kind");

    expect(await texts(page, ".tiles b")).toEqual(["40.0%", "12", "1", "1"]);
    expect(await page.$$eval("section", (all) => all.map(({ id }) => id))).toEqual([
      ...["groups", "training", "accuracy", "reasons", "check", "transition"],
      ...["traces", "chains", "tools", "replies", "apart"],
    ]);
    const having = (...some: string[]): unknown => expect.arrayContaining(some);
    expect(await chartTexts(page, "groups", "by kind")).toEqual(having("chain", "33.3", "coloring", "50.0"));
    expect(await chartTexts(page, "reasons", "Task: transition")).toEqual(having("100%", "multiplemoves"));
    expect(await chartTexts(page, "transition", "Accuracy")).toEqual(having("go back", "100.0", "0.0"));
    expect(await chartTexts(page, "tools", "by tool")).toEqual(having("solver", "100.0", "33.3"));
    expect(await chartTexts(page, "traces", "never")).toEqual(having("never"));
    expect(await texts(page, "#check h3")).toEqual(["Accuracy by depth"]);
    expect(await texts(page, "#check tbody tr >> nth=0 >> td")).toEqual(having("50.0%", "100.0%", "66.7%"));
    expect((await texts(page, "#chains h3"))[0]).toContain(
      "2 of 3 replies gave their steps; 1 inherited error",
    );
    for (const map of ["by position", "by previous mode"]) {
      const cells = (await chartTexts(page, "chains", map)).filter((text) => /%|^of /.test(text));
      expect(cells).toEqual(["0%", "50%", "of 2", "of 2"]);
    }
    expect(await texts(page, "#apart td")).toEqual(having("budget", "line 11", "request: 503", "line 12"));

    const clipped = await page.$$eval(".chart", (charts) =>
      charts.flatMap((chart) => {
        const { left, right } = chart.getBoundingClientRect();
        return [...chart.querySelectorAll("text")]
          .filter((text) => {
            const box = text.getBoundingClientRect();
            return box.width > 0 && (box.left < left - 1 || box.right > right + 1);
          })
          .map((text) => text.textContent);
      }),
    );
    expect(clipped).toEqual([]);
    await page.setViewportSize({ width: 400, height: 800 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(400);
    expect(await page.content()).not.toMatch(/NaN|undefined|\[object/);
    expect(events).toEqual([]);
  });

  it("marks the fault of each kind", async () => {
    const [grid] = rowsOf(run("generate grid --count 1 --size 3 --threads 1").stdout);
    // The last values of the first two rows change places, which the one solution cannot survive.
    const table = `${grid.answer}`
      .split("|")[0]
      .split(";")
      .map((row) => row.trim().split(", "));
    [table[0][2], table[1][2]] = [table[1][2], table[0][2]];
    const rollouts = {
      clash: { ...SUDOKU, completion: "Solution: [[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,3,1]]" },
      given: { ...SUDOKU, completion: "Solution: [[1,2,1,4],[3,4,1,2],[2,1,4,3],[4,3,2,2]]" },
      edge: { ...PATH, completion: "Solution: [1, 2, 2, 1]" },
      numbers: { ...HAND, completion: "Solution: 4 * 6 * (5 - 4)" },
      trace: { ...HAND, task: "trace", completion: "4 * 5 = 20\n20 * 6 = 120\n120 + 10 = 130" },
      stay: { ...PATH, task: "transition", state: "1 0 0 0", completion: "Next state: [1, 0, 0, 0]" },
      stop: { ...HAND, task: "trace", completion: "4 * 5 = 20" },
      label: { ...PATH, task: "check", state: "1 0 0 0", completion: "Answer: (B)" },
      chain: { ...CHAIN, completion: "Step 1: 44\nStep 2: 305\nAnswer: 305" },
      grid: { kind: "grid", problem: grid.problem, completion: `Solution: ${JSON.stringify(table)}` },
    };
    const { page } = await show(Object.entries(rollouts).map(([model, row]) => judged({ ...row, model })));
    const card = (model: string) => page.locator(`article:has(header b:text-is("${model}"))`);
    const marked = (model: string, selector: string) =>
      card(model)
        .locator(selector)
        .evaluateAll((all) => all.flatMap((one, place) => (one.classList.contains("fault") ? [place] : [])));

    expect(await marked("clash", "td")).toEqual([2, 11, 13, 14]);
    expect(await marked("given", "td")).toEqual([15]);
    expect(await texts(card("given"), "p")).toEqual(["The given 1 in r4c4 has been changed."]);
    expect(await marked("edge", "circle")).toEqual([1, 2]);
    expect(await texts(card("numbers"), ".fault")).toEqual(["10", "extra 4"]);
    expect(await texts(card("trace"), "li.fault")).toEqual(["Step 2, “20 * 6 = 120”, leaves no solution."]);
    expect(await texts(card("stay"), ".fault")).toEqual([
      "The answer is not one legal move on from the state.",
    ]);
    expect(await texts(card("stop"), ".fault")).toEqual(["4 * 5 = 20", "6", "10"]);
    expect(await texts(card("label"), ".fault")).toEqual(["The reply chose (B), unsolvable."]);
    expect(await texts(card("label"), "figcaption")).toEqual([
      "The state, which is solvable",
      "A solution from it",
    ]);
    expect(await texts(card("chain"), "td.fault")).toEqual(["1", "induction", "43"]);
    expect(await texts(card("chain"), "li.fault")).toContain("The first wrong step is 1: “44”");
    const [clue] = await marked("grid", "li");
    expect(await texts(card("grid"), "p")).toEqual([`The table already makes clue ${clue + 1} false.`]);
  });

  it("keeps a model's text as text", async () => {
    const text = `</text></svg><script>console.log(1)</script><img>"'&lt;`;
    const calls = [{ name: text }];
    const chain_steps = [{ mode: text, correct: false, follows: false }];
    const { page, events } = await show(
      [
        judged({ ...HAND, model: text, completion: `Solution: ${text}\u202e`, tool_calls: calls }),
        {
          model: "__proto__",
          kind: text,
          task: text,
          reason: text,
          answer: text,
          correct: false,
          chain_steps,
        },
        { error: text },
      ],
      "--by model,answer",
    );
    expect(await page.locator("script, img").count()).toBe(0);
    expect(await texts(page, "pre")).toEqual([`Solution: ${text}\\u{202e}`]);
    for (const place of [
      "#accuracy text",
      "#tools text",
      "#chains text",
      ".legend li",
      "header b",
      "#apart td",
    ])
      expect(await texts(page, place), place).toContain(text);
    expect(events).toEqual([]);
  });

  it("makes a page of no verdicts, and of bare ones", async () => {
    expect(await texts((await show([])).page, ".tiles b")).toEqual(["-", "0", "0", "0"]);
    const { page } = await show([verify({ ...HAND, completion: "Solution: 4+5+6+10" } as never) as never]);
    expect(await texts(page, "body > .note")).toEqual([expect.stringContaining("--keep all")]);
    expect(await texts(page, "article .fault")).toEqual(["The reply's answer is “(((4 + 5) + 6) + 10)”."]);
  });
});
