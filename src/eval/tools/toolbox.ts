/** The tools that a model may call. Each takes a name, arguments and the row, and gives text. */

import { quote } from "../../errors.js";
import { calculateText } from "../../kinds/calculator.js";
import type { Fields } from "../../kinds/kind.js";
import { oneOf } from "../../options/check.js";
import type { SearchOptions } from "../../types.js";
import { type PythonOptions, python } from "./python.js";
import { solver } from "./solver.js";
import type { Tool } from "./tool.js";
import { runTool, specOf } from "./tool.js";

const NAMES = ["calculator", "solver", "python"] as const;

type ToolName = (typeof NAMES)[number];

export interface ToolOptions extends SearchOptions, PythonOptions {
  tools: readonly ToolName[];
}

const calculator: Tool = {
  description: "Works out an expression exactly. The result is a whole number or a fraction in lowest terms.",
  parameter: { name: "expression", description: "Numbers, + - * / and brackets, such as 8 / (3 - 8 / 3)." },
  run: calculateText,
};

export interface Toolbox {
  /** The definitions that go in a chat request's `tools`. */
  specs: Fields[];
  /** `given` is an object or its JSON. A mistake by the model returns text that starts with `error:`. */
  call(name: string, given: unknown, row: Fields): Promise<string>;
}

export function toolNames(names: readonly string[] | "all" = []): ToolName[] {
  if (names === "all") return [...NAMES];
  return [...new Set(names.map((name) => oneOf("tools", name, NAMES) as ToolName))];
}

/** Refuses `python` unless a sandbox works. */
export async function openToolbox(options: ToolOptions): Promise<Toolbox> {
  const makers: Record<ToolName, () => Tool | Promise<Tool>> = {
    calculator: () => calculator,
    solver: () => solver(options),
    python: () => python(options),
  };
  const tools = new Map<string, Tool>();
  for (const name of options.tools) tools.set(name, await makers[name]());
  return {
    specs: Array.from(tools, ([name, tool]) => specOf(name, tool)),
    async call(name, given, row) {
      const tool = tools.get(name);
      return tool
        ? runTool(tool, given, row)
        : `error: no tool is named ${quote(name)}; there are ${options.tools.join(", ")}`;
    },
  };
}
