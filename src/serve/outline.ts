/**
 * Finds where the items of a JSON list or the members of an object lie, and parses none of them.
 *
 * JSON tokenizers build each string and number that they pass, which is the cost to avoid here, and the
 * strict ones refuse Python's NaN. What lies inside an item is checked by whoever parses it.
 */
import { FinestepError } from "../errors.js";
import { giveWay } from "../io/pace.js";
import { LIMITS } from "../limits.js";
import { TOO_MANY_VALUES } from "../rows/columns.js";

export const [QUOTE, OPEN_LIST, OPEN_OBJECT] = Buffer.from('"[{');
const [CLOSE_LIST, CLOSE_OBJECT, COMMA, COLON, BACKSLASH, SPACE] = Buffer.from("]},:\\ ");
const STRETCH_BYTES = 1 << 20;
const TOO_MANY_NODES = `holds more than the limit of ${LIMITS.requestRowNodes} lists, objects and members`;

export function notJson(): FinestepError {
  return new FinestepError("bad_input", "the request is not valid JSON");
}

export function trimmed(json: Buffer, start = 0, end = json.length): Buffer {
  let [first, last] = [start, end];
  while (first < last && json[first] <= SPACE) first++;
  while (first < last && json[last - 1] <= SPACE) last--;
  return json.subarray(first, last);
}

/** The parts of a list are its items. Those of an object are its names and values, in turn. */
export class Outline {
  /** Maps the index of each part that is too complex for a row to the error message for it. */
  readonly oversized = new Map<number, string>();
  /** The places of the outer brackets, and of the commas and colons between parts. */
  private readonly cuts = [0];
  private at = 1;
  private depth = 1;
  private inString = false;
  /** The values in the part that is being read, and its lists, objects and members. */
  private values = 0;
  private nodes = 0;
  /** Whether that part has had a string or a closing bracket of its own, so that only a cut may follow. */
  private isComplete = false;
  private isBlank = true;

  private constructor(private readonly json: Buffer) {}

  /** `json` starts and ends with its brackets. Gives nothing if it has more than `most` parts. */
  static async of(json: Buffer, most: number): Promise<Outline | undefined> {
    const outline = new Outline(json);
    for (;;) {
      outline.scan(Math.min(json.length, outline.at + STRETCH_BYTES));
      if (outline.length > most) return undefined;
      if (outline.depth === 0 || outline.at >= json.length) break;
      await giveWay();
    }
    if (outline.depth > 0 || outline.at < json.length) throw notJson();
    return outline;
  }

  get length(): number {
    return this.cuts.length - 1;
  }

  part(index: number): Buffer {
    return trimmed(this.json, this.cuts[index] + 1, this.cuts[index + 1]);
  }

  private scan(end: number): void {
    const { json } = this;
    let { at, depth, inString } = this;
    for (; at < end && depth > 0; at++) {
      if (inString) {
        while (at < end && json[at] !== QUOTE) at += json[at] === BACKSLASH ? 2 : 1;
        if (at >= end) break;
        inString = false;
        continue;
      }
      const byte = json[at];
      if (byte <= SPACE) continue;
      const opens = byte === OPEN_LIST || byte === OPEN_OBJECT;
      const closes = byte === CLOSE_LIST || byte === CLOSE_OBJECT;
      if (depth === 1) {
        if (closes || byte === COMMA || byte === COLON) this.cut(at);
        else this.extend(opens || byte === QUOTE);
      }
      if (byte === QUOTE) inString = true;
      else if (closes) depth--;
      else if (opens) depth++;
      if (opens || (byte === COMMA && depth > 1)) this.values++;
      if (opens || (byte === COLON && depth > 1)) this.nodes++;
    }
    this.at = at;
    this.depth = depth;
    this.inString = inString;
  }

  /** Without this check, two rows that lack a comma between them would pass for one. */
  private extend(isEnclosed: boolean): void {
    if (this.isComplete || (isEnclosed && !this.isBlank)) throw notJson();
    this.isComplete = isEnclosed;
    this.isBlank = false;
  }

  private cut(at: number): void {
    const byte = this.json[at];
    const isObject = this.json[0] === OPEN_OBJECT;
    const closer = isObject ? CLOSE_OBJECT : CLOSE_LIST;
    if (this.isBlank && this.length === 0 && byte === closer) return;
    const endsName = isObject && this.length % 2 === 0;
    if (this.isBlank || (endsName ? byte !== COLON : byte !== COMMA && byte !== closer)) throw notJson();
    if (this.values > LIMITS.rowValues) this.oversized.set(this.length, TOO_MANY_VALUES);
    else if (this.nodes > LIMITS.requestRowNodes) this.oversized.set(this.length, TOO_MANY_NODES);
    this.cuts.push(at);
    this.values = 0;
    this.nodes = 0;
    this.isComplete = false;
    this.isBlank = true;
  }
}
