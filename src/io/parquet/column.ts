/** Reads one leaf column of a row group a page at a time, since a whole group may be far larger than memory. */
import {
  type AsyncBuffer,
  type ColumnMetaData,
  type Compressors,
  type SchemaTree,
  snappyUncompress,
} from "hyparquet";
import { assembleLists } from "hyparquet/src/assemble.js";
import { parquetHeader } from "hyparquet/src/column.js";
import { convert, convertWithDictionary, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { decompressPage, readDataPage, readDataPageV2 } from "hyparquet/src/datapage.js";
import { readPlain } from "hyparquet/src/plain.js";
import { getMaxDefinitionLevel, getTreePath } from "hyparquet/src/schema.js";
import { compressors, decompressZstd } from "hyparquet-compressors";
import { FinestepError, quote } from "../../errors.js";
import { LIMITS } from "../../limits.js";
import { TOO_MANY_VALUES } from "../../rows/columns.js";
import { CHUNK_BYTES } from "../chunk.js";

type Decoder = Parameters<typeof convert>[1];
type Values = ReturnType<typeof convert>;
type Header = ReturnType<typeof parquetHeader>;

const CODECS: Compressors = {
  ...compressors,
  // The library's would keep a second copy of the largest page for good.
  SNAPPY(input, length) {
    const page = new Uint8Array(length);
    snappyUncompress(input, page);
    return page;
  },
  // The library's own would go on past the size that the page's header gives.
  ZSTD: (input, length) => decompressZstd(input, new Uint8Array(length)),
};
/** A header is short, unless it has long strings as its statistics. */
const HEADER_BYTES = [2 ** 12, 2 ** 22];
/** What a value costs in memory besides its bytes: text is an object, and all else lies in typed arrays. */
const VALUE_COST = { text: 100, other: 8 };

/** What the columns of one row group hold between them. */
export interface Held {
  pageBytes: number;
  /** Of the rows that are being put together. */
  values: number;
  /** Of their text. Bytes and other objects count as endless, since they are yet to be made text. */
  characters: number;
}

interface Page {
  count: number;
  /** Empty where all values have the same level. */
  definitions: Uint8Array;
  repetitions: Uint8Array;
  /** Those that are not null, or with `dictionary` their places in it. */
  values: Values;
  dictionary?: Values;
}

const NO_PAGE: Page = { count: 0, definitions: new Uint8Array(), repetitions: new Uint8Array(), values: [] };

function readerOf(bytes: Uint8Array): { view: DataView; offset: number } {
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
}

/** One too large for JSON's readers becomes text, so that no digit is lost. */
export function wholeNumber(value: bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

function listOf(numbers: Uint8Array | Int32Array, start: number, end: number): number[] {
  const list: number[] = [];
  for (let at = start; at < Math.min(end, numbers.length); at++) list.push(numbers[at]);
  return list;
}

export class Column {
  readonly path: string;
  private readonly decoder: Decoder;
  private readonly defined: number;
  private position: number;
  private readonly end: number;
  private dictionary: Values | undefined;
  private page = NO_PAGE;
  private pageCost = 0;
  private level = 0;
  private value = 0;

  constructor(
    private readonly file: AsyncBuffer,
    schema: SchemaTree,
    chunk: ColumnMetaData,
    private readonly held: Held,
  ) {
    const { type, codec, path_in_schema: pathInSchema } = chunk;
    const schemaPath = getTreePath(schema, pathInSchema);
    const { element } = schemaPath[schemaPath.length - 1];
    const parsers = DEFAULT_PARSERS;
    this.decoder = { type, codec, pathInSchema, schemaPath, element, parsers, compressors: CODECS };
    this.path = pathInSchema.join(".");
    this.defined = getMaxDefinitionLevel(schemaPath);
    this.position = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    this.end = this.position + Number(chunk.total_compressed_size);
  }

  /** How many rows start within the next `values` of this page: one at least. */
  async rowsAtHand(values: number): Promise<number> {
    if (!(await this.hasValues())) throw new Error(`the column ${quote(this.path)} ends early`);
    const { count, repetitions } = this.page;
    const most = Math.min(values / (this.defined + 1), (count * CHUNK_BYTES) / this.pageCost);
    const end = Math.min(count, this.level + Math.ceil(most));
    let rows = 1;
    for (let level = this.level + 1; level < end; level++) if (!repetitions[level]) rows++;
    return rows;
  }

  /** The next rows, as nested lists. The last may go on over several pages. */
  async take(rows: number): Promise<unknown[]> {
    const taken: unknown[] = [];
    let left = rows;
    do {
      const { count, repetitions } = this.page;
      let end = this.level;
      while (end < count && (repetitions[end] || left-- > 0)) end++;
      if (end > this.level) this.assemble(taken, end);
      if (end < count || repetitions.length === 0) break;
    } while (await this.hasValues());
    return taken;
  }

  private assemble(taken: unknown[], end: number): void {
    const { level, page, decoder } = this;
    this.held.values += (end - level) * Math.max(1, this.defined);
    if (this.held.values > LIMITS.rowValues)
      throw new FinestepError("bad_input", `has a row that ${TOO_MANY_VALUES}`);
    const definitions = listOf(page.definitions, level, end);
    const nulls = definitions.filter((definition) => definition < this.defined).length;
    const stored = page.values.slice(this.value, this.value + end - level - nulls);
    const converted = page.dictionary
      ? convertWithDictionary(
          listOf(stored as Int32Array, 0, stored.length),
          page.dictionary,
          "RLE_DICTIONARY",
          decoder,
        )
      : convert(stored, decoder);
    const values: unknown[] = [];
    for (const value of converted) {
      if (typeof value === "string") this.held.characters += value.length;
      else if (typeof value === "object") this.held.characters = Infinity;
      values.push(typeof value === "bigint" ? wholeNumber(value) : value);
    }
    const repetitions = listOf(page.repetitions, level, end);
    const lists = assembleLists(taken, definitions, repetitions, values, decoder.schemaPath);
    if (lists !== taken) for (const value of lists) taken.push(value);
    this.level = end;
    this.value += stored.length;
  }

  private async hasValues(): Promise<boolean> {
    while (this.level === this.page.count && this.position < this.end) await this.readPage();
    return this.level < this.page.count;
  }

  private async readHeader([size, ...larger] = HEADER_BYTES): Promise<Header> {
    const reader = readerOf(new Uint8Array(await this.file.slice(this.position, this.position + size)));
    try {
      const header = parquetHeader(reader);
      if (reader.offset >= size || !(header.compressed_page_size >= 0)) throw new Error("a bad page header");
      this.position += reader.offset;
      return header;
    } catch (error) {
      if (larger.length === 0) throw error;
      return this.readHeader(larger);
    }
  }

  /** Refuses a page from its header, before anything is unpacked. */
  private reserve(header: Header, count: number, isIndexed: boolean): number {
    const isText = this.decoder.type.endsWith("BYTE_ARRAY") && !isIndexed;
    const size = Math.max(header.uncompressed_page_size, header.compressed_page_size);
    const cost = size + count * (isText ? VALUE_COST.text : VALUE_COST.other);
    this.held.pageBytes += cost;
    if (this.held.pageBytes <= LIMITS.parquetBytes && count <= LIMITS.parquetPageValues) return cost;
    const limits = `${LIMITS.parquetBytes / 2 ** 20} MiB or ${LIMITS.parquetPageValues / 1e6} million values`;
    throw new FinestepError(
      "bad_input",
      `has pages past the limit of ${limits}, in the column ${quote(this.path)}; write smaller row groups`,
    );
  }

  private async readPage(): Promise<void> {
    const { decoder } = this;
    const header = await this.readHeader();
    const { data_page_header: first, data_page_header_v2: second } = header;
    const about = first ?? second ?? header.dictionary_page_header;
    const start = this.position;
    this.position += header.compressed_page_size;
    if (!about) return;
    const count = about.num_values;
    const isData = about !== header.dictionary_page_header;
    const isIndexed = isData && about.encoding.endsWith("_DICTIONARY");
    this.held.pageBytes -= this.pageCost;
    [this.page, this.level, this.value] = [NO_PAGE, 0, 0];
    const cost = this.reserve(header, count, isIndexed);
    // A dictionary is held to the end of the group.
    this.pageCost = isData ? cost : 0;

    const bytes = new Uint8Array(await this.file.slice(start, this.position));
    const unpacked = (): Uint8Array =>
      decompressPage(bytes, header.uncompressed_page_size, decoder.codec, CODECS);
    if (!isData) {
      const values = readPlain(readerOf(unpacked()), decoder.type, count, decoder.element.type_length);
      this.dictionary = convert(values, decoder);
      return;
    }
    if (isIndexed && !this.dictionary) throw new Error(`the column ${quote(this.path)} lacks its dictionary`);
    const read = first ? readDataPage(unpacked(), first, decoder) : readDataPageV2(bytes, header, decoder);
    this.page = {
      count,
      definitions: new Uint8Array(read.definitionLevels ?? []),
      repetitions: new Uint8Array(read.repetitionLevels),
      values: isIndexed ? new Int32Array(read.dataPage as number[]) : read.dataPage,
      dictionary: isIndexed ? this.dictionary : undefined,
    };
  }
}
