/** Rows travel as JSON, which has few types. A run that writes Parquet learns here what its inputs' types were. */

let schemas: Map<string, Uint8Array> | undefined;

/** Starts to remember. The function returned gives each different schema read so far, as an Arrow stream. */
export function watchSchemas(): () => Uint8Array[] {
  const seen = schemas ?? new Map<string, Uint8Array>();
  schemas = seen;
  return () => [...seen.values()];
}

export function noteSchema(schema: Uint8Array): void {
  schemas?.set(Buffer.from(schema).toString("latin1"), schema);
}
