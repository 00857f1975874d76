// Preloaded into a measured process: writes its peak resident memory, in KiB, to descriptor 3 at exit.
import { existsSync, readFileSync, writeSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

const STATUS = "/proc/self/status";

function peakKibibytes(): number {
  // On Linux, maxRSS starts from the parent's size, which would count the benchmark's own memory.
  const own = existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, "utf8")) : null;
  return own ? Number(own[1]) : process.resourceUsage().maxRSS;
}

if (isMainThread) process.on("exit", () => writeSync(3, String(peakKibibytes())));
