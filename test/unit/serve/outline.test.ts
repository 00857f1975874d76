import fc from "fast-check";
import { expect, it } from "vitest";
import { Outline } from "../../../dist/serve/outline.js";

async function partsOf(json: string): Promise<string[]> {
  const outline = (await Outline.of(Buffer.from(json), Infinity)) as Outline;
  return Array.from({ length: outline.length }, (_, index) => String(outline.part(index)));
}

const awkward = fc.string({ unit: fc.constantFrom(...'"\\[]{},: \né😀') });
const value = fc.oneof(awkward, fc.jsonValue(), fc.dictionary(awkward, fc.array(awkward)));

it("finds the parts that JSON.parse finds", async () => {
  const container = fc.oneof(fc.array(value), fc.dictionary(awkward, value));
  await fc.assert(
    fc.asyncProperty(container, fc.constantFrom(0, 2), async (whole, indent) => {
      const json = JSON.stringify(whole, null, indent);
      const parsed = JSON.parse(json);
      expect((await partsOf(json)).map((part) => JSON.parse(part))).toEqual(
        Array.isArray(parsed) ? parsed : Object.entries(parsed).flat(),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("keeps its place in a string wherever it pauses", async () => {
  for (const lead of ["", "a", "aa", "aaa", "aaaa"]) {
    const long = JSON.stringify(lead + '\\",'.repeat(250_000));
    expect((await partsOf(`[${long},1]`)).map((part) => part.length)).toEqual([long.length, 1]);
  }
});

it.each([
  ...["[", "[1", '["a]', "[[1]", "[1]]", "[1] 2", "[1}", "[,]", "[1,]", "[,1]", "[1:2]"],
  ...[
    "[{}{}]",
    '["a" "b"]',
    "[{}1]",
    "[1{}]",
    '{"a"}',
    '{"a":}',
    '{"a",1}',
    '{"a":1,}',
    '{"a":1:2}',
    '{"a":1]',
  ],
])("refuses %s", async (json) => {
  await expect(partsOf(json)).rejects.toThrow("not valid JSON");
});
