import { join } from "node:path";
import { BUILD } from "../harness/paths.js";
import { capture } from "../harness/process.js";
import { timed } from "../harness/timer.js";
import type { Peer } from "../harness/workload.js";
import { expectEqual } from "../validate/expect.js";

const PARSE_ROWS = join(BUILD, "peers", "parse-rows.js");

/** A bare Node program that only parses the `rows` of a file, from start to exit, in rows a second. */
export function floor(file: () => string, rows: number): Peer {
  return {
    name: "the floor",
    async measure() {
      const path = file();
      const { result, seconds } = await timed(() => capture(process.execPath, [PARSE_ROWS, path], []));
      expectEqual(Number(result[0]), rows, "rows parsed");
      return rows / seconds;
    },
  };
}
