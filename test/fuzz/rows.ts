/** Rows in every layout, files in every framing, and the kernel's byte path against `JSON.parse`. */

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { convertSettings, promptSettings } from "../../dist/formats/settings.js";
import { check, FinestepError, solve } from "../../dist/index.js";
import { textLines } from "../../dist/io/read/files.js";
import { cutLines } from "../../dist/io/read/lines.js";
import { auditChunk } from "../../dist/operations/audit/worker.js";
import { OPERATIONS } from "../../dist/operations/registry.js";
import { searchSettings } from "../../dist/options/settings.js";
import { coloring, parseGraph } from "../reference/coloring.js";
import { type Random, range } from "../reference/random.js";
import { sudoku } from "../reference/sudoku.js";
import { madeRows } from "./corpus.js";
import { mutate, mutateBytes, mutateValue, parsed } from "./mutate.js";
import { type AnyRow, anyRow, attempt, BUDGET, linesOf, type Target } from "./trial.js";

const FORMATS = ["rows", "finereason", "reasoning-gym", "chat", "sft", "verl", "prm"] as const;
const LAYOUTS = [
  ...["sudoku", "coloring", "game24", "grid"].flatMap((kind) =>
    ["rows", "finereason", "chat", "verl"].map(
      (format) => ["label", { kind, format, task: "transition" }] as const,
    ),
  ),
  ...["sudoku", "coloring", "game24", "chain"].map(
    (kind) => ["generate", { kind, format: "reasoning-gym" }] as const,
  ),
];
const OTHER_MEMBERS = [
  ...[
    '"id":"a-1"',
    '"id":7',
    '"id":null',
    '"id":-0',
    '"id":1.0',
    '"id":""',
    '"id":"\\u0041"',
    '"state":null',
    '"kind":null',
  ],
  ...[
    '"target":10',
    '"target":"10"',
    '"State":"x"',
    '"error":"x"',
    '"ground_truth":"x"',
    '"n":-1.5e-7',
    '"b":true',
    '"l":[1]',
  ],
];
const REPLY = [
  { role: "assistant", content: [{ type: "text", text: "Answer: (A)" }], reasoning_content: "So." },
];

/** A job may hand back lines that it has not reached. */
const WORKERS = Object.fromEntries(
  await Promise.all(Object.values(OPERATIONS).map(async ({ name, worker }) => [name, await worker()])),
);

WORKERS.audit = { answerChunk: auditChunk };

function answersOf(job: string, bytes: Uint8Array, settings: object, firstLine = 1): AnyRow[] {
  const result: AnyRow = WORKERS[job].answerChunk({
    chunk: { bytes: new Uint8Array(bytes), firstLine },
    settings,
  } as never);
  const later = result.rest.flatMap((rest: AnyRow) => answersOf(job, rest.bytes, settings, rest.firstLine));
  return [...(result.audited ?? linesOf(result)), ...later];
}

function anyLine(random: Random): Buffer {
  const row = anyRow(random);
  const members = Object.entries(row).map(([name, value]) => `"${name}":${JSON.stringify(value)}`);
  const all = [...members, ...range(random.int(0, 2)).map(() => random.pick([...OTHER_MEMBERS, ...members]))];
  const some = random.chance(0.7) ? all : random.shuffle(all).slice(random.int(0, 1));
  const text = random.chance(0.15) ? row.problem : `{${some.join(random.pick([",", ",", ", "]))}}`;
  const bytes = Buffer.from(random.chance(0.6) ? mutate(text, random) : text);
  return Buffer.concat([random.chance(0.1) ? mutateBytes(bytes, random) : bytes, Buffer.from("\n")]);
}

const bytePath: Target = ({ random, note }) => {
  const bytes = Buffer.concat(range(4).map(() => anyLine(random)));
  const kind = random.pick([undefined, undefined, "sudoku", "game24", "coloring"] as const);
  const [job, answer, own] = random.pick([
    ["check", check, { witness: random.chance(0.5) }] as const,
    ["solve", solve, { maxSolutions: random.int(1, 3) }] as const,
  ]);
  const options = note({ ...BUDGET, kind, ...own });
  const answers = answersOf(job, bytes, searchSettings(options));
  const lines = String(bytes)
    .split("\n")
    .map((text, index) => ({ text: text.trim(), line: index + 1 }));
  const records = lines.filter(({ text }) => text !== "" && text[0] !== "#");
  assert.equal(answers.length, records.length);
  for (const [index, { text, line }] of records.entries()) {
    const row = note(text)[0] === "{" ? parsed(text) : text;
    const { id, ...given } = answers[index];
    if (row === undefined) assert.match(given.error, /not valid JSON/);
    else {
      const expected = attempt(() => answer(row, options));
      assert.deepEqual(given, {
        line,
        ...(expected instanceof FinestepError ? { error: expected.message } : expected),
      });
      if (typeof row.id === "string" || Number.isSafeInteger(row.id)) assert.equal(id, String(row.id));
    }
  }
  return answers.some(({ error }) => error === undefined);
};

/** Gives a row to every job that reads rows. One that `convert` rewrites must keep its label. */
function readEveryWay(row: unknown, random: Random, note: (input: unknown) => unknown): boolean {
  const bytes = Buffer.from(`${JSON.stringify(note(row))}\n`);
  const labelOf = (line: Buffer) => answersOf("check", line, searchSettings(BUDGET))[0];
  const keep = random.pick([undefined, "all"] as const);
  for (const job of ["verify", "audit"]) answersOf(job, bytes, searchSettings({ ...BUDGET, keep }));
  for (const job of ["prompt", "step"]) answersOf(job, bytes, promptSettings(BUDGET));
  answersOf("convert", bytes, convertSettings({ ...BUDGET, task: "solve,check" }, "chat"));
  const format = note(random.pick(FORMATS)) as (typeof FORMATS)[number];
  const [written] = answersOf(
    "convert",
    bytes,
    convertSettings({ ...BUDGET, maxChars: format === "sft" ? 4000 : undefined }, format),
  );
  const label = labelOf(bytes);
  if (!label || label.error) return false;
  if (written.error || label.solvable === null || format === "prm" || format === "sft") return true;
  const { error, reason } = labelOf(Buffer.from(`${JSON.stringify(note(written))}\n`));
  if (reason !== "budget") assert.deepEqual([error, reason], [undefined, label.reason]);
  return true;
}

const layouts: Target = async ({ random, note }) => {
  const [command, options] = random.pick(LAYOUTS);
  const reply = random.pick([
    { completion: REPLY },
    { completions: ["a", REPLY] },
    { response: "1", move: "undo" },
  ]);
  const row = { ...random.pick(await madeRows(command, options)), ...reply };
  return readEveryWay(
    range(random.int(1, 2)).reduce((value) => mutateValue(value, random), row),
    random,
    note,
  );
};

const pythonConditions: Target = async ({ random, note }) => {
  const { inputs } = random.pick(await madeRows("generate", { kind: "grid", format: "finereason", size: 3 }));
  const [key, clue] = random.pick(Object.entries<AnyRow>(inputs.clues));
  const clues = { ...inputs.clues, [key]: { ...clue, conditions: mutate(clue.conditions, random) } };
  return readEveryWay({ inputs: { ...inputs, clues } }, random, note);
};

/** The records of a file that arrives in blocks of the given sizes, or why it is refused. */
async function recordsOf(file: Buffer, sizeOfBlock: () => number, colors?: number) {
  async function* blocks() {
    for (let at = 0, size = 0; at < file.length; at += size) {
      size = sizeOfBlock();
      yield Buffer.from(file.subarray(at, at + size));
    }
  }
  try {
    const parts = [];
    for await (const { bytes } of cutLines(await textLines(blocks(), { colors }))) parts.push(bytes);
    return answersOf("convert", Buffer.concat(parts), convertSettings({ colors }, "rows"));
  } catch (error) {
    if (error instanceof FinestepError && /^bad_(input|option)$/.test(error.code)) return error;
    throw error;
  }
}

function table(rows: object[], between: string): string {
  const cell = (text: string) => (/[",;\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map((cells) => cells.map(cell).join(between))
    .join("\n");
}

/** A file, and the problems in it. */
function anyFile(random: Random): [text: string, problems: string[]] {
  const some = <Item>(draw: () => Item) => range(random.int(1, 3)).map(draw);
  if (random.chance(0.2)) {
    const boards = some(() => sudoku.sample(random).problem);
    const between = random.pick(["", " ", "|"]);
    const grid = (board: string) => board.match(new RegExp(`.{${Math.sqrt(board.length)}}`, "g")) as string[];
    const grids = boards.map((board, index) => [
      `Grid ${index}`,
      ...grid(board).map((row) => [...row].join(between)),
    ]);
    return [grids.flat().join("\n"), boards];
  }
  const rows = some(() => anyRow(random));
  const text = random.pick([
    () => rows.map((row) => JSON.stringify(row)).join("\n"),
    () => rows.map((row) => JSON.stringify(row, null, 2)).join("\n"),
    () => JSON.stringify(rows, null, random.int(0, 1)),
    () => table(rows, random.pick([",", ";", "\t"])),
    () => `# ${rows.length} problems\n${rows.map(({ problem }) => problem).join("\n")}`,
  ])();
  return [text, rows.map(({ problem }) => problem)];
}

function saved(text: string, random: Random): Buffer {
  const ended = `${text}${random.pick(["", "\n"])}`.replaceAll("\n", random.pick(["\n", "\n", "\r\n", "\r"]));
  const bytes = random.chance(0.7)
    ? Buffer.from(ended)
    : Buffer.from(`\ufeff${ended}`, random.pick(["utf8", "utf16le"]));
  const at = random.int(0, bytes.length);
  return random.chance(0.9)
    ? bytes
    : Buffer.concat([gzipSync(bytes.subarray(0, at)), gzipSync(bytes.subarray(at))]);
}

/** A pipe cuts a file anywhere, which must change nothing. */
const framings: Target = async ({ random, note }) => {
  const [text, problems] = anyFile(random);
  const damage = random.pick(["none", "text", "text", "text", "bytes"]);
  const bytes = saved(note(damage === "text" ? mutate(text, random) : text), random);
  const file = damage === "bytes" ? mutateBytes(bytes, random) : bytes;
  note(file.toString("latin1"));
  const whole = await recordsOf(file, () => file.length);
  const cut = await recordsOf(file, () => random.int(1, random.pick([3, 40, file.length])));
  if (whole instanceof FinestepError) {
    assert.ok(cut instanceof FinestepError, `only the whole file is refused: ${whole.message}`);
    if (damage === "none") assert.match(whole.message, /--kind/);
    return false;
  }
  assert.deepEqual(cut, whole);
  if (damage === "none")
    assert.deepEqual(
      whole.map((row) => row.problem ?? row.error),
      problems,
    );
  return whole.some(({ error }) => error === undefined);
};

/** A graph that is taken has exactly the edges that its `e` lines list. */
const dimacs: Target = async ({ random, note }) => {
  const { n, edges } = parseGraph(coloring.sample(random).problem);
  const lines = edges.slice(0, 30).map(
    (edge) =>
      `e ${random
        .shuffle(edge)
        .map((end) => end + 1)
        .join(" ")}`,
  );
  const text = note(
    mutate([`c A graph`, `p edge ${n} ${lines.length}`, ...lines].join("\n"), random).replaceAll("\r", "\n"),
  );
  const rows = await recordsOf(Buffer.from(text), () => random.int(1, 200), 3);
  if (rows instanceof FinestepError || rows.length !== 1 || rows[0].kind !== "coloring") return false;
  const pair = (ends: number[]) => String(ends.toSorted((a, b) => a - b));
  const listed = text
    .split("\n")
    .map((line) => line.trim().toLowerCase().split(/\s+/))
    .flatMap(([letter, a, b]) => (letter === "e" ? [pair([Number(a) - 1, Number(b) - 1])] : []));
  assert.deepEqual(new Set(parseGraph(rows[0].problem).edges.map(pair)), new Set(listed));
  return true;
};

export const ROW_TARGETS: Record<string, Target> = {
  "byte path": bytePath,
  layouts,
  "python conditions": pythonConditions,
  framings,
  dimacs,
};
