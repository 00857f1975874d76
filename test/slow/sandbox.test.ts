/** The Python tool, in bubblewrap. */
import { once } from "node:events";
import { chmodSync, existsSync } from "node:fs";
import { createServer } from "node:net";
import { afterEach, expect, it, vi } from "vitest";
import { PYTHON_LIMITS, python } from "../../dist/eval/tools/python.js";
import { useScratch } from "../support/cli.js";
import { describeWith, NEEDS } from "../support/needs.js";

const { path, write } = useScratch();
const HAND = { kind: "game24", problem: "4 5 6 10" };

afterEach(() => vi.unstubAllEnvs());

describeWith(NEEDS.sandbox, "python in a sandbox", () => {
  async function run(code: string, limits = {}, sandbox?: string): Promise<string> {
    return (await python({ sandbox }, { ...PYTHON_LIMITS, ...limits })).run(code, HAND);
  }

  it.each([
    ["import itertools, fractions\nprint(fractions.Fraction(8, 6), int('101', 2), 'é')", "4/3 5 é"],
    ["x = 6\nx * 7", "42"],
    ["x = 6", "(no output)"],
    ["print(1)\nraise SystemExit(3)", "1\nerror: exited with status 3"],
    ["open('note', 'w').write('a')\nimport os\nos.listdir()", "['note']"],
  ])("runs %j", async (code, result) => {
    expect(await run(code)).toBe(result);
  });

  it("shows the program's own faults", async () => {
    expect(await run("print(1)\n1 / 0")).toMatch(
      /^1\nTraceback.*\n {2}File "<code>", line 2.*\nZeroDivisionError/,
    );
    expect(await run("def")).toMatch(/SyntaxError/);
  });

  it("has neither the user's files nor the environment", async () => {
    vi.stubEnv("OPENAI_API_KEY", "sk-of-the-test");
    const file = write("private.txt", "private");
    // Open to all, so that only the sandbox hides it.
    chmodSync(path("."), 0o777);
    expect(await run(`open(${JSON.stringify(file)}).read()`)).toMatch(/FileNotFoundError/);
    expect(await run(`open(${JSON.stringify(path("new"))}, "w")`)).toMatch(/FileNotFoundError/);
    expect(existsSync(path("new"))).toBe(false);
    expect(await run("import os\n'OPENAI_API_KEY' in os.environ")).toBe("False");
  });

  it("cannot reach a server of the test's on loopback", async () => {
    const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address() as { port: number };
    const result = await run(`import socket\nsocket.create_connection(("127.0.0.1", ${port}))`);
    server.close();
    expect(result).toMatch(/ConnectionRefusedError|Network is unreachable/);
  });

  it.each([
    ["work", "print(1)\nwhile True: pass", { cpuSeconds: 1 }, /^1\nerror: stopped at the time limit$/],
    ["sleep", "import signal, time\nsignal.alarm(0)\ntime.sleep(999)", { wallSeconds: 1 }, /time limit$/],
    ["memory", "len(bytearray(2 ** 30))", {}, /MemoryError/],
    ["output", "while True: print('x' * 7)", {}, /^(x{7}\n){1024}error: stopped after 8192 bytes of output$/],
    ["processes", "import os\nos.fork()", {}, /BlockingIOError/],
    ["files", "for n in range(20): open(str(n), 'wb').write(bytes(2 ** 22))", {}, /No space left|Read-only/],
  ])("limits %s", async (_what, code, limits, result) => {
    expect(await run(code, limits)).toMatch(result);
  });

  it("runs one program at a time on one thread", async () => {
    const tool = await python({ threads: 1 });
    const code = "import time\nstart = time.monotonic()\ntime.sleep(0.1)\n[start, time.monotonic()]";
    const spans = await Promise.all([1, 2, 3].map(async () => JSON.parse(await tool.run(code, HAND))));
    expect(spans.flat()).toEqual(spans.flat().toSorted((a, b) => a - b));
  });

  it("keeps the limits, and the key out, in the user's own sandbox", async () => {
    vi.stubEnv("OPENAI_API_KEY", "sk-of-the-test");
    const own =
      "bwrap --unshare-all --ro-bind / / --setenv PATH /usr/local/bin:/usr/bin --setenv OWN 1 python3 -";
    const code = "import os\nprint(os.getenv('OWN'), os.getenv('OPENAI_API_KEY'))\nbytearray(2 ** 30)";
    expect(await run(code, {}, own)).toMatch(/^1 None\n.*MemoryError$/s);
  });
});
