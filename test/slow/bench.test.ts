import { expect, it } from "vitest";
import { measureSpeeds } from "../../dist/cli/bench/main.js";
import { KIND_NAMES } from "../../dist/kinds/catalog.js";
import { useScratch } from "../support/cli.js";

const { run } = useScratch();

it("runs bench as a command, on every kind", () => {
  const { status, stdout, stderr } = run("bench --json --threads 1");
  expect(status, stderr).toBe(0);
  const { threads, results } = JSON.parse(stdout);
  expect(threads).toBe(1);
  expect(new Set(results.map(({ kind }: { kind: string }) => kind))).toEqual(new Set(KIND_NAMES));
});

const UNITS = {
  generate: "rows/s",
  label: "rows/s",
  check: "rows/s",
  checkBatch: "states/s",
  tree: "nodes/s",
};

it("gives two speeds for every operation that a kind has", async () => {
  const { results, ...machine } = await measureSpeeds(2, 0);
  expect(machine).toEqual({
    cpu: expect.any(String),
    cores: expect.any(Number),
    node: process.version,
    threads: 2,
  });
  const speed = expect.toSatisfy((value) => Number.isSafeInteger(value) && value > 0);
  expect(results).toEqual(
    KIND_NAMES.flatMap((kind) =>
      Object.entries(kind === "chain" ? { generate: UNITS.generate } : UNITS).map(([operation, unit]) => ({
        kind,
        operation,
        unit,
        kernel: speed,
        pool: speed,
      })),
    ),
  );
});

it("refuses a number of threads that no pool can have", () => {
  expect(run("bench --threads 0")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--threads: expected"),
  });
});
