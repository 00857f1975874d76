import { reportFailure } from "./failure.js";
import { runProgram } from "./program.js";

/** Exits at once, since workers and a paused input would otherwise keep a failed run alive. */
function fail(error: unknown): never {
  process.exit(reportFailure(error));
}

process.on("uncaughtException", fail);
process.stdout.on("error", fail);
// A closed standard error must not stop the rows.
process.stderr.on("error", () => undefined);

runProgram(process.argv.slice(2)).catch(fail);
