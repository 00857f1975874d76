import { expect, it } from "vitest";
import { KIND_NAMES } from "../../dist/kinds/names.js";
import { useScratch } from "../support/cli.js";

const { run } = useScratch();

it("runs bench as a command, on every kind", () => {
  const { status, stdout, stderr } = run("bench --json --threads 1");
  expect(status, stderr).toBe(0);
  const { threads, results } = JSON.parse(stdout);
  expect(threads).toBe(1);
  expect(new Set(results.map(({ kind }: { kind: string }) => kind))).toEqual(new Set(KIND_NAMES));
});
