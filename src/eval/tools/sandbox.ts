/** The commands that confine a program, and the running of one within limits on time and output. */
import { type SpawnOptions, spawn } from "node:child_process";
import { constants } from "node:os";
import { causeOf } from "../../io/errors.js";

export interface Command {
  file: string;
  args: string[];
  options: SpawnOptions;
}

export interface Ending {
  output: string;
  /** The exit status, which is 128 plus the signal's number for a killed program. */
  status: number;
  /** The limit at which it was ended from outside. */
  stopped?: "time" | "output";
}

/** The sandbox does not mount all of /usr, because container images keep the user's project in /usr/src. */
const SYSTEM_PATHS = [
  ...["/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/local/bin", "/usr/local/lib"],
  ...["/etc/alternatives", "/etc/ld.so.cache"],
];
const NOBODY = 65534;
const SCRATCH = ["--size", String(32 * 2 ** 20), "--tmpfs", "/tmp"];

/**
 * These options keep a program from filling the memory with files. Bubblewrap 0.8 can also forbid new
 * mounts, though not in every container. Before 0.7 a tmpfs cannot have a size, so /tmp is read-only there.
 */
const VARIANTS = [["--unshare-user", "--disable-userns", ...SCRATCH], SCRATCH, ["--dir", "/tmp"]];

/** Lists the bubblewrap commands to try, the strictest first. */
export function bubblewrap(): Command[] {
  // Root is exempt from the limit on processes.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  return VARIANTS.map((variant) => ({
    file: "bwrap",
    args: [
      ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL", ...variant],
      ...SYSTEM_PATHS.flatMap((path) => ["--ro-bind-try", path, path]),
      ...["--dev", "/dev", "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"],
      ...["--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin", "--setenv", "OPENBLAS_NUM_THREADS", "1"],
      ...["python3", "-I", "-"],
    ],
    options: { env: { PATH: process.env.PATH }, cwd: "/", ...user },
  }));
}

/** The user's own command, which gets the environment without the key. */
export function ownSandbox(line: string): Command {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("OPENAI_")));
  return { file: line, args: [], options: { env, shell: true } };
}

export function runCommand(
  { file, args, options }: Command,
  input: string,
  { wallSeconds, outputBytes }: { wallSeconds: number; outputBytes: number },
): Promise<Ending> {
  // The command gets its own process group, so that whatever it starts can be ended with it.
  const child = spawn(file, args, { ...options, detached: true, stdio: "pipe" });
  let output = Buffer.alloc(0);
  return new Promise((resolve) => {
    const end = (status: number, stopped?: Ending["stopped"]): void => {
      clearTimeout(timer);
      resolve({ output: output.toString("utf8", 0, outputBytes), status, stopped });
    };
    const stop = (limit: Ending["stopped"]): void => {
      child.stdout.destroy();
      child.stderr.destroy();
      try {
        process.kill(-(child.pid as number), "SIGKILL");
      } catch {
        // The group has ended by itself, or the system has no groups.
        child.kill("SIGKILL");
      }
      end(128 + constants.signals.SIGKILL, limit);
    };
    const timer = setTimeout(stop, wallSeconds * 1000, "time");
    const take = (bytes: Buffer): void => {
      output = Buffer.concat([output, bytes]);
      if (output.length > outputBytes) stop("output");
    };
    child.on("error", (error) => {
      output = Buffer.from(`${file}: ${causeOf(error)}`);
      end(127);
    });
    child.on("close", (code, signal) => end(code ?? 128 + constants.signals[signal as NodeJS.Signals]));
    child.stdout.on("data", take);
    child.stderr.on("data", take);
    // A command that ends without reading is reported by its status.
    child.stdin.on("error", () => undefined).end(input);
  });
}
