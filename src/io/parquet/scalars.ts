/** How each Arrow type without children stands in JSON, and the way back. Nothing is rounded in either direction. */
import { isUtf8 } from "node:buffer";
import { type DataType, type DecimalType, type TimestampType, Type } from "@uwdata/flechette";

/** `Stored` is the value as flechette gives and takes it. */
interface Scalar<Stored> {
  toJson(stored: Stored): string;
  /** Throws, or gives another value, unless `toJson` could have written this one. */
  fromJson(value: never): Stored;
}

/** Decimals of this many digits come through any reader of JSON numbers unchanged. */
const SAFE_DIGITS = 15;
/** The last second that a `Date` can hold. */
const MAX_SECONDS = 8_640_000_000_000n;

/** With a point, so that Python reads a float again. JSON has no numbers for NaN and the infinities. */
function floatJson(value: number): string {
  if (!Number.isFinite(value)) return `"${value}"`;
  const text = Object.is(value, -0) ? "-0" : String(value);
  return /[.e]/.test(text) ? text : `${text}.0`;
}

/** Some writers store text as bytes, so what is valid UTF-8 reads as text. */
const BYTES: Scalar<Uint8Array> = {
  toJson(stored) {
    const bytes = Buffer.from(stored.buffer, stored.byteOffset, stored.length);
    return JSON.stringify(isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString("base64") });
  },
  fromJson: (value: string | { base64: string }) =>
    typeof value === "string" ? Buffer.from(value) : Buffer.from(value.base64, "base64"),
};

const UUID: Scalar<Uint8Array> = {
  toJson: (stored) =>
    Buffer.from(stored)
      .toString("hex")
      .replace(/(.{8})(.{4})(.{4})(.{4})(.*)/, '"$1-$2-$3-$4-$5"'),
  fromJson: (value: string) => Buffer.from(value.replaceAll("-", ""), "hex"),
};

const DATE: Scalar<number | bigint> = {
  toJson(milliseconds) {
    const date = new Date(Number(milliseconds));
    return Number.isNaN(date.getTime()) ? String(milliseconds) : `"${date.toISOString().split("T")[0]}"`;
  },
  fromJson: (value: string | number) => (typeof value === "string" ? Date.parse(value) : Number(value)),
};

function decimal({ precision, scale }: DecimalType): Scalar<bigint | number> {
  return {
    toJson(stored) {
      const digits = String(stored)
        .replace("-", "")
        .padStart(scale + 1, "0");
      const text = `${stored < 0 ? "-" : ""}${scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits}`;
      return precision <= SAFE_DIGITS ? text : `"${text}"`;
    },
    fromJson(value: string | number) {
      const stored = BigInt((typeof value === "string" ? value : value.toFixed(scale)).replace(".", ""));
      if (String(stored).replace("-", "").length > precision) throw new RangeError("too many digits");
      return stored;
    },
  };
}

/** ISO 8601, with as many places as the unit has. A moment with a zone is given in UTC. */
function moment(
  { unit, timezone }: Pick<TimestampType, "unit" | "timezone">,
  day = "",
): Scalar<bigint | number> {
  const places = 3 * unit;
  const perSecond = 10n ** BigInt(places);
  return {
    toJson(stored) {
      const fraction = ((BigInt(stored) % perSecond) + perSecond) % perSecond;
      const seconds = (BigInt(stored) - fraction) / perSecond;
      if (seconds > MAX_SECONDS || seconds < -MAX_SECONDS) return String(stored);
      const whole = new Date(Number(seconds) * 1000).toISOString().slice(0, -5).replace(day, "");
      return `"${whole}${places > 0 ? `.${String(fraction).padStart(places, "0")}` : ""}${timezone ? "Z" : ""}"`;
    },
    fromJson(value: string | number | bigint) {
      if (typeof value !== "string") return BigInt(value);
      const [whole, fraction = "0"] = value.replace("Z", "").split(".");
      const seconds = Date.parse(`${value.includes("T") ? "" : day}${whole}Z`) / 1000;
      return BigInt(seconds) * perSecond + BigInt(fraction);
    },
  };
}

/** Converts a number as an array of the type's width would, so that one too large for it comes out changed. */
function narrowed(
  { values }: { values: new (length: number) => unknown },
  scalar: Scalar<number | bigint>,
): Scalar<number | bigint> {
  const cell = new values(1) as (number | bigint)[];
  const cast = typeof cell[0] === "bigint" ? BigInt : Number;
  return {
    toJson: scalar.toJson,
    fromJson(value) {
      cell[0] = cast(scalar.fromJson(value));
      return cell[0];
    },
  };
}

const WHOLE: Scalar<number | bigint> = { toJson: String, fromJson: (value) => value };
const FLOAT = { toJson: floatJson, fromJson: Number } as Scalar<number | bigint>;

/** Returns undefined for text and for nested types. */
export function scalarOf(type: DataType): Scalar<unknown> | undefined {
  switch (type.typeId) {
    case Type.Bool:
      return { toJson: String, fromJson: Boolean };
    case Type.Int:
    case Type.Duration:
      return narrowed(type, WHOLE);
    case Type.Float:
      return type.precision > 0 ? narrowed(type, FLOAT) : FLOAT;
    case Type.Decimal:
      return decimal(type);
    case Type.Date:
      return DATE;
    case Type.Time:
      return narrowed(type, moment({ unit: type.unit, timezone: null }, "1970-01-01T"));
    case Type.Timestamp:
      return narrowed(type, moment(type));
    case Type.FixedSizeBinary:
      // The library does not pass on Parquet's own mark of a UUID.
      return type.stride === 16 ? UUID : BYTES;
    case Type.Binary:
    case Type.LargeBinary:
    case Type.BinaryView:
      return BYTES;
    default:
      return undefined;
  }
}
