import { spawnSync } from "node:child_process";
import { join, parse } from "node:path";
import { BUILD, ROOT } from "../harness/paths.js";
import { requireProgram } from "../harness/process.js";
import { Missing } from "../harness/workload.js";

const compiled = new Set<string>();

/** Builds a C or C++ file of this folder once a run, and gives the program. A library is a Debian package's name too. */
export function compile(file: string, library?: string): string {
  const { name, ext } = parse(file);
  const binary = join(BUILD, name);
  if (compiled.has(file)) return binary;
  const compiler =
    ext === ".c"
      ? requireProgram(process.env.CC ?? "cc", "apt install gcc, or set CC")
      : requireProgram(process.env.CXX ?? "c++", "apt install g++, or set CXX");
  const args = [
    "-O3",
    "-o",
    binary,
    join(ROOT, "bench", "peers", file),
    ...(library ? [`-l${library}`] : []),
  ];
  const { status, stderr } = spawnSync(compiler, args, { encoding: "utf8" });
  if (status !== 0) {
    const advice = library ? `${library} is not installed: apt install ${library}. ` : "";
    throw new Missing(`${advice}${compiler} cannot build ${file}: ${/.*(error|cannot).*/.exec(stderr)?.[0]}`);
  }
  compiled.add(file);
  return binary;
}
