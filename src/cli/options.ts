/** Every option, once. Text is only converted here: the library checks ranges and supplies defaults. */
import { readFileSync } from "node:fs";
import { Option } from "commander";
import { badOption, quote } from "../errors.js";
import { wholeText } from "../io/read/decode.js";
import { causeOf } from "../io/system-error.js";
import { KIND_NAMES } from "../kinds/names.js";

type Convert = (name: string, text: string, earlier: unknown) => unknown;

const number: Convert = (name, text) => {
  const digits = text.replace(/(?<=\d)_(?=\d)/g, "");
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits)) return Number(digits);
  throw badOption(name, `expected a number, not ${quote(text)}`);
};

const size: Convert = (name, text, earlier) => (/^\d+x\d+$/i.test(text) ? text : number(name, text, earlier));

/** To let the last one win would drop a file in silence. */
const onePath: Convert = (name, text, earlier) => {
  if (earlier !== undefined) throw badOption(name, "can be given only once");
  if (text === "") throw badOption(name, "the path is empty");
  return text;
};

/** The files whose text has become an option's value. No output may replace one. */
export const optionFiles: string[] = [];

const fileText: Convert = (name, path) => {
  optionFiles.push(path);
  try {
    return wholeText(readFileSync(path)).trimEnd();
  } catch (error) {
    throw badOption(name, `cannot read ${quote(path)}: ${causeOf(error)}`);
  }
};

const columns: Convert = (_name, text, earlier) => {
  if (text === "all" || earlier === "all") return "all";
  const names = text.split(",").map((name) => name.trim());
  return [...((earlier as string[] | undefined) ?? []), ...names.filter(Boolean)];
};

const columnMap: Convert = (name, text, earlier) => {
  const map = new Map(Object.entries(earlier ?? {}));
  for (const pair of text.split(",")) {
    const [, field, column] = /^\s*(\w+)\s*=(.+)$/.exec(pair) ?? [];
    if (!field) throw badOption(name, `expected NAME=COLUMN, as in problem=board, not ${quote(pair)}`);
    if (map.has(field)) throw badOption(name, `names ${field} twice`);
    map.set(field, column.trim());
  }
  return Object.fromEntries(map);
};

const OPTIONS = {
  output: [
    "-o, --output <path>",
    "write to this file: .jsonl, .jsonl.gz, .parquet, or NAME/ for a folder of parts",
    onePath,
  ],
  threads: ["--threads <n>", "worker threads (default: the cores)", number],
  kind: ["--kind <kind>", `the kind of rows that do not name theirs: ${KIND_NAMES.join(", ")}`],
  budget: ["--budget <nodes>", "the most search nodes for one row", number],
  colors: ["--colors <k>", "the number of colours for graphs", number],
  map: [
    "--map <name=column>",
    "the input's own names for columns: problem=board,completion=output",
    columnMap,
  ],
  keep: ["--keep <columns>", "input columns to copy into each answer: a,b or all", columns],
  state: ["--state <text>", "the state of an inline problem (default: its start)"],
  witness: ["--witness", "add a solution that each solvable state leads to"],
  maxSolutions: ["--max-solutions <n>", "count solutions up to this many (default: 1)", number],
  nodes: ["--nodes", "write every node, children first, instead of the counts"],
  svg: ["--svg", "draw the tree of one problem"],
  count: ["--count <n>", "rows to write", number],
  seed: ["--seed <text>", "the same seed and options give the same bytes"],
  split: ["--split <name>", "only problems of train, validation or test"],
  shard: ["--shard <i/n>", "only part i of n, from 0; joined in order, the parts are the whole"],
  exclude: ["--exclude <file>", "skip this file's problems, up to symmetry", onePath],
  difficulty: ["--difficulty <1..5>", "how much search a problem takes (default: 3)", number],
  size: [
    "--size <n>",
    "the side of a Sudoku (4, 6 or 9) or a grid (3 to 6, or rows by categories: 5x4)",
    size,
  ],
  vertices: ["--vertices <n>", "the vertices of a graph", number],
  density: ["--density <share>", "the share of vertex pairs that are edges", number],
  numbers: ["--numbers <n>", "the numbers in a hand", number],
  target: ["--target <n>", "the number that a hand must make", number],
  minSteps: ["--min-steps <n>", "the fewest steps of a chain (default: 5)", number],
  maxSteps: ["--max-steps <n>", "the most steps of a chain (default: 10, up to 100)", number],
  modes: ["--modes <list>", "the modes of a chain's steps, evenly or by weight: deduction:2,induction"],
  reveal: ["--reveal", "print each step's input in a chain, so that steps can be measured alone"],
  curriculum: ["--curriculum <what>", "raise the length or the difficulty from the first row to the last"],
  from: ["--from <file>", "label states of this file's problems, not of new ones", onePath],
  perProblem: ["--per-problem <n>", "at most this many rows from each problem", number],
  depth: ["--depth <a..b>", "only pairs at these depths"],
  horizon: ["--horizon <a..b>", "only pairs whose dead end can be played on for so many moves"],
  broken: ["--broken <share>", "the share of unsolvable rows that already break a rule (default: 0)", number],
  task: ["--task <name>", "solve, check, transition or trace; where rows are written, also a list to mix"],
  format: ["--format <name>", "rows, finereason, reasoning-gym, chat, sft, verl or prm"],
  template: ["--template <file>", "a prompt with {placeholders}, in place of the built-in one", fileText],
  maxChars: ["--max-chars <n>", "the longest worked reply of the format sft (default: 8000)", number],
  thinking: ["--thinking", "the prompt opened the reasoning, so a reply that never closes it was cut short"],
  strict: ["--strict", "give no reward to an answer that is not marked"],
  requireProgress: ["--require-progress", "count a transition into a dead end as wrong"],
  model: ["--model <name>", "the model, by the server's name for it"],
  baseUrl: [
    "--base-url <url>",
    "an OpenAI-compatible server (default: OPENAI_BASE_URL); the key is OPENAI_API_KEY",
  ],
  samples: ["--samples <n>", "replies to each row (default: 1)", number],
  concurrency: ["--concurrency <n>", "requests under way at once (default: 8)", number],
  system: ["--system <text>", "a system prompt, for rows that have none of their own"],
  temperature: ["--temperature <t>", "sent as temperature, only if given", number],
  topP: ["--top-p <share>", "sent as top_p, only if given", number],
  maxTokens: ["--max-tokens <n>", "sent as max_tokens, only if given", number],
  extraBody: ["--extra-body <json>", 'more fields for each request: {"reasoning_effort": "low"}'],
  timeout: ["--timeout <seconds>", "the longest wait for one reply (default: 1200)", number],
  retries: ["--retries <n>", "further tries after a rate limit or a server fault (default: 5)", number],
  tools: ["--tools <list>", "what the model may call: calculator,solver,python or all", columns],
  maxTurns: ["--max-turns <n>", "the most turns of a model that has tools (default: 8)", number],
  sandbox: [
    "--sandbox <command>",
    "in place of bubblewrap: confines the Python program on its standard input",
  ],
  against: ["--against <file>", "also find the problems that this file shares, up to symmetry", onePath],
  by: ["--by <columns>", "the columns to group by (default: model,kind,task)", columns],
  partRows: ["--part-rows <n>", "the rows of each part in a folder (default and most: a million)", number],
  // For the Python package alone, and so not promised.
  relay: ["--relay <slots>", "", number],
  stdio: ["--stdio", "serve standard input and output instead of HTTP"],
  host: ["--host <address>", "where to listen (default: 127.0.0.1; any but loopback needs a token)"],
  port: ["--port <n>", "the port, or 0 for a free one (default: 8024)", number],
  token: ["--token <text>", "what clients must send; safer in FINESTEP_TOKEN, which others cannot see"],
  maxBody: ["--max-body <bytes>", "the largest request (default: 64 MiB)", number],
  maxQueue: ["--max-queue <n>", "the most requests under way (default: 256)", number],
  json: ["--json", "print JSON instead of a table"],
} satisfies Record<string, [flags: string, help: string, convert?: Convert]>;

export type OptionName = keyof typeof OPTIONS;

export function optionNamed(name: OptionName): Option {
  const [flags, help, convert]: [string, string, Convert?] = OPTIONS[name];
  const option = new Option(flags, help).hideHelp(help === "");
  return convert ? option.argParser((text, earlier) => convert(name, text, earlier)) : option;
}
