/** The promises that take dozens of processes to check. e2e/promises.test.ts has the others. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { GENERATOR_VERSION } from "../../dist/versions.js";
import { useScratch } from "../support/cli.js";
import { golden } from "../support/fixtures.js";
import { ensure, NEEDS } from "../support/needs.js";
import { pythonSurface, surface } from "../support/surface.js";

const scratch = useScratch();
const { run } = scratch;

/** Compares what is offered with the groups of surface.json that `isPicked` takes. */
function expectPinned(groups: Record<string, string[]>, isPicked: (group: string) => boolean): void {
  const flat = (entries: [string, string[]][]): string[] =>
    entries.flatMap(([group, names]) => [group, ...names.map((name) => `${group}: ${name}`)]);
  const pinned = Object.entries<string[]>(JSON.parse(readFileSync(golden("surface.json"), "utf8")));
  const promised = flat(pinned.filter(([group]) => isPicked(group)));
  const offered = flat(Object.entries(groups));
  expect(
    promised.filter((name) => !offered.includes(name)),
    "gone, which breaks programs",
  ).toEqual([]);
  expect(
    offered.filter((name) => !promised.includes(name)),
    "new: add them to surface.json",
  ).toEqual([]);
}

it("offers all that it has promised, and nothing that is not yet pinned", async () => {
  expectPinned(await surface(scratch), (group) => !group.startsWith("python"));
});

it("offers the same in Python", (context) => {
  ensure(NEEDS.python, context);
  expectPinned(pythonSurface(), (group) => group.startsWith("python"));
});

describe(`generator version ${GENERATOR_VERSION}`, () => {
  const KINDS = ["sudoku", "coloring", "game24", "grid"] as const;
  const file = (name: string): string => golden(`generator-${GENERATOR_VERSION}/${name}`);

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
