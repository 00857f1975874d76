/** The tools that a model may call. Each takes a name, arguments and the row, and gives text. */

import { isRowError, quote } from "../../errors.js";
import { calculateText } from "../../kinds/calculator.js";
import type { Fields } from "../../kinds/kind.js";
import { isFields } from "../../kinds/values.js";
import { oneOf } from "../../options/check.js";
import type { SearchOptions } from "../../types.js";
import { type PythonOptions, python } from "./python.js";
import { solver } from "./solver.js";
import type { Tool } from "./tool.js";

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
  /** As a chat request's `tools`. */
  specs: Fields[];
  /** `given` is an object, or one as JSON. The model's mistakes give text that starts with `error:`. */
  call(name: string, given: unknown, row: Fields): Promise<string>;
}

export function toolNames(names: readonly string[] | "all" = []): ToolName[] {
  if (names === "all") return [...NAMES];
  return [...new Set(names.map((name) => oneOf("tools", name, NAMES) as ToolName))];
}

/** Nothing for what is no object, and none as JSON. */
export function argumentsOf(given: unknown): Fields | undefined {
  try {
    const fields = typeof given === "string" ? JSON.parse(given) : given;
    return isFields(fields) ? fields : undefined;
  } catch {
    return undefined;
  }
}

function specOf(name: string, { description, parameter }: Tool): Fields {
  const properties = { [parameter.name]: { type: "string", description: parameter.description } };
  const required = parameter.optional ? [] : [parameter.name];
  return {
    type: "function",
    function: { name, description, parameters: { type: "object", properties, required } },
  };
}

async function run({ parameter, run }: Tool, given: unknown, row: Fields): Promise<string> {
  const fields = argumentsOf(given || {});
  if (!fields) return "error: the arguments are not a JSON object";
  const value = fields[parameter.name] ?? "";
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (text.trim() === "" && !parameter.optional) return `error: the argument ${parameter.name} is missing`;
  try {
    return await run(text, row);
  } catch (error) {
    if (isRowError(error)) return `error: ${error.message}`;
    throw error;
  }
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
        ? run(tool, given, row)
        : `error: no tool is named ${quote(name)}; there are ${options.tools.join(", ")}`;
    },
  };
}
