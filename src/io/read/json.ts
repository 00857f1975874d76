/**
 * Splits a JSON array, or objects printed over several lines, into values without parsing them. A streaming parser
 * such as @streamparser/json stops at the first fault, but here a broken record must spoil only its own row.
 */

import { quote } from "../../errors.js";
import { errorLine, type Framed } from "../../kinds/framer.js";
import { LIMITS } from "../../limits.js";
import { isReadColumn, ROWS_MEMBER } from "../../rows/usual-columns.js";
import { badInput } from "../errors.js";
import type { Blocks, Frames } from "./blocks.js";
import { textBlocks } from "./decode.js";
import { problemLine, TOO_LONG } from "./lines.js";

function stringLine(literal: string): string {
  try {
    return problemLine(JSON.parse(literal));
  } catch {
    return errorLine("row", "not a valid JSON string");
  }
}

type JsonLayout = "json" | "list" | "wrapped";

class JsonSplitter {
  readonly done: Framed[] = [];
  private line = 1;
  /** The position of the last item, once an array has been seen. */
  private position: number | undefined;
  private inArray = false;

  /** The value being read: nested in brackets or quotes, or bare text that ends with its line. */
  private value: "none" | "nested" | "bare" = "none";
  private startLine = 0;
  private held = "";
  private heldLength = 0;
  private depth = 0;
  private inString = false;
  private escaped = false;
  /** The last character outside a string that was not white space. */
  private previous = "";

  /** In an object that wraps the rows, the name of the member that is being read. */
  private member: string | undefined;

  constructor(private readonly layout: JsonLayout) {}

  private get isInWrapper(): boolean {
    return this.layout === "wrapped" && !this.inArray;
  }

  add(text: string): void {
    let start = 0;
    for (let i = 0; i < text.length; i++) {
      const char = text[i];
      if (this.value === "nested" && this.startsAfresh(char)) this.finish(text.slice(start, i));
      if (this.value === "none") {
        start = i;
        this.begin(char);
      }
      if (this.value === "nested") {
        if (this.closes(char)) this.finish(text.slice(start, i + 1));
      } else if (this.value === "bare" && this.endsBare(char)) {
        this.finish(text.slice(start, i));
        this.begin(char);
      }
      if (char === "\n") this.line++;
    }
    if (this.value !== "none") this.hold(text.slice(start));
  }

  end(): void {
    if (this.value === "bare" && !this.inArray) this.finish("");
    if (this.value === "none" && !this.inArray) return;
    this.emit(errorLine("row", "the input ends in the middle of the JSON"));
  }

  private begin(char: string): void {
    if (char <= " " || char === ",") return;
    if (this.isInWrapper && (char === ":" || (this.member === undefined && "{}".includes(char)))) return;
    const holdsRows = this.isInWrapper ? ROWS_MEMBER.test(this.member ?? "") : this.layout !== "list";
    if (holdsRows && char === (this.inArray ? "]" : "[")) {
      this.inArray = !this.inArray;
      this.member = undefined;
      this.position ??= 0;
      return;
    }
    this.value = char === "{" || char === "[" || char === '"' ? "nested" : "bare";
    this.startLine = this.line;
    this.previous = char === "#" ? char : ",";
  }

  /** An object where no value may stand is the next record, after one that lost its closing brace. */
  private startsAfresh(char: string): boolean {
    return char === "{" && !this.inString && this.depth === 1 && !"[,:".includes(this.previous);
  }

  private endsBare(char: string): boolean {
    const ends = this.inArray ? ",]" : this.isInWrapper ? ",}" : "";
    return char === "\n" || (this.previous !== "#" && ends.includes(char));
  }

  private closes(char: string): boolean {
    if (this.inString) {
      // No string holds a line break, so a lost quote spoils one line and not the rest of the input.
      if (char === "\n" || (char === '"' && !this.escaped)) this.inString = false;
      this.escaped = char === "\\" && !this.escaped;
    } else if (char > " ") {
      if (char === '"') this.inString = true;
      else if (char === "{" || char === "[") this.depth++;
      else if (char === "}" || char === "]") this.depth--;
      this.previous = char;
    }
    return this.depth === 0 && !this.inString;
  }

  private hold(part: string): void {
    this.heldLength += part.length;
    this.held = this.heldLength > LIMITS.rowBytes ? "" : this.held + part;
  }

  private finish(rest: string): void {
    this.hold(rest);
    // A tab is white space between tokens and, like a newline, a fault inside a string.
    const text = this.held.replaceAll("\n", "\t");
    if (this.heldLength > LIMITS.rowBytes) this.emit(TOO_LONG);
    else if (this.isInWrapper) this.passOver(text);
    else if (!text.startsWith("#")) this.emit(text.startsWith('"') ? stringLine(text) : text);
    this.value = "none";
    this.held = "";
    this.heldLength = 0;
    this.depth = 0;
  }

  /** Takes a name or a value beside the list of rows, unless the rows would mean something else with it. */
  private passOver(text: string): void {
    const { member } = this;
    this.member = member === undefined ? text.slice(1, -1) : undefined;
    if (member === undefined || member === "metadata" || member === "id") return;
    if (isReadColumn(member) || member === "columns" || /^\[\s*\{/.test(text))
      throw badInput(`has ${quote(member)} beside its list of rows; save one whole object for each row`);
  }

  private emit(text: string): void {
    this.done.push({ line: this.position === undefined ? this.startLine : ++this.position, text });
  }
}

export async function* frameJson(blocks: Blocks, layout: JsonLayout): Frames {
  const splitter = new JsonSplitter(layout);
  for await (const text of textBlocks(blocks)) {
    splitter.add(text);
    yield splitter.done.splice(0);
  }
  splitter.end();
  yield splitter.done;
}
