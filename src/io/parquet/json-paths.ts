/** Parquet gives a column one type, so values of several are stored as JSON text. The file's metadata says where. */

export const JSON_PATHS = "finestep.json_paths";

/** The names that lead to a value, with `null` for the items of a list. */
export type Path = (string | null)[];

export function jsonPathsIn(metadata: Map<string, string> | null | undefined): Path[] {
  return JSON.parse(metadata?.get(JSON_PATHS) ?? "[]");
}

export function pathsBelow(paths: readonly Path[], name: string | null): Path[] {
  return paths.filter((path) => path[0] === name).map((path) => path.slice(1));
}
