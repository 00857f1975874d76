/** Names a process in the files that it leaves, so that a later one can tell whether they are still in use. */

import { existsSync, readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { hasCode } from "../errors.js";

const HAS_PROC = existsSync("/proc/self/stat");
/** Among the fields of `/proc/PID/stat` that follow the program's name. */
const [STATE, START_TIME] = [0, 19];

/** Containers may share a host's name, but not its processes. */
function machine(): string {
  const namespace = HAS_PROC ? readlinkSync("/proc/self/ns/pid") : "";
  return `${hostname().slice(0, 64)}${namespace}`.replace(/\W/g, "");
}

/** When a process started, which tells it from a later one with its number. Nothing once it has ended. */
function startOf(pid: number | "self"): string | undefined {
  try {
    if (!HAS_PROC) return pid === "self" || process.kill(pid, 0) ? "0" : undefined;
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8")
      .replace(/^.*\) /s, "")
      .split(" ");
    return fields[STATE] === "Z" ? undefined : fields[START_TIME];
  } catch (error) {
    return hasCode(error, "EPERM") ? "0" : undefined;
  }
}

const MACHINE = machine();

export const OWNER = `${MACHINE}-${process.pid}-${startOf("self")}`;

export function ownerStatus(owner: string): "running" | "ended" | "elsewhere" {
  const [where, pid, start] = owner.split("-");
  if (where !== MACHINE) return "elsewhere";
  return startOf(Number(pid)) === start ? "running" : "ended";
}
