/** Reads a request within its limits. Its rows stay the text that they were, so no digit is lost. */
import { isUtf8 } from "node:buffer";
import { FinestepError } from "../errors.js";
import { WrittenRow } from "../io/read/rows.js";
import { errorLine } from "../kinds/framer.js";
import type { Fields } from "../kinds/kind.js";
import { LIMITS } from "../limits.js";
import { notJson, OPEN_LIST, OPEN_OBJECT, Outline, QUOTE, trimmed } from "./outline.js";
import { Refusal } from "./refusal.js";

const BYTE_ORDER_MARK = Buffer.from("\uFEFF");
const MAX_MEMBERS = 1000;
/** A list of numbers up to this size is parsed, so that `3.0` counts as 3. */
const SHORT_LIST_BYTES = 4096;
const NOT_FINITE = /^(?:NaN|-?Infinity)$/;
/** A double may round a number with this many digits. */
const MANY_DIGITS = /\d{16}/;

export function parseJson(json: Buffer): unknown {
  try {
    return JSON.parse(json.toString());
  } catch {
    throw notJson();
  }
}

/** A list as a row is a bare problem, which is read from its text. */
function listRow(json: Buffer): unknown {
  if (json.length <= SHORT_LIST_BYTES && !MANY_DIGITS.test(json.toString())) {
    try {
      return parseJson(json);
    } catch {
      // Its error row will name the fault.
    }
  }
  return new WrittenRow(json);
}

/** A list in a request. Each row is taken from the request's bytes only when its turn comes. */
export class RowList implements Iterable<unknown> {
  constructor(readonly items: Outline) {}

  get length(): number {
    return this.items.length;
  }

  *[Symbol.iterator](): Iterator<unknown> {
    for (let index = 0; index < this.length; index++) yield this.row(index);
  }

  private row(index: number): unknown {
    const excess = this.items.oversized.get(index);
    if (excess) return errorLine("row", excess);
    const json = this.items.part(index);
    if (json[0] === OPEN_OBJECT || json.length > LIMITS.rowBytes) return new WrittenRow(json);
    if (json[0] === OPEN_LIST) return listRow(json);
    return json[0] !== QUOTE && NOT_FINITE.test(json.toString()) ? null : parseJson(json);
  }
}

export class Request {
  /** The text of each member. */
  readonly members = new Map<string, Buffer>();
  private parsedBytes = 0;

  private constructor(private readonly maxRows: number) {}

  /** A request that is a list stands for its `rows`. */
  static async read(body: Buffer, maxBody: number): Promise<Request> {
    if (!isUtf8(body)) throw new FinestepError("bad_input", "the request is not UTF-8");
    const isMarked = BYTE_ORDER_MARK.equals(body.subarray(0, BYTE_ORDER_MARK.length));
    const json = trimmed(body, isMarked ? BYTE_ORDER_MARK.length : 0);
    const request = new Request(LIMITS.requestRows * Math.ceil(maxBody / LIMITS.requestBytes));
    if (json[0] === OPEN_LIST) {
      request.members.set("rows", json);
      return request;
    }
    if (json[0] !== OPEN_OBJECT) {
      request.parse(json);
      throw new FinestepError("bad_input", "the request must be a JSON object");
    }
    const outline = await Outline.of(json, 2 * MAX_MEMBERS);
    if (!outline) throw new Refusal("too_large", `the request has more than ${MAX_MEMBERS} members`);
    for (let index = 0; index < outline.length; index += 2) {
      const name = request.parse(outline.part(index));
      if (typeof name !== "string") throw notJson();
      request.members.set(name, outline.part(index + 1));
    }
    return request;
  }

  /** Takes a member out, and gives its text. */
  take(name: string): string | undefined {
    const json = this.members.get(name);
    this.members.delete(name);
    if (json) this.parse(json);
    return json?.toString();
  }

  /** A member that should be a list, or whatever it is instead. */
  async list(name: string): Promise<unknown> {
    const json = this.members.get(name);
    if (json?.[0] !== OPEN_LIST) return json && this.parse(json);
    const items = await Outline.of(json, this.maxRows);
    if (items) return new RowList(items);
    throw new Refusal(
      "too_large",
      `${name}: holds more than the limit of ${this.maxRows / 1e6} million rows; send fewer at a time`,
    );
  }

  /** All the members, with a `RowList` for each that holds rows. */
  async fields(): Promise<Fields> {
    const entries: [string, unknown][] = [];
    for (const [name, json] of this.members) {
      const holdsRows = name === "rows" || name === "from" || name === "exclude";
      entries.push([name, holdsRows ? await this.list(name) : this.option(name, json)]);
    }
    return Object.fromEntries(entries);
  }

  private option(name: string, json: Buffer): unknown {
    const value = this.parse(json);
    return typeof value === "number" ? numberOption(name, json.toString()) : value;
  }

  private parse(json: Buffer): unknown {
    this.parsedBytes += json.length;
    if (this.parsedBytes <= LIMITS.optionBytes) return parseJson(json);
    throw new Refusal(
      "too_large",
      `all but the rows of a request must fit in the limit of ${LIMITS.optionBytes / 2 ** 20} MiB`,
    );
  }
}

/**
 * A seed stays text, as on the command line. Any other number that a double would round becomes a bigint, so
 * that the error for it quotes the exact digits.
 */
export function numberOption(name: string, text: string): number | bigint | string {
  if (name === "seed") return text;
  const number = Number(text);
  return /^-?\d{16,100}$/.test(text) && !Number.isSafeInteger(number) ? BigInt(text) : number;
}
