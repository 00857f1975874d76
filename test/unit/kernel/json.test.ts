import fc from "fast-check";
import { expect, it } from "vitest";
import { Instance } from "../../../dist/kernel/instance.js";
import { JsonLines } from "../../../dist/kernel/json.js";

const wasm = new Instance();

function expectAsStringified(rows: object[]): void {
  const lines = new JsonLines(wasm);
  for (const row of rows) lines.add(row);
  lines.finish();
  const expected = Buffer.from(rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
  expect(expected.equals(wasm.takeOutput())).toBe(true);
}

const textFrom = (characters: string[]) =>
  fc.string({ unit: fc.constantFrom(...characters), maxLength: 100, size: "max" });
const ESCAPED_BY_KERNEL = ['"', "\\", "\n", "a", " ", "é", "🧩", "\x7f"];
const texts = fc.oneof(
  textFrom(ESCAPED_BY_KERNEL),
  textFrom([...ESCAPED_BY_KERNEL, "\t", "\0", "\x1f"]),
  textFrom(["a", "\ud800", '"']),
);

it("writes the bytes that JSON.stringify gives", () => {
  const values = fc.oneof(texts, fc.jsonValue(), fc.double(), fc.constant(undefined));
  const rows = fc.array(fc.dictionary(texts, fc.oneof(values, fc.array(values)), { maxKeys: 4 }), {
    maxLength: 3,
  });
  fc.assert(fc.property(rows, expectAsStringified), { seed: 1, numRuns: 300 });
});

it("makes room for long text, and for many short values", () => {
  expectAsStringified([
    { text: '"\n'.repeat(6e6) },
    { list: Array(1e6).fill("thirty characters of plain text") },
  ]);
});
