/**
 * `checkBatch` for a client. Its request is a line of JSON with the options, and then the states as raw bytes. The
 * answer is one row, with a byte for each label in base64.
 */
import { FinestepError } from "../errors.js";
import { NEWLINE } from "../io/batch.js";
import { checkStateBatch } from "../operations/check-batch/main.js";
import { examineBatch } from "../operations/check-batch/worker.js";
import { checkOptions, snakeCase } from "../options/check.js";
import { BATCH } from "../options/table.js";
import * as is from "../options/values.js";
import type { Runner } from "../pool/runner.js";
import type { RunOptions, StateArray, StateBatch } from "../types.js";

/** Under NumPy's names. */
const ARRAYS = {
  uint8: Uint8Array,
  int8: Int8Array,
  uint16: Uint16Array,
  int16: Int16Array,
  uint32: Uint32Array,
  int32: Int32Array,
  int64: BigInt64Array,
  float32: Float32Array,
  float64: Float64Array,
};
type ArrayName = keyof typeof ARRAYS;

const { states: _, ...SHAPE } = BATCH;
const OPTIONS = {
  ...SHAPE,
  dtype: is.option(is.oneOf(Object.keys(ARRAYS) as ArrayName[]), "the type of a value"),
  // A client that sends a large buffer in pieces need not know how long a state is.
  more: is.option(is.flag, "leave a last state that is not whole"),
  first: is.option(is.wholeNumber(0), "the number of states sent before, for messages"),
};

export interface Labels {
  labels: string;
  /** The bytes of the states that were labelled. */
  used: number;
}

/** Parts a request into its JSON and its states. */
export function splitStates(message: Buffer): [json: Buffer, states: Buffer] {
  const end = message.indexOf(NEWLINE);
  if (end < 0) throw new FinestepError("bad_input", "the options must be a line of JSON, before the states");
  return [message.subarray(0, end), message.subarray(end + 1)];
}

function toArray(bytes: Buffer, name: ArrayName): StateArray {
  const size = ARRAYS[name].BYTES_PER_ELEMENT;
  if (bytes.length % size !== 0)
    throw new FinestepError("bad_input", `the states are not whole values of ${name}`);
  // A wider array must be aligned, which a copy is.
  return name === "uint8" ? bytes : (new ARRAYS[name](new Uint8Array(bytes).buffer) as StateArray);
}

export async function labelStates(
  runner: Runner,
  given: object,
  bytes: Buffer,
  hooks: RunOptions,
): Promise<Labels> {
  const { dtype = "uint8", more, first, ...shape } = checkOptions("check_batch", OPTIONS, given, snakeCase);
  const all = toArray(bytes, dtype);
  const { values } = examineBatch({ ...shape, states: all.subarray(0, 0) } as StateBatch).layout;
  const states = more ? all.subarray(0, all.length - (all.length % values)) : all;
  const labels = await checkStateBatch(runner, { ...shape, states } as StateBatch, hooks, first);
  return { labels: Buffer.from(labels.buffer).toString("base64"), used: states.byteLength };
}
