import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";
import { hasSandbox } from "../support/sandbox.js";
import {
  type Act,
  callTools,
  cleanEnv,
  ended,
  jsonLines,
  prompted,
  RIGHT,
  reply,
  standIn,
} from "../support/stand-in.js";

const scratch = useScratch();
const { path, run, write } = scratch;
const HAND = { kind: "game24", problem: "3 3 8 8" };
const PATH = { kind: "coloring", problem: "n=4 k=2 0-1 1-2 2-3" };

write("one.jsonl", prompted(["a"]));

describe("the requests of eval", () => {
  it("hold only the model and the messages, and no key that was not given", async () => {
    const server = await standIn(scratch, () => RIGHT);
    await server.run("one.jsonl");
    expect(server.asked.map(({ path, body }) => [path, body])).toEqual([
      ["/v1/chat/completions", { model: "m", messages: [{ role: "user", content: "a" }] }],
    ]);
    expect(server.asked[0].headers.authorization).toBeUndefined();
  });

  it("hold the options that were given, zero too, and go to the server in the environment", async () => {
    const server = await standIn(scratch, () => RIGHT);
    const env = cleanEnv(scratch, { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: "sk-of-the-test" });
    const options = '--system "Be brief." --temperature 0 --top-p 0.9 --max-tokens 50';
    const child = scratch.start(`eval one.jsonl --model m ${options}`, env);
    expect((await ended(child)).status).toBe(0);
    expect(server.asked[0].headers.authorization).toBe("Bearer sk-of-the-test");
    expect(server.asked[0].body).toEqual({
      model: "m",
      messages: [
        { role: "system", content: "Be brief." },
        { role: "user", content: "a" },
      ],
      temperature: 0,
      top_p: 0.9,
      max_tokens: 50,
    });
  });

  it("hold the fields of --extra-body", async () => {
    const server = await standIn(scratch, () => RIGHT);
    const child = scratch.start(
      ["eval", "one.jsonl", "--model=m", `--base-url=${server.url}`, '--extra-body={"top_k": 20}'],
      cleanEnv(scratch),
    );
    await ended(child);
    expect(server.asked[0].body.top_k).toBe(20);
  });

  it("leave a row's own messages as they are", async () => {
    const prompt = [
      { role: "system", content: "Its own." },
      { role: "user", content: "Ünchanged \n", name: "x" },
    ];
    write("own.jsonl", jsonLines([{ prompt, ground_truth: JSON.stringify({ ...HAND, task: "solve" }) }]));
    const server = await standIn(scratch, () => RIGHT);
    const { rows } = await server.run("own.jsonl --system Other --tools solver");
    expect(server.asked[0].body.messages).toEqual(prompt);
    expect(rows).toMatchObject([{ ...HAND, reward: 1, prompt }]);
  });

  it("keep to --concurrency, while verdicts keep to the order of the rows", async () => {
    const names = [..."abcdef"];
    write("six.jsonl", prompted(names));
    let held: (() => void)[] = [];
    const counts: number[] = [];
    const server = await standIn(scratch, async () => {
      await new Promise<void>((resolve) => {
        if (held.push(resolve) !== 3) return;
        // A fourth request would come in this pause.
        setTimeout(() => {
          counts.push(held.length);
          for (const release of held.reverse()) release();
          held = [];
        }, 30);
      });
      return RIGHT;
    });
    const { rows } = await server.run("six.jsonl --concurrency 3 --samples 2");
    expect(counts).toEqual([3, 3, 3, 3]);
    expect(rows.map(({ id, sample }) => `${id}${sample}`)).toEqual(
      names.flatMap((id) => [`${id}0`, `${id}1`]),
    );
  });

  it("are those of the examples in --help", async () => {
    write("labels.jsonl", prompted(["a"]));
    const server = await standIn(scratch, () => RIGHT);
    for (const example of run("eval --help").stdout.match(/(?<=^ {2}finestep ).*/gm) ?? []) {
      const env = cleanEnv(scratch, { OPENAI_BASE_URL: server.url });
      expect((await ended(scratch.start(example.replace(/http:\S+/, server.url), env))).status).toBe(0);
    }
    expect(server.asked).toHaveLength(5);
  });
});

describe("the verdicts of eval", () => {
  it("carry the row, its measures and the reply", async () => {
    write("states.jsonl", jsonLines([{ id: 7, ...PATH, state: "1 0 0 1", solvable: true, note: { a: 1 } }]));
    const server = await standIn(scratch, () => "Answer: (B)");
    const { rows, status, stderr } = await server.run("states.jsonl");
    expect(rows).toMatchObject([
      {
        ...{ line: 1, id: "7", sample: 0, model: "m", ...PATH, state: "1 0 0 1", note: { a: 1 } },
        ...{ task: "check", correct: true, reward: 1, solvable: false, input_solvable: true },
        // Vertex 1 can take colour 2, and then vertex 2 has none.
        ...{ depth: 2, horizon: 1, size: 4, density: 0.5 },
        ...{ completion: "Answer: (B)", tool_calls: [], prompt_tokens: 10, completion_tokens: 3 },
      },
    ]);
    expect(stderr).toBe("finestep: 1 row, 100.0% correct (1 of 1); 10 prompt and 3 completion tokens\n");
    expect(status).toBe(0);

    const [narrow] = (await server.run("states.jsonl --keep other")).rows;
    expect(narrow).toMatchObject({ ...PATH, state: "1 0 0 1", other: null });
    expect(narrow).not.toHaveProperty("note");
  });

  it("are right for the worked reply of every kind and task, and verify and report agree", async () => {
    const made =
      run("label sudoku coloring game24 grid --size 4 --task check,transition,trace --count 48 --seed e")
        .stdout + run("generate sudoku coloring game24 grid chain --size 4 --count 10 --seed e").stdout;
    write("mixed.jsonl", made);
    const worked = rowsOf(run("convert mixed.jsonl --format sft --max-chars 99999").stdout) as Record<
      string,
      { content: string }[]
    >[];
    const replies = new Map(
      worked.map(({ prompt, completion }) => [prompt[0].content, completion[0].content]),
    );
    const server = await standIn(scratch, ({ prompt }) => replies.get(prompt) ?? "not the prompt of convert");
    expect((await server.run("mixed.jsonl -o mixed-verdicts.jsonl")).status).toBe(0);
    const verdicts = rowsOf(readFileSync(path("mixed-verdicts.jsonl"), "utf8"));
    expect(verdicts.map(({ reason }) => reason)).toEqual(Array(58).fill("ok"));
    expect(new Set(verdicts.map(({ kind }) => kind)).size).toBe(5);
    expect(new Set(verdicts.map(({ task }) => task)).size).toBe(4);
    expect(rowsOf(run("verify mixed-verdicts.jsonl").stdout).map(({ reason }) => reason)).toEqual(
      Array(58).fill("ok"),
    );
    expect(JSON.parse(run("report mixed-verdicts.jsonl --json").stdout)).toMatchObject({
      rows: 58,
      accuracy: 1,
    });
  });

  it("can be written as Parquet", async () => {
    const server = await standIn(scratch, ({ repeats }) => (repeats ? RIGHT : callTools(["solver", {}])));
    expect((await server.run("one.jsonl --tools solver -o one.parquet")).status).toBe(0);
    expect(rowsOf(run("verify one.parquet --keep tool_calls").stdout)).toMatchObject([
      { reward: 1, tool_calls: [{ name: "solver", arguments: "{}" }] },
    ]);
  });

  it("give a chain its own task in a mix, and its length as its size", async () => {
    write("chains.jsonl", run("generate chain --min-steps 4 --max-steps 4 --count 4").stdout);
    const server = await standIn(scratch, () => "Answer: -1");
    const { rows } = await server.run("chains.jsonl --task solve,trace");
    expect(rows).toMatchObject(
      Array(4).fill({ task: "solve", reward: 0, size: 4, chain_steps: { length: 4 } }),
    );
  });

  it("never grade reasoning, and tell a reply that was cut short", async () => {
    const acts: Record<string, Act> = {
      apart: reply({ content: "Solution: 3 + 3 + 8 + 8", reasoning_content: RIGHT }),
      "all reasoning": reply({ content: null, reasoning: RIGHT }, "length"),
      "open tag": reply({ content: `<think>${RIGHT}` }),
      "closed tag": reply({ content: `Solution: 1</think>${RIGHT}` }),
      "no tag": RIGHT,
      "mid-answer": reply({ content: "Solution: 8 / (3 -", reasoning: "so" }, "length"),
      "after the answer": reply({ content: `${RIGHT}\nTo check th`, reasoning: "so" }, "length"),
    };
    write("thinking.jsonl", prompted(Object.keys(acts)));
    const server = await standIn(scratch, ({ prompt }) => acts[prompt]);
    expect((await server.run("thinking.jsonl --thinking")).rows).toMatchObject([
      { reason: "wrong_value", reasoning: RIGHT },
      { reason: "truncated", reasoning: RIGHT, completion: "", finish_reason: "length" },
      { reason: "truncated", reasoning: null },
      { reason: "ok" },
      { reason: "truncated" },
      { reason: "truncated" },
      { reason: "ok" },
    ]);
  });

  it("take a board that the token limit cut for truncated", async () => {
    const server = await standIn(scratch, () =>
      reply({ content: "Solution: [[1, 2, 3, 4],\n[3, 4, 1, 2],\n[2, 1" }, "length"),
    );
    expect((await server.run("sudoku 12.4.4.22.4.43.1")).rows).toMatchObject([{ reason: "truncated" }]);
  });

  it("cost nothing for a row that cannot be judged", async () => {
    const rows = [
      { kind: "sudoku", problem: "123" },
      { ...HAND, prompt: 5 },
      { ...PATH, state: "1 0 0 1", task: "transition" },
      { ...PATH, state: "1 0 0 1", prompt: "Which task is this?" },
      HAND,
    ];
    write("faulty.jsonl", jsonLines(rows));
    const server = await standIn(scratch, () => RIGHT);
    const outcome = await server.run("faulty.jsonl");
    expect(outcome.rows.map(({ error }) => String(error).split(":")[0])).toEqual([
      "problem",
      "prompt",
      "parent",
      "task",
      "undefined",
    ]);
    expect([outcome.status, server.asked.length]).toEqual([1, 1]);
  });
});

describe("eval with tools", () => {
  it("runs each call, shows the model the results, and records them", async () => {
    const acts = [
      callTools(["calculator", { expression: "8 / 3" }], ["solver", { state: "(3 + 3), (8 + 8)" }]),
      callTools(["calculator", "{oops"], ["python", { code: "1" }]),
      RIGHT,
    ];
    const server = await standIn(scratch, ({ repeats }) => acts[repeats]);
    const { rows } = await server.run("game24 3 3 8 8 --tools calculator,solver");
    expect(rows).toMatchObject([{ reward: 1, completion: RIGHT, prompt_tokens: 30, completion_tokens: 9 }]);
    expect(rows[0].tool_calls).toEqual([
      { name: "calculator", arguments: '{"expression":"8 / 3"}', result: "8/3" },
      {
        name: "solver",
        arguments: '{"state":"(3 + 3), (8 + 8)"}',
        result: expect.stringMatching(/^unsolvable/),
      },
      { name: "calculator", arguments: "{oops", result: "error: the arguments are not a JSON object" },
      { name: "python", arguments: '{"code":"1"}', result: expect.stringMatching(/^error: no tool/) },
    ]);
    const { prompt, body } = server.asked[2];
    expect(prompt).not.toMatch(/without writing or running/);
    expect(body.tools).toMatchObject([
      { function: { name: "calculator" } },
      { function: { name: "solver" } },
    ]);
    expect(body.messages.slice(1, 5)).toMatchObject([
      { role: "assistant", tool_calls: [{ id: "id0" }, { id: "id1" }] },
      { role: "tool", tool_call_id: "id0", content: "8/3" },
      { role: "tool", tool_call_id: "id1" },
      { role: "assistant", tool_calls: [{ function: { arguments: "{}" } }, {}] },
    ]);
  });

  it("asks for an answer in the last turn, and ends there", async () => {
    const server = await standIn(scratch, () => callTools(["solver", {}]));
    const { rows } = await server.run("one.jsonl --tools solver --max-turns 3");
    expect(server.asked.map(({ body }) => body.tool_choice)).toEqual([undefined, undefined, "none"]);
    // The solver's own solution earns the model nothing.
    expect(rows).toMatchObject([{ reason: "no_answer", reward: 0, tool_calls: { length: 3 } }]);
  });

  it("refuses python without a sandbox, before it asks anything", async () => {
    const server = await standIn(scratch, () => RIGHT);
    const { status, stderr } = await server.run("one.jsonl --tools python", { PATH: path("nothing") });
    expect(stderr).toMatch(/^finestep: --tools: python runs only in a sandbox/);
    expect([status, server.asked.length]).toEqual([2, 0]);
  });

  it.skipIf(!hasSandbox)("keeps what Python printed, so that saved turns still follow from it", async () => {
    const code = "import secrets\nsecrets.token_hex(4)";
    const server = await standIn(scratch, ({ repeats }) =>
      repeats ? RIGHT : callTools(["python", { code }]),
    );
    const verdicts = async (): Promise<string> => {
      await server.run("one.jsonl --tools all -o python.jsonl");
      return readFileSync(path("python.jsonl"), "utf8");
    };
    const first = await verdicts();
    expect(rowsOf(first)).toMatchObject([
      { tool_calls: [{ result: expect.stringMatching(/^'[\da-f]{8}'$/) }] },
    ]);
    expect(await verdicts()).toBe(first);
    expect(server.asked).toHaveLength(2);
  });
});
