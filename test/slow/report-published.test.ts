import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { rowsOf, useScratch } from "../support/cli.js";
import { describeShared, sharedPath } from "../support/shared.js";
import type { Fields } from "../support/verdicts.js";

const { path, run } = useScratch();

describeShared("report on published rollouts", () => {
  it("gives the figures of a plain count", () => {
    const files = ["reasoning_gym", "tree_of_thoughts"].map((name) =>
      sharedPath(`data/rollouts/${name}.jsonl`),
    );
    run(`verify "${files.join('" "')}" --keep all -o all.jsonl`);
    const verdicts = rowsOf(readFileSync(path("all.jsonl"), "utf8"));
    const { rows, accuracy, groups, reasons } = JSON.parse(run("report all.jsonl --json").stdout);
    const share = (some: Fields[]): number => some.filter(({ correct }) => correct).length / some.length;
    const like = (group: Fields, ...names: string[]): Fields[] =>
      verdicts.filter((row) => names.every((name) => row[name] === group[name]));

    expect([rows, accuracy]).toEqual([12_279, share(verdicts)]);
    expect(groups).toHaveLength(new Set(verdicts.map(({ model, kind }) => `${model} ${kind}`)).size);
    for (const group of groups) {
      const own = like(group, "model", "kind");
      expect([group.rows, group.accuracy]).toEqual([own.length, share(own)]);
    }
    for (const reason of reasons) expect(reason.rows).toBe(like(reason, "model", "kind", "reason").length);

    const gpt4 = like({ model: "gpt-4" }, "model");
    const hands = (some: Fields[]): number => new Set(some.map(({ problem }) => problem)).size;
    const { pass_at } = groups.find(({ model }: Fields) => model === "gpt-4");
    expect(pass_at[100]).toBeCloseTo(hands(gpt4.filter(({ correct }) => correct)) / hands(gpt4), 12);
  });
});
