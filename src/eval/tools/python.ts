/** Runs the model's Python, and only ever in a sandbox. */

import { availableParallelism } from "node:os";
import pLimit from "p-limit";
import { badOption, printable } from "../../errors.js";
import { bubblewrap, type Command, type Ending, ownSandbox, runCommand } from "./sandbox.js";
import type { Tool } from "./tool.js";

export interface PythonOptions {
  /** A shell command that runs the Python program on its standard input, in place of bubblewrap. */
  sandbox?: string;
  /** The most programs at once (default: the cores). */
  threads?: number;
}

export const PYTHON_LIMITS = {
  cpuSeconds: 10,
  /** This is well above the CPU time, so that a busy machine does not change a result. */
  wallSeconds: 60,
  memoryBytes: 512 * 2 ** 20,
  outputBytes: 8192,
};

type PythonLimits = typeof PYTHON_LIMITS;

/** The exit statuses that a shell gives for SIGKILL, SIGALRM and SIGXCPU. */
const OUT_OF_TIME = [137, 142, 152];

/**
 * Wraps the code in a program that sets hard limits on itself, so they hold in any sandbox and the code
 * cannot raise them. It may start no process or thread, so the memory limit covers all of it. The value of a
 * last expression is printed, as in a notebook, because models expect that.
 */
function programOf(code: string, { cpuSeconds, wallSeconds, memoryBytes }: PythonLimits): string {
  return `
import ast, base64, os, resource, signal, sys, traceback
os.dup2(1, 2)
sys.stdout = sys.stderr = open(1, "w", buffering=1, encoding="utf-8", errors="replace", closefd=False)
limits = dict(CPU=${cpuSeconds}, AS=${memoryBytes}, FSIZE=2**23, NOFILE=32, NPROC=1, CORE=0)
for name, limit in limits.items():
    kind = getattr(resource, "RLIMIT_" + name)
    hard = resource.getrlimit(kind)[1]
    limit = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
    resource.setrlimit(kind, (limit, limit))
signal.alarm(${wallSeconds})
try:
    tree = ast.parse(base64.b64decode("${Buffer.from(code).toString("base64")}").decode(), "<code>")
    last = [tree.body.pop()] if tree.body and isinstance(tree.body[-1], ast.Expr) else []
    names = {"__name__": "__main__"}
    exec(compile(tree, "<code>", "exec"), names)
    exec(compile(ast.Interactive(last), "<code>", "single"), names)
except Exception as error:
    traceback.print_exception(type(error), error, None if isinstance(error, SyntaxError) else error.__traceback__.tb_next)
`;
}

function resultOf({ output, stopped, status }: Ending, limits: PythonLimits): string {
  const text = output.trimEnd();
  const noted = (note: string): string => `${text}\nerror: ${note}`.trimStart();
  if (stopped === "output") return noted(`stopped after ${limits.outputBytes} bytes of output`);
  if (stopped === "time" || OUT_OF_TIME.includes(status)) return noted("stopped at the time limit");
  return status === 0 ? text || "(no output)" : noted(`exited with status ${status}`);
}

/** Returns the first sandbox command that runs a test program. */
async function findSandbox(sandbox: string | undefined): Promise<Command> {
  let cause = "";
  for (const command of sandbox === undefined ? bubblewrap() : [ownSandbox(sandbox)]) {
    const { output, status } = await runCommand(command, programOf("6 * 7", PYTHON_LIMITS), PYTHON_LIMITS);
    if (status === 0 && /^42\s*$/m.test(output)) return command;
    cause = printable(output.trim().split("\n").at(-1)?.slice(0, 200) || "it printed nothing");
  }
  if (sandbox !== undefined)
    throw badOption("sandbox", `did not run a Python program from its standard input: ${cause}`);
  throw badOption(
    "tools",
    `python runs only in a sandbox, and bubblewrap did not work (${cause}); install it and python3, or give --sandbox`,
  );
}

export async function python({ sandbox, threads }: PythonOptions, limits = PYTHON_LIMITS): Promise<Tool> {
  const limit = pLimit(threads ?? availableParallelism());
  const command = await findSandbox(sandbox);
  return {
    description:
      "Runs a Python 3 program with the standard library, and gives what it prints. Each call starts afresh. " +
      `It has ${limits.cpuSeconds} seconds, and no network, threads or other processes.`,
    parameter: { name: "code", description: "The whole program." },
    run: async (code) =>
      resultOf(await limit(() => runCommand(command, programOf(code, limits), limits)), limits),
  };
}
