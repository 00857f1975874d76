/** `eval`'s tools, for the Python package. One of them runs code, so they are never offered over HTTP. */
import type { Toolbox } from "../eval/tools/toolbox.js";
import type { Fields } from "../kinds/kind.js";

const opened = new Map<string, Promise<Toolbox>>();

/** Gives the tools' definitions, or with a `name` the result of calling that one. */
export async function useTools({ tools, name, given, row }: Fields): Promise<Fields[]> {
  const { openToolbox, toolNames } = await import("../eval/tools/toolbox.js");
  const names = toolNames(tools as string[]);
  const toolbox = opened.get(String(names)) ?? openToolbox({ tools: names });
  opened.set(String(names), toolbox);
  const { specs, call } = await toolbox;
  return name === undefined ? specs : [{ result: await call(String(name), given, row as Fields) }];
}
