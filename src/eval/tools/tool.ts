/** One tool: its definition for the model, and the reading of the arguments that the model sends. */
import { isRowError } from "../../errors.js";
import type { Fields } from "../../kinds/kind.js";
import { isFields } from "../../kinds/values.js";

/** A tool with one parameter, which is text. */
export interface Tool {
  description: string;
  parameter: { name: string; description: string; optional?: boolean };
  /** Throws a row error for text that it cannot use. */
  run(text: string, row: Fields): string | Promise<string>;
}

/** Returns the object that `given` is, or holds as JSON, and `undefined` for anything else. */
export function parseObject(given: unknown): Fields | undefined {
  try {
    const fields = typeof given === "string" ? JSON.parse(given) : given;
    return isFields(fields) ? fields : undefined;
  } catch {
    return undefined;
  }
}

export function specOf(name: string, { description, parameter }: Tool): Fields {
  const properties = { [parameter.name]: { type: "string", description: parameter.description } };
  const required = parameter.optional ? [] : [parameter.name];
  return {
    type: "function",
    function: { name, description, parameters: { type: "object", properties, required } },
  };
}

export async function runTool({ parameter, run }: Tool, given: unknown, row: Fields): Promise<string> {
  const fields = parseObject(given || {});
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
