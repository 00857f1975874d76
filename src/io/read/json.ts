/** Splits a JSON array, or objects printed over several lines, into values without parsing them. */

import { LIMITS } from "../../limits.js";
import { errorLine, type Framed } from "../../rows/text/framer.js";
import type { Blocks } from "./blocks.js";
import { type Frames, problemLine } from "./framer.js";
import { TOO_LONG } from "./lines.js";

function stringLine(literal: string): string {
  try {
    return problemLine(JSON.parse(literal));
  } catch {
    return errorLine("row", "not a valid JSON string");
  }
}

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

  constructor(private readonly splitsArrays: boolean) {}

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
    if (this.splitsArrays && char === (this.inArray ? "]" : "[")) {
      this.inArray = !this.inArray;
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
    return char === "\n" || (this.inArray && this.previous !== "#" && (char === "," || char === "]"));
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
    else if (!text.startsWith("#")) this.emit(text.startsWith('"') ? stringLine(text) : text);
    this.value = "none";
    this.held = "";
    this.heldLength = 0;
    this.depth = 0;
  }

  private emit(text: string): void {
    this.done.push({ line: this.position === undefined ? this.startLine : ++this.position, text });
  }
}

export async function* frameJson(blocks: Blocks, splitsArrays: boolean): Frames {
  const splitter = new JsonSplitter(splitsArrays);
  const decoder = new TextDecoder();
  for await (const block of blocks) {
    splitter.add(decoder.decode(block, { stream: true }));
    yield splitter.done.splice(0);
  }
  splitter.end();
  yield splitter.done;
}
