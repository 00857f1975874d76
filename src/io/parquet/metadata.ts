/** What a Parquet file says about the types of its columns. */

/** Parquet gives a column one type, so values of several are stored as JSON text. This key of the metadata says where. */
export const JSON_PATHS = "finestep.json_paths";

/** The names that lead to a value, with `null` for the items of a list. */
export type Path = (string | null)[];

export function jsonPathsIn(metadata: Map<string, string> | null | undefined): Path[] {
  return JSON.parse(metadata?.get(JSON_PATHS) ?? "[]");
}

export function pathsBelow(paths: readonly Path[], name: string | null): Path[] {
  return paths.filter((path) => path[0] === name).map((path) => path.slice(1));
}

/** Rows travel as JSON, which has few types, so a run that writes Parquet looks up the types of its inputs here. */
let schemas: Map<string, Uint8Array> | undefined;

/** Starts to remember. The function returned gives each different schema read so far, as an Arrow stream. */
export function watchSchemas(): () => Uint8Array[] {
  const seen = schemas ?? new Map<string, Uint8Array>();
  schemas = seen;
  return () => [...seen.values()];
}

export function writesParquet(): boolean {
  return schemas !== undefined;
}

export function noteSchema(schema: Uint8Array): void {
  schemas?.set(Buffer.from(schema).toString("latin1"), schema);
}
