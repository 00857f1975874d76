/** A kernel that traps and a worker that dies: never a label or a reward, and the next task is sound. */
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it, vi } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";
import { ownServer } from "../support/server.js";

vi.stubEnv(
  "NODE_OPTIONS",
  `--require "${fileURLToPath(new URL("../support/saboteur.cjs", import.meta.url))}"`,
);

const scratch = useScratch();
const { path, run, write } = scratch;

/** The budgets that the saboteur acts on. */
const [TRAP, DIE, DIE_LATE] = [666, 667, 668];
const HAND = { kind: "game24", problem: "3 3 8 8" };
const ROLLOUT = { ...HAND, state: "(8 / 3), 3, 8", task: "check", completion: "Answer: (A)" };
const MANY = "4 6\n".repeat(400_000);

describe("the command line", () => {
  it.each([
    [`check --budget ${TRAP}`, "the kernel failed"],
    [`check game24 3 8 --budget ${TRAP}`, "the kernel failed"],
    [`verify --budget ${TRAP}`, "the kernel failed"],
    [`verify --budget ${DIE} -o verdicts.parquet`, "a worker failed"],
  ])("ends with one line and no row: %s", (command, cause) => {
    const { status, stdout, stderr } = run(command, JSON.stringify(ROLLOUT));
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(new RegExp(`^finestep: ${cause}: .*\n$`));
    expect(readdirSync(path(".")).filter((name) => name.includes("verdicts"))).toEqual([]);
  });

  it("ends when no worker can start", () => {
    const { status, stderr } = scratch.shell("export WORKERS_CANNOT_START=1; finestep label game24");
    expect([status, stderr]).toEqual([2, "finestep: a worker failed: no room for a thread\n"]);
  });

  it("keeps the parts that were finished before a worker died", () => {
    const command = `check ${write("many.txt", MANY)} --part-rows 50000 --budget ${DIE_LATE} -o parts/`;
    const manifest = () => JSON.parse(readFileSync(path("parts/manifest.json"), "utf8"));
    expect(run(command).status).toBe(2);
    const { complete, parts } = manifest();
    expect([complete, parts.length > 0]).toEqual([false, true]);
    expect(scratch.shell(`unset NODE_OPTIONS; finestep ${command}`).status).toBe(0);
    expect(manifest()).toMatchObject({ complete: true, rows: 400_000 });
    expect(manifest().parts[0]).toEqual(parts[0]);
  });
});

it("throws `internal` from the library and the pool, which both go on", () => {
  const program = `
    import { check, createPool } from "${new URL("../../dist/index.js", import.meta.url)}";
    const pool = createPool({ threads: 1 });
    const here = async (budget) => check("3 3 8 8", { budget });
    const pooled = async (budget) => { for await (const row of pool.check(["3 3 8 8"], { budget })) return row; };
    for (const [ask, fault] of [[here, ${TRAP}], [pooled, ${TRAP}], [pooled, ${DIE}]])
      console.log(JSON.stringify({ code: await ask(fault).catch(({ code }) => code), next: await ask(1e6) }));`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", program]);
  expect(String(stderr)).toBe("");
  expect(rowsOf(String(stdout))).toMatchObject(Array(3).fill({ code: "internal", next: { solvable: true } }));
});

describe("serve", () => {
  it("answers 500, and the next request rightly", async () => {
    const { post } = await ownServer(scratch, "--threads 1");
    const reward = { query: ["Q. Answer: (A)"], prompts: ["Q."], labels: [JSON.stringify(ROLLOUT)] };
    for (const [route, body, budget, answer] of [
      ["verify", [ROLLOUT], TRAP, { rows: [{ reward: 1 }] }],
      ["reward", reward, TRAP, { rewards: [1] }],
      ["check", [HAND], TRAP, { rows: [{ solvable: true }] }],
      ["check", [HAND], DIE, { rows: [{ solvable: true }] }],
    ] as const) {
      const failure = { status: 500, body: { error: { code: "internal" } } };
      expect(await post(`${route}?budget=${budget}`, body)).toMatchObject(failure);
      expect(await post(route, body)).toMatchObject({ status: 200, body: answer });
    }
  });

  it("breaks off an answer that has begun, and prints no stack", async () => {
    const { child, post, url } = await ownServer(scratch, "--threads 1");
    let messages = "";
    child.stderr.on("data", (text) => {
      messages += text;
    });
    const body = JSON.stringify({ rows: MANY.trim().split("\n"), budget: DIE_LATE });
    const response = await fetch(`${url}/check`, { method: "POST", body });
    expect(response.status).toBe(200);
    await expect(response.text()).rejects.toThrow("terminated");
    expect((await post("check", [HAND])).body.rows).toMatchObject([{ solvable: true }]);
    child.kill("SIGTERM");
    expect(await once(child, "close")).toEqual([0, null]);
    expect(messages).toBe("");
  });

  it("fails only the request at fault, over standard input", () => {
    const requests = [TRAP, 1e6, DIE, 1e6].map((budget, id) => ({ id, op: "check", rows: [HAND], budget }));
    const { status, stdout } = run(
      "serve --stdio --threads 1",
      requests.map((one) => JSON.stringify(one)).join("\n"),
    );
    const firsts = requests.map(({ id }) => rowsOf(stdout).find((line) => line.id === id));
    const pair = [{ error: { code: "internal" } }, { rows: [{ solvable: true }] }];
    expect([status, firsts]).toMatchObject([0, [...pair, ...pair]]);
  });
});
