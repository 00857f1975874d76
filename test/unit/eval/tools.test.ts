import { once } from "node:events";
import { chmodSync, existsSync } from "node:fs";
import { createServer } from "node:net";
import { afterEach, describe, expect, it, vi } from "vitest";
import { PYTHON_LIMITS, python } from "../../../dist/eval/tools/python.js";
import { openToolbox } from "../../../dist/eval/tools/toolbox.js";
import { verify } from "../../../dist/index.js";
import { useScratch } from "../../support/cli.js";
import { hasSandbox } from "../../support/sandbox.js";

const { path, write } = useScratch();
const toolbox = await openToolbox({ tools: ["calculator", "solver"] });
const HAND = { kind: "game24", problem: "4 5 6 10" };

afterEach(() => vi.unstubAllEnvs());

describe("the toolbox", () => {
  it("defines each tool as a function with one text parameter", () => {
    expect(toolbox.specs).toMatchObject([
      { type: "function", function: { name: "calculator", parameters: { required: ["expression"] } } },
      {
        function: { name: "solver", parameters: { properties: { state: { type: "string" } }, required: [] } },
      },
    ]);
  });

  it.each([
    ["python", "{}", "error: no tool is named 'python'; there are calculator, solver"],
    ["calculator", '{"expression": "1 +', "error: the arguments are not a JSON object"],
    ["calculator", "[1]", "error: the arguments are not a JSON object"],
    ["calculator", "", "error: the argument expression is missing"],
    ["calculator", { expression: 7 }, "7"],
  ])("answers %s with %j", async (name, given, result) => {
    expect(await toolbox.call(name, given, HAND)).toBe(result);
  });
});

describe("calculator", () => {
  const calculate = (expression: string): Promise<string> => toolbox.call("calculator", { expression }, HAND);

  it.each([
    ["8 / (3 - 8 / 3)", "24"],
    ["0.1 + 0.2", "3/10"],
    ["1 / .25", "4"],
    ["-(2 + 3) × 4", "-20"],
    ["-0.5 * -3", "3/2"],
    ["2 − 7 ÷ 2", "-3/2"],
    ["99999999999999999999 * 99999999999999999999", String((10n ** 20n - 1n) ** 2n)],
  ])("gives %s exactly", async (expression, value) => {
    expect(await calculate(expression)).toBe(value);
  });

  it.each(["1 / (2 - 2)", "2 ** 3", "1 000.5", "1.2.3", "(1 + 2", "process.exit(1)", "1+".repeat(99)])(
    "refuses %s",
    async (expression) => {
      expect(await calculate(expression)).toMatch(/^error: expression: /);
    },
  );
});

describe("solver", () => {
  const SUDOKU = { kind: "sudoku", problem: "12.4.4.22.4.43.1" };
  const PATH = { kind: "coloring", problem: "n=3 k=2 0-1 1-2" };

  it.each([HAND, SUDOKU, PATH])("gives a $kind solution that verify takes", async (row) => {
    const [verdict, ...solution] = (await toolbox.call("solver", {}, row)).split("\n");
    expect(verdict).toMatch(/^solvable/);
    expect(verify({ ...row, completion: `Solution:\n${solution.join("\n")}` }).reward).toBe(1);
  });

  it.each([
    [HAND, "(4 * 5), 6, 10", /^solvable/],
    [HAND, "(4 * 10), 5, 6", /^unsolvable: it breaks no rule/],
    [PATH, "1 0 2", /^unsolvable: it breaks no rule/],
    [PATH, [1, 1, 0], /^unsolvable: it breaks a rule/],
    [SUDOKU, "1 2 3 4\n. 4 . 2\n2 . 4 .\n4 3 . 1", /^solvable/],
    [SUDOKU, "1214.4.22.4.43.1", /^unsolvable: it breaks a rule/],
    [SUDOKU, "what?", /^error: state: /],
    [{ ...HAND, state: "(4 * 10), 5, 6", task: "check" }, undefined, /^unsolvable/],
    [{ ...HAND, state: "(4 * 10), 5, 6", task: "solve" }, undefined, /^solvable/],
  ])("judges in %j the state %j", async (row, state, result) => {
    expect(await toolbox.call("solver", { state }, row)).toMatch(result);
  });

  it("does not take a spent budget for a dead end", async () => {
    const hasty = await openToolbox({ tools: ["solver"], budget: 1 });
    expect(await hasty.call("solver", {}, { kind: "game24", problem: "1 1 1 1 1 1" })).toMatch(/^unknown/);
  });
});

describe("python without a sandbox", () => {
  it("is refused where there is no bubblewrap", async () => {
    vi.stubEnv("PATH", path("nothing"));
    await expect(openToolbox({ tools: ["python"] })).rejects.toThrow(/python runs only in a sandbox/);
  });

  it("is refused where the user's command runs no program", async () => {
    await expect(openToolbox({ tools: ["python"], sandbox: "echo no daemon" })).rejects.toThrow(
      "sandbox: did not run a Python program from its standard input: no daemon",
    );
  });
});

describe.skipIf(!hasSandbox)("python in a sandbox", () => {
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
