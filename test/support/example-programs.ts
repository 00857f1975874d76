/** Turns a TypeScript example into a program that checks what the example claims. */
import ts from "typescript";

/** What the examples take a reader to have, and the checks. The model that `ask` stands for solves 3 3 8 8. */
const GIVEN = `
  import assert from "node:assert/strict";
  Object.assign(globalThis, await import("finestep"));
  const held = new Set();
  const gives = (claim, actual, expected) => (assert.deepEqual(actual, expected), held.add(claim));
  async function* givesRows(claim, rows) {
    for await (const row of rows) {
      gives(claim, row.error, undefined);
      yield row;
    }
  }
  const turns = ["8 / 3 = 8/3", "3 - 8/3 = 1/3", "8 / (1/3) = 24"];
  const ask = async () => "Move: " + (turns.shift() ?? assert.fail("the game went on past its solution"));
  const use = () => {};
  const rollouts = [{ problem: "4 6", completion: "4 * 6" }];`;

/** Each pattern is a claim, with the code that checks it and records its number in `held`. */
const CLAIMS: [RegExp, (claim: number, ...parts: string[]) => string][] = [
  // A comment that is a value is what its line gives.
  [
    /^(.+); \/\/ (\{[^;\n]*\}$|true|false|\d+).*/gm,
    (claim, code, value) => `gives(${claim}, ${code}, ${value});`,
  ],
  [
    /^(.+); \/\/ (\w+Array) \[(.*)\]$/gm,
    (claim, code, type, values) => `gives(${claim}, ${code}, ${type}.of(${values}));`,
  ],
  // Below a constant it shows that constant, where a bare name stands for any value.
  [
    /^(const (\w+) = .*;)\n\/\/ (\{.*\})$/gm,
    (claim, code, name, value) =>
      `${code}\ngives(${claim}, ${name}, ${value.replace(/(?<=[{,] )\w+(?=,| \})/g, `$&: ${name}.$&`)});`,
  ],
  // A loop gets some rows, and no error among them.
  [
    /(for await \(const \w+ of) (.*\))\) /g,
    (claim, start, rows) => `${start} givesRows(${claim}, ${rows})) `,
  ],
  // A game with the model is played to its last move.
  [/^([\s\S]*\bask\([\s\S]*)$/g, (claim, code) => `${code}\ngives(${claim}, turns, []);`],
];

/** The program's last line of output is the number of claims that were reached and held. */
export function checkedProgram(example: string): { program: string; claims: number } {
  let claims = 0;
  const checked = CLAIMS.reduce(
    (code, [pattern, check]) => code.replace(pattern, (_, ...parts) => check(claims++, ...parts)),
    example,
  );
  const compilerOptions = { module: ts.ModuleKind.ES2022, target: ts.ScriptTarget.ES2022 };
  const source = `${GIVEN}\n${checked}\nconsole.log(String(held.size));`;
  return { program: ts.transpileModule(source, { compilerOptions }).outputText, claims };
}
