/** Runs the command line under a cap on CPU time, and measures its memory. */
import { spawnSync } from "node:child_process";
import { MAIN, type Outcome } from "./cli.js";

/** Several times what any case takes, so that only work without a bound is stopped. */
const CPU_SECONDS = 20;
const REPORT_PEAK =
  'data:text/javascript,import{writeSync}from"node:fs";import{isMainThread}from"node:worker_threads";' +
  'if(isMainThread)process.on("exit",()=>writeSync(3,String(process.resourceUsage().maxRSS)))';

/** `megabytes` is the peak of resident memory, and not a number if the cap ended the run. */
export function runCapped(words: string[], input: string | Uint8Array = ""): Outcome & { megabytes: number } {
  const command = [process.execPath, "--import", REPORT_PEAK, MAIN, ...words, "--threads", "2"];
  const { status, stdout, stderr, output } = spawnSync(
    "sh",
    ["-c", `ulimit -t ${CPU_SECONDS}; exec "$@"`, "sh", ...command],
    { input, encoding: "utf8", maxBuffer: 2 ** 27, stdio: ["pipe", "pipe", "pipe", "pipe"] },
  );
  return { status, stdout, stderr, megabytes: Number.parseInt(output[3] ?? "", 10) / 1000 };
}
