/** An unknown or ill-typed option is refused at every door, in the caller's own spelling. */
import { readFileSync } from "node:fs";
import { afterAll, describe, expect, it } from "vitest";
import * as finestep from "../../../dist/index.js";
import { snakeCase } from "../../../dist/options/check.js";
import { Service } from "../../../dist/serve/service.js";
import { PYTHON_OPTIONS, pythonOptions } from "../../../scripts/python-options.mjs";
import { collect, usePool } from "../../support/pool.js";

const ROW = { kind: "game24", problem: "4 6", completion: "4 * 6" };
const refusal = (message) =>
  expect.objectContaining({ code: "bad_option", message: expect.stringMatching(message) });

const FAULTS = [
  ["verify", { strct: true }, /^verify has no option 'strct' \(the nearest is strict\)/],
  ["verify", { require_progress: true }, /'require_progress' \(the nearest is requireProgress\)/],
  ["verify", { strict: "false" }, /^strict: expected true or false, not 'false'$/],
  ["verify", { task: ["solve"] }, /^task: expected one of solve, check, transition, trace, not a list$/],
  ["check", { witness: 1 }, /^witness: expected true or false, not 1$/],
  ["check", { maxSolutions: 2 }, /^check has no option 'maxSolutions'/],
  ["check", { toString: 1 }, /^check has no option 'toString'/],
  ["check", "witness", /^options: expected an object/],
  ["solve", { maxSolution: 2 }, /the nearest is maxSolutions/],
  ["solve", { maxSolutions: 1.5 }, /^maxSolutions: expected a whole number from 1 up, not 1.5$/],
  ["tree", { budget: Number.NaN }, /^budget: expected a whole number/],
  ["tree", { map: ["problem"] }, /^map: expected an object/],
  ["tree", { map: { board: "x" } }, /^map: 'board' is not one of problem, /],
];

describe("the library", () => {
  it.each(FAULTS)("refuses %s with %j", (name, options, message) => {
    expect(() => ({ ...finestep })[name](ROW, options)).toThrow(refusal(message));
  });

  it("checks the options of every other function", () => {
    const misspelt = refusal(/'budgit' \(the nearest is budget\)/);
    const options = { budgit: 1 };
    expect(() => finestep.moves(ROW, options)).toThrow(misspelt);
    expect(() => finestep.step(ROW, "4 * 6", options)).toThrow(misspelt);
    expect(() => finestep.prompt(ROW, options)).toThrow(misspelt);
    expect(() => finestep.checkBatch({ kind: "sudoku", states: new Uint8Array(81), ...options })).toThrow(
      misspelt,
    );
    expect(() => finestep.createPool({ thread: 1 })).toThrow(refusal(/the nearest is threads/));
  });

  it("takes null and undefined as not given", () => {
    expect(finestep.verify(ROW, { strict: null, task: undefined })).toMatchObject({ reward: 1 });
    expect(finestep.verify(ROW, { strict: true })).toMatchObject({ reward: 0 });
  });
});

describe("the pool", () => {
  const pool = usePool();

  it.each(FAULTS)("rejects %s with %j", async (name, options, message) => {
    await expect(collect(pool[name]([ROW], options))).rejects.toEqual(refusal(message));
  });

  it.each([
    ["generate", { perProblem: 2 }, /^generate has no option 'perProblem'/],
    ["label", { count: "10" }, /^count: expected a whole number/],
    ["label", { onProgress: true }, /^onProgress: expected a function/],
    ["label", { exclude: {} }, /^exclude: expected a path or a list of rows/],
  ])("rejects %s with %j", async (name, options, message) => {
    await expect(collect(pool[name]({ kind: "game24", ...options }))).rejects.toEqual(refusal(message));
  });
});

describe("a server", () => {
  const service = new Service(1, false);
  afterAll(() => service.close());

  it.each([
    [{ require_progres: true }, /the nearest is require_progress\)/],
    [{ requireProgres: true }, /the nearest is requireProgress\)/],
    [{ "require-progres": true }, /the nearest is require-progress\)/],
    [{ require_progress: "no" }, /^require_progress: expected true or false/],
  ])("answers %j in its spelling", (options, message) => {
    expect(() => service.callOf("verify", { rows: [], ...options })).toThrow(refusal(message));
  });

  it("uses Python's spelling for a fault that is found later", async () => {
    const call = service.callOf("generate", { kind: "game24", max_chars: 5 }, snakeCase);
    await expect(collect(service.start(call, {}))).rejects.toEqual(refusal(/^max_chars: bounds/));
  });
});

it("has Python's keyword arguments as the table gives them; if not, run scripts/python-options.mjs", () => {
  expect(readFileSync(PYTHON_OPTIONS, "utf8")).toBe(pythonOptions());
});
