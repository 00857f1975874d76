/** Each format's layout, and what survives a round trip. */
import { describe, expect, it } from "vitest";
import { type Format, verify } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { TASKS } from "../support/formatted.js";
import { collect, QUIET, usePool } from "../support/pool.js";
import { FINEREASON, lines } from "../support/public-data.js";
import { describeShared, sharedPath } from "../support/shared.js";

const FORMATS: Format[] = ["rows", "finereason", "reasoning-gym", "chat", "sft", "verl", "prm"];
const ALL_KINDS = KINDS.map(({ kind }) => kind);

const pool = usePool();
const onePool = usePool(1);

/** Adds the type of every value that is not null, under its path. */
function addTypes(value: unknown, path: string, types: Map<string, Set<string>>): void {
  if (value === null) return;
  types.set(path, (types.get(path) ?? new Set()).add(Array.isArray(value) ? "list" : typeof value));
  if (Array.isArray(value)) for (const item of value) addTypes(item, `${path}[]`, types);
  else if (typeof value === "object")
    for (const [name, item] of Object.entries(value)) addTypes(item, `${path}.${name}`, types);
}

describe.each(KINDS)("$kind", ({ kind, sizes }) => {
  const base = { kind, ...QUIET, seed: "formats", count: 16 };

  it.each(FORMATS)("keeps its problem and state through %s", async (format) => {
    for (const size of sizes) {
      const rows = [
        ...(await collect(pool.generate({ ...base, ...size }))),
        ...(await collect(pool.label({ ...base, ...size, task: "transition" }))),
      ];
      const back = await collect(pool.convert(await collect(pool.convert(rows, { format }))));
      const essence = ({ kind, problem, state, parent, dead_child }: Record<string, unknown>): unknown[] => [
        ...[kind, problem, state, parent, dead_child],
      ];
      expect(back.map(essence)).toEqual(rows.map((row) => essence({ ...row })));
    }
  });

  it("has Reasoning Gym answers that earn their reward", async () => {
    const options = { ...base, ...sizes[0], format: "reasoning-gym" } as const;
    const items = [
      ...(await collect(pool.generate(options))),
      ...(await collect(pool.label({ ...options, task: "check,transition" }))),
    ];
    const answered = items.filter(({ answer }) => answer !== null);
    expect(answered.length).toBeGreaterThanOrEqual(base.count / 2);
    for (const item of answered)
      expect(verify({ ...item, completion: `<answer>${item.answer}</answer>` }).reward).toBe(1);
  });

  it("keeps a rollout's reply and verdict", async () => {
    const worked = await collect(
      pool.label({ ...base, ...sizes[0], format: "sft", task: "solve,check,transition" }),
    );
    for (const format of FORMATS.filter((one) => one !== "sft" && one !== "prm")) {
      const converted = await collect(pool.convert(worked, { format }));
      expect(converted.map((row) => row.completion)).toEqual(worked.map((row) => row.completion));
      expect(converted.map((row) => verify(row))).toEqual(worked.map((row) => verify(row)));
    }
  });
});

describe.each(FORMATS)("%s", (format) => {
  const task = format === "prm" ? undefined : TASKS;
  const options = {
    kind: ALL_KINDS,
    format: format as "chat",
    task,
    count: 300,
    seed: "same",
    ...QUIET,
  };

  it("gives the same bytes on any threads, and from shards", async () => {
    const whole = JSON.stringify(await collect(pool.label(options)));
    const shards = [];
    for (const shard of ["0/3", "1/3", "2/3"])
      shards.push(...(await collect(onePool.label({ ...options, shard }))));
    expect(JSON.stringify(shards)).toBe(whole);
  });

  it("has one type in each column, but for what others have published otherwise", async () => {
    const types = new Map<string, Set<string>>();
    const few = { ...options, count: 64 };
    for (const rows of [pool.generate(few), pool.label(few)])
      for await (const row of rows) addTypes(row, "", types);
    const mixed = [...types].filter(([, seen]) => seen.size > 1).map(([path]) => path);
    // A published grid's solution has rows such as [9, "Terry"].
    const published = {
      finereason: /^\.inputs\.|^\.outputs\.solution\[\]\[\]$/,
      "reasoning-gym": /^\.metadata\.puzzle$/,
    }[format as string];
    expect(mixed.filter((path) => !published?.test(path))).toEqual([]);
  });
});

describe("convert", () => {
  it("does not give a rollout moves to undo that it did not have", async () => {
    const rollout = { problem: "1 2 3 4", state: "(1 * 2), 3, 4", task: "trace", completion: "undo" };
    const [converted] = await collect(pool.convert([rollout]));
    expect(verify(converted).first_illegal).toBe(1);
  });

  it("writes the columns that trainers read", async () => {
    const columns = async (format: Format): Promise<string> =>
      Object.keys((await collect(pool.convert([{ id: "a", problem: "1 2 3 4" }], { format })))[0]).join(" ");
    expect(await columns("chat")).toBe("id kind task prompt ground_truth");
    expect(await columns("sft")).toBe("id kind task prompt ground_truth completion");
    expect(await columns("prm")).toBe("id kind prompt completions labels ground_truth");
    expect(await columns("verl")).toBe("data_source prompt ability reward_model extra_info");
    expect(await columns("reasoning-gym")).toBe("question answer metadata");
    expect(await columns("finereason")).toBe("inputs");
  });
});

describeShared("the finereason format", () => {
  const files = Object.values(FINEREASON).flatMap(({ name }) => [`${name}_questions`, `${name}_states`]);

  it.each(files)("rebuilds the published %s from finestep rows", async (file) => {
    const path = `data/finereason/${file}.json`;
    const rows = await collect(pool.convert(sharedPath(path)));
    const rebuilt = await collect(pool.convert(rows, { format: "finereason" }));
    expect(rebuilt.map((row) => JSON.stringify(row))).toEqual(
      lines(path).map((line) => JSON.stringify(JSON.parse(line))),
    );
  });
});
