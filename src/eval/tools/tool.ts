import type { Fields } from "../../kinds/kind.js";

/** A tool with one parameter, which is text. */
export interface Tool {
  description: string;
  parameter: { name: string; description: string; optional?: boolean };
  /** Throws a row error for text that it cannot use. */
  run(text: string, row: Fields): string | Promise<string>;
}
