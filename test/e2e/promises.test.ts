import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { afterAll, describe, expect, it } from "vitest";
import { createPool } from "../../dist/index.js";
import { admits } from "../../dist/jobs/make/filter.js";
import { type Given, readProblems } from "../../dist/jobs/make/given.js";
import { GENERATOR_VERSION } from "../../dist/versions.js";
import { rowsOf, useScratch } from "../support/cli.js";
import { pythonSurface, surface } from "../support/surface.js";

const SPLITS = ["train", "validation", "test"] as const;
const scratch = useScratch();
const { run } = scratch;
const pool = createPool({ threads: 2 });
afterAll(() => pool.close());

const golden = (name: string): string => fileURLToPath(new URL(`../golden/${name}`, import.meta.url));
const stored = (name: string): string => golden(`format-1/${name}`);
const storedRows = (name: string) => rowsOf(readFileSync(stored(name), "utf8"));

async function all<Row>(rows: AsyncIterable<Row>): Promise<Row[]> {
  const taken = [];
  for await (const row of rows) taken.push(row);
  return taken;
}

it("offers all that it has promised, and nothing that is not yet pinned", async () => {
  const python = pythonSurface();
  const flat = (groups: Record<string, string[]>): string[] =>
    Object.entries(groups)
      .filter(([group]) => python || !group.startsWith("python"))
      .flatMap(([group, names]) => [group, ...names.map((name) => `${group}: ${name}`)]);
  const promised = flat(JSON.parse(readFileSync(golden("surface.json"), "utf8")));
  const offered = flat({ ...(await surface(scratch)), ...python });
  expect(
    promised.filter((name) => !offered.includes(name)),
    "gone, which breaks programs",
  ).toEqual([]);
  expect(
    offered.filter((name) => !promised.includes(name)),
    "new: add them to surface.json",
  ).toEqual([]);
});

describe("what format version 1 stored", () => {
  it.each(["labels.jsonl", "labels.jsonl.gz", "labels.parquet", "parts", "parts.parquet"])(
    "opens whole, with the same labels: %s",
    async (name) => {
      const rows = storedRows("labels.jsonl");
      expect(await all(pool.convert(stored(name)))).toMatchObject(rows);
      expect(await all(pool.check(stored(name)))).toMatchObject(
        rows.map(({ id, solvable, reason }) => ({ id, solvable, reason })),
      );
    },
  );

  it("still asks the same problems, in every format", async () => {
    const answers = storedRows("problems.jsonl").map(({ id, kind, problem, answer }) => ({
      id,
      kind,
      problem,
      completion: `Answer: ${answer}`,
    }));
    expect(await all(pool.verify(answers))).toMatchObject(answers.map(() => ({ reward: 1 })));
    const formats = await all(pool.convert(stored("formats.jsonl")));
    expect(formats).toMatchObject(storedRows("formats.jsonl").map(() => ({ problem: expect.any(String) })));
  });

  it("gets the same verdicts, and reports them", async () => {
    const verdicts = storedRows("verdicts.jsonl");
    expect(
      await all(pool.verify(stored("rollouts.jsonl"), { keep: ["model", "problem", "state", "dead_child"] })),
    ).toMatchObject(verdicts);
    const right = verdicts.filter(({ correct }) => correct).length;
    expect(JSON.parse(run(`report ${stored("verdicts.jsonl")} --json`).stdout)).toMatchObject({
      rows: verdicts.length,
      right,
    });
  });

  it("is resumed by the command that wrote it", () => {
    cpSync(stored("parts"), scratch.path("parts"), { recursive: true });
    cpSync(stored("labels.jsonl"), scratch.path("labels.jsonl"));
    expect(run("convert labels.jsonl --part-rows 10 -o parts/").status).toBe(0);
    for (const name of readdirSync(stored("parts")))
      expect(readFileSync(scratch.path(`parts/${name}`))).toEqual(readFileSync(stored(`parts/${name}`)));
  });

  it("keeps each problem in its split", () => {
    const rows = storedRows("splits.jsonl");
    const splits = rows.map((row) => {
      const chunk = { bytes: new TextEncoder().encode(`${JSON.stringify(row)}\n`), firstLine: 1 };
      const [{ fingerprint }] = readProblems({ chunk, settings: { anyKind: true } }).entries as Given[];
      return SPLITS.find((split) => admits({ split, excluded: new Float64Array() }, fingerprint));
    });
    expect(splits).toEqual(rows.map(({ split }) => split));
  });
});

describe(`generator version ${GENERATOR_VERSION}`, () => {
  const KINDS = ["sudoku", "coloring", "game24", "grid"] as const;
  const jsonLines = (rows: unknown[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  const file = (name: string): string => golden(`generator-${GENERATOR_VERSION}/${name}`);

  it.each([...KINDS, "chain"] as const)("writes the same rows of %s", async (kind) => {
    const options = { kind, count: 4, seed: "golden" };
    const rows = [
      ...(await all(pool.generate(options))),
      ...(kind === "chain" ? [] : await all(pool.label(options))),
    ];
    await expect(jsonLines(rows)).toMatchFileSnapshot(file(`${kind}.jsonl`));
  });

  it("writes the same bytes under other options", async () => {
    const searched = KINDS.join(" ");
    const commands = [
      ...[1, 2, 4, 5].map((difficulty) => `generate ${searched} chain --difficulty ${difficulty}`),
      `generate ${searched} chain --curriculum length --split test`,
      "generate sudoku grid --size 4",
      `label ${searched} --task check,transition,trace --broken 0.3`,
      `label ${searched} --difficulty 4 --horizon 2.. --per-problem 2`,
      ...["chat", "sft", "prm", "reasoning-gym"].map(
        (format) => `generate ${searched} chain --format ${format}`,
      ),
      `label ${searched} --task check,transition --format sft`,
    ];
    const sums = commands.map((command) => {
      const { status, stdout } = run(`${command} --count 40 --seed golden`);
      expect(status, command).toBe(0);
      return `${createHash("sha256").update(stdout).digest("hex").slice(0, 16)} ${command}\n`;
    });
    await expect(sums.join("")).toMatchFileSnapshot(file("checksums.txt"));
  });
});
