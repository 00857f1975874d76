/** Files so large that the workers read, compress, encode and write them in shares. A pipe takes the plain way in. */
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { asyncBufferFromFile, parquetMetadataAsync } from "hyparquet";
import { describe, expect, it } from "vitest";
import { LIMITS } from "../../dist/limits.js";
import { jsonLines, rowsOf, useScratch } from "../support/cli.js";
import { outputsIn, sha256 } from "../support/outputs.js";

const scratch = useScratch();
const { path, run, write } = scratch;
const { read, manifestOf, parquetRows } = outputsIn(scratch);

const MIB = 2 ** 20;
const padded = (bytes: number, id = "a"): string =>
  JSON.stringify({ id, kind: "game24", problem: "3 8", note: "x".repeat(bytes) });

describe("a large file of lines", () => {
  function expectAsFromPipe(text: string | Buffer): void {
    const { status, stdout } = run("check", text);
    expect(stdout).not.toBe("");
    expect(run(`check ${write("large.jsonl", text)} --threads 2`)).toMatchObject({ status, stdout });
  }

  it("gets the answers that it does from a pipe, whatever its lines", () => {
    const stretch = fc.oneof(
      fc
        .tuple(
          fc.constantFrom("4 6", "", "# note", "3 x", "1 1\r", padded(200), padded(99, "é")),
          fc.nat(5000),
        )
        .map(([line, count]) => `${line}\n`.repeat(count)),
      fc.nat(9 * MIB).map((bytes) => `${padded(bytes >> (bytes % 6))}\n`),
    );
    const ending = fc.constantFrom("", "4 6", '{"problem":');
    for (const [stretches, end] of fc.sample(fc.tuple(fc.array(stretch, { minLength: 12 }), ending), {
      seed: 1,
      numRuns: 3,
    }))
      expectAsFromPipe(`${`${padded(1000)}\n`.repeat(5000)}${stretches.join("")}${end}`);
  });

  it("does so around a row past the limit", () => {
    expectAsFromPipe(`${padded(MIB)}\n4 6\n${padded(LIMITS.rowBytes)}\n1 1\n`);
  });

  it("does so when its tasks hand lines back", () => {
    expectAsFromPipe(
      `${padded(0)}\n${`{"problem":"1 1 1 1 1 = 99", "é": "${"x".repeat(40)}"}\n`.repeat(70_000)}`,
    );
  });

  it("is not cut into ranges if it must be decoded, unpacked or framed first", () => {
    const lines = `${padded(1000)}\n`.repeat(5000);
    const table = `problem,note\n${`3 8,${"x".repeat(1000)}\n`.repeat(5000)}`;
    for (const content of [
      `\ufeff${lines}`,
      lines.replaceAll("\n", "\r"),
      gzipSync(lines, { level: 0 }),
      table,
    ]) {
      const { status, stdout } = run(`check ${write("saved", content)} --threads 1`);
      expect([status, rowsOf(stdout).length]).toEqual([0, 5000]);
    }
  });

  it("is refused at its first line that is not UTF-8", () => {
    const text = Buffer.from(`${`${padded(1000)}\n`.repeat(6000)}${padded(0, "é")}\n`, "latin1");
    expect(run(`check ${write("latin.jsonl", text)}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("latin.jsonl: line 6001 is not UTF-8"),
    });
  });

  it("may be one of more than stay open", () => {
    write("one.jsonl", `${padded(MIB)}\n`.repeat(5));
    const { status, stdout } = run(`check ${"one.jsonl ".repeat(12)} --threads 1`);
    expect([status, rowsOf(stdout).map(({ line }) => line)]).toEqual([
      0,
      Array(12).fill([1, 2, 3, 4, 5]).flat(),
    ]);
  });
});

describe("a large output", () => {
  // Only the last row makes `score` a fraction, gives `tags` a type and has `late`.
  const given = Array.from({ length: 10_000 }, (_, index) => ({
    problem: "3 8",
    note: `${index}\n`.repeat(400),
    ...(index < 9999 ? { score: index, tags: [] } : { score: 0.5, tags: [{ on: true }], late: "yes" }),
  }));
  const CHECK = `check ${write("given.jsonl", jsonLines(given))} --keep all`;

  function writeAlike(name: string): Buffer {
    for (const threads of [1, 3])
      expect(run(`${CHECK} --threads ${threads} -o ${threads}-${name}`).status).toBe(0);
    expect(sha256(read(`1-${name}`))).toBe(sha256(read(`3-${name}`)));
    return read(`1-${name}`);
  }

  it("has the bytes of standard output at any thread count, in gzip and in parts too", () => {
    const { stdout } = run(CHECK);
    expect(String(writeAlike("rows.jsonl")) === stdout).toBe(true);
    expect(String(gunzipSync(writeAlike("rows.jsonl.gz"))) === stdout).toBe(true);
    const lines = stdout.split(/(?<=\n)/);
    const sums = [lines.slice(0, 6001), lines.slice(6001)].map((part) => sha256(Buffer.from(part.join(""))));
    for (const folder of ["parts/", "parts.parquet/"]) {
      run(`${CHECK} --part-rows 6001 -o ${folder}`);
      expect(manifestOf(folder).parts.map((part: { rows_sha256: string }) => part.rows_sha256)).toEqual(sums);
    }
  });

  it("has one type for a column in all its row groups, which are read back in order", async () => {
    writeAlike("rows.parquet");
    const { row_groups } = await parquetMetadataAsync(await asyncBufferFromFile(path("1-rows.parquet")));
    expect(row_groups).toHaveLength(3);
    expect(await parquetRows("1-rows.parquet")).toMatchObject(given.map((row) => ({ late: null, ...row })));
    const answers = rowsOf(run("check 1-rows.parquet --keep score --threads 2").stdout);
    expect(answers).toMatchObject(given.map(({ score }, index) => ({ line: index + 1, score })));
  });
});
