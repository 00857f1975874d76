/** The table's options as flags. Text is only converted here, and then checked as at every other door. */

import { readFileSync } from "node:fs";
import { Option } from "commander";
import { badOption, quote } from "../errors.js";
import { causeOf } from "../io/errors.js";
import { wholeText } from "../io/read/decode.js";
import { kebabCase } from "../options/check.js";
import type { OptionTable } from "../options/table.js";
import type { Syntax } from "../options/values.js";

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

const CONVERTERS: Record<Syntax, Convert | undefined> = {
  switch: undefined,
  text: undefined,
  number,
  size,
  path: onePath,
  file: fileText,
  names: columns,
  pairs: columnMap,
};

export function flagsOf(table: OptionTable): Option[] {
  return Object.entries(table).map(([name, { type, help, default: usual }]) => {
    const flags = `${name === "output" ? "-o, " : ""}--${kebabCase(name)}${type.operand && ` <${type.operand}>`}`;
    const option = new Option(flags, usual === undefined ? help : `${help} (default: ${usual})`).hideHelp(
      help === "",
    );
    const convert = CONVERTERS[type.syntax];
    return convert ? option.argParser((text, earlier) => convert(name, text, earlier)) : option;
  });
}
