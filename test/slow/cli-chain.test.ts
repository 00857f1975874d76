import { describe, expect, it } from "vitest";
import { solveChain } from "../reference/chain/solver.js";
import { range } from "../reference/random.js";
import { useScratch } from "../support/cli.js";

describe("chains on the command line", () => {
  const { run, write } = useScratch();
  const REFUSAL = /^[^\n]*a chain has no states or moves to search[^\n]*\n$/;

  it("follow every option, in the same bytes on any number of threads", () => {
    const command =
      "generate chain --count 600 --min-steps 3 --max-steps 4 --modes abduction --difficulty 1 --reveal " +
      "--curriculum length --split test --format reasoning-gym";
    const { stdout } = run(`${command} --threads 1`);
    expect(run(`${command} --threads 2`).stdout).toBe(stdout);
    const rows = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(rows.map(({ metadata }) => metadata.num_steps)).toEqual(
      range(600).map((at) => (at < 300 ? 3 : 4)),
    );
    expect(solveChain(rows[0].question).map(({ mode, printed }) => [mode, printed > 0])).toEqual([
      ["abduction", true],
      ["abduction", true],
      ["deduction", true],
    ]);
  });

  it("cannot be labelled", () => {
    expect(run("label chain")).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(REFUSAL),
    });
  });

  it.each(["check", "tree", "label --from"])("get an error row from %s", (command) => {
    write("chains.txt", "chain 3 83 wolf Finn | fold 3 8\n");
    expect(run(`${command} chains.txt`)).toMatchObject({ status: 1, stdout: expect.stringMatching(REFUSAL) });
  });
});
