/** The commands. What one does is loaded only when it runs, which keeps the start quick. */
import { say } from "./failure.js";
import type { OptionName } from "./options.js";

export interface CommandSpec {
  name: string;
  operands?: [syntax: string, help: string];
  summary: string;
  options: readonly OptionName[];
  examples: readonly string[];
  /** `options` holds the converted values, under the library's names for them. */
  run(operands: string[], options: object): Promise<void>;
}

const COMMON = ["output", "threads", "kind", "budget", "colors", "map"] as const;
const ROWS_OUT = [...COMMON, "partRows", "relay"] as const;
const READING = ["state", "keep", ...ROWS_OUT] as const;
const SIZES = ["size", "vertices", "density", "numbers", "target"] as const;
const FORMATTING = ["task", "format", "template", "maxChars"] as const;
const MAKING = [
  "count",
  "seed",
  "split",
  "shard",
  "exclude",
  "curriculum",
  "difficulty",
  ...SIZES,
  ...FORMATTING,
  ...ROWS_OUT,
] as const;

const KINDS: CommandSpec["operands"] = ["[kind...]", "kinds to mix, evenly or by weight: sudoku:2 game24:1"];
const INPUTS: CommandSpec["operands"] = [
  "[file...]",
  "files (- or none: standard input), or a kind and one problem",
];

const actions = (): Promise<typeof import("./actions.js")> => import("./actions.js");

export const COMMANDS: readonly CommandSpec[] = [
  {
    name: "generate",
    operands: KINDS,
    summary: "write new problems with their answers",
    options: [...MAKING, "minSteps", "maxSteps", "modes", "reveal"],
    examples: [
      "generate sudoku --count 1000 --seed a",
      "generate coloring:2 game24:1 --split test -o test.jsonl",
    ],
    run: async (kinds, options) => (await actions()).generate(kinds, options),
  },
  {
    name: "label",
    operands: KINDS,
    summary: "write states with exact labels, half solvable and half dead ends",
    options: ["from", "perProblem", "depth", "horizon", "broken", ...MAKING],
    examples: [
      "label sudoku coloring --count 100000 -o labels.jsonl",
      "label --from puzzles.txt --per-problem 4",
    ],
    run: async (kinds, options) => (await actions()).label(kinds, options),
  },
  {
    name: "check",
    operands: INPUTS,
    summary: "tell whether each state is solvable",
    options: ["witness", ...READING],
    examples: [
      "check labels.jsonl --keep kind,depth",
      'check game24 4 5 6 10 --state "(4 * 5), 6, 10" --witness',
    ],
    run: async (operands, options) => (await actions()).check(operands, options),
  },
  {
    name: "solve",
    operands: INPUTS,
    summary: "find a solution of each problem, or count them",
    options: ["maxSolutions", ...READING],
    examples: [
      "solve game24 3 3 8 8",
      'solve coloring "n=4 k=3 0-1 0-2 1-2 2-3"',
      "solve puzzles.txt --max-solutions 2",
      "solve graph.col --colors 5",
    ],
    run: async (operands, options) => (await actions()).solve(operands, options),
  },
  {
    name: "tree",
    operands: INPUTS,
    summary: "walk each whole search tree, to count, list or draw its nodes",
    options: ["nodes", "svg", ...READING],
    examples: ["tree game24 4 5 6 10 --svg -o tree.svg", "tree puzzles.txt --budget 1000000"],
    run: async (operands, options) => (await actions()).tree(operands, options),
  },
  {
    name: "convert",
    operands: INPUTS,
    summary: "rewrite rows in another format, or as prompts",
    options: [...FORMATTING, "difficulty", ...READING],
    examples: ["convert labels.jsonl --format chat --task check", "convert game24 3 3 8 8 --format sft"],
    run: async (operands, options) => (await actions()).convert(operands, options),
  },
  {
    name: "verify",
    operands: ["[file...]", "files of rollouts (- or none: standard input)"],
    summary: "judge what a model wrote, and give each reply its reward",
    options: ["task", "thinking", "strict", "requireProgress", "keep", ...ROWS_OUT],
    examples: [
      "verify rollouts.jsonl --keep all -o verdicts.jsonl",
      "verify rollouts.jsonl --task trace --thinking",
    ],
    run: async (operands, options) => (await actions()).verify(operands, options),
  },
  {
    name: "eval",
    operands: INPUTS,
    summary: "ask a model at an OpenAI-compatible server, and judge its replies",
    options: [
      ...(["model", "baseUrl", "task", "template", "system", "samples", "concurrency"] as const),
      ...(["temperature", "topP", "maxTokens", "extraBody", "timeout", "retries"] as const),
      ...(["tools", "maxTurns", "sandbox", "thinking", "strict", "requireProgress"] as const),
      "state",
      "keep",
      ...COMMON,
    ],
    examples: [
      "eval labels.jsonl --model Qwen/Qwen3-8B --base-url http://localhost:8000/v1 -o verdicts.jsonl",
      "eval game24 3 3 8 8 --model Qwen/Qwen3-8B --samples 4 --tools calculator,solver",
    ],
    run: async (operands, options) => (await import("./eval.js")).evaluate(operands, options),
  },
  {
    name: "report",
    operands: ["[file...]", "files of verdicts (- or none: standard input)"],
    summary: "sum up verdicts as a table, as JSON, or as a page with -o report.html",
    options: ["by", "json", "output"],
    examples: [
      "report verdicts.jsonl",
      "report verdicts.jsonl -o report.html",
      "report verdicts.jsonl --by kind,reason --json",
    ],
    run: async (operands, options) => (await import("./report.js")).report(operands, options),
  },
  {
    name: "audit",
    operands: ["[file...]", "files of any rows (- or none: standard input)"],
    summary: "test what a data set claims",
    options: ["against", "json", "task", "thinking", ...COMMON],
    examples: ["audit labels.jsonl --against puzzles.txt"],
    run: async (operands, options) => (await actions()).audit(operands, options),
  },
  {
    name: "serve",
    summary: "offer the operations over HTTP, or standard input and output",
    options: ["host", "port", "token", "stdio", "maxBody", "maxQueue", "threads"],
    examples: ["serve --port 8024"],
    run: async (_operands, options) => (await import("../serve/serve.js")).serve(options, say),
  },
  {
    // For the Python package alone, and so hidden and not promised.
    name: "relay",
    summary: "",
    options: [],
    examples: [],
    run: async () => (await import("../pool/relay.js")).answerTasks(),
  },
  {
    name: "bench",
    summary: "measure throughput on this machine",
    options: ["json", "threads"],
    examples: ["bench --threads 4"],
    run: async (_operands, { json = false, threads }: { json?: boolean; threads?: number }) => {
      const { runBench } = await import("./bench.js");
      await runBench({ json, threads });
    },
  },
];
