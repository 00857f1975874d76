import { hash } from "node:crypto";

/** The first 53 bits of the text's SHA-256. Splits rest on it, so it can never change. */
export function fingerprintOf(text: string): number {
  return Number(hash("sha256", text, "buffer").readBigUInt64BE() >> 11n);
}
