/** Parquet and folders of parts, when the disk fills, a signal comes, or another run is there. */

import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { useScratch } from "../support/cli.js";
import { describeWith, ensure, NEEDS } from "../support/needs.js";

const scratch = useScratch();
const { path, run, shell, write } = scratch;

const LABEL = "label sudoku --count 8000 --part-rows 200 --threads 1";
const HANDS = "4 6\n3 8\n1 1\n";

const read = (name: string): string => readFileSync(path(name), "latin1");
const namesIn = (folder: string): string[] => readdirSync(path(folder));
const contentsOf = (folder: string) => namesIn(folder).map((name) => [name, read(`${folder}/${name}`)]);
const draftsIn = (folder: string): string[] => namesIn(folder).filter((name) => name.endsWith(".tmp"));
const until = (holds: () => unknown) => vi.waitUntil(holds, { timeout: 60_000, interval: 1 });
const listed = (folder: string): number =>
  existsSync(path(`${folder}/manifest.json`)) ? JSON.parse(read(`${folder}/manifest.json`)).parts.length : 0;

function start(command: string) {
  const child = scratch.start(command);
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, messages: child.stderr.toArray().then(String), exit: once(child, "exit") };
}

/** A run that has listed two parts, and waits for more of its input. */
async function waitingIn(folder: string) {
  const started = start(`check --part-rows 1 --threads 1 -o ${folder}/`);
  started.child.stdin.write("4 6\n3 8\n");
  await until(() => listed(folder) === 2);
  return started;
}

const inNamespaces = (line: string) =>
  shell(`unshare -rmpf --mount-proc sh -c '${line.replaceAll("finestep", '"$NODE" "$MAIN"')}'`);

describeWith(NEEDS.namespaces, "a full disk", () => {
  it.each(["rows", "rows.parquet"])("leaves %s/ so that the same command finishes it", (name) => {
    const command = `finestep ${LABEL} -o disk/${name}/`;
    const { stdout, stderr } = inNamespaces(
      `mkdir -p disk; mount -t tmpfs -o size=300k none disk; ${command}; echo $?; ls -A disk/${name} | grep -c "^\\."; ` +
        `mount -o remount,size=50m disk; ${command}; cp -r disk/${name} resumed-${name}`,
    );
    expect(stdout).toBe("2\n0\n");
    expect(stderr).toMatch(
      /^finestep: cannot write disk\/.*: no space left on device\nfinestep: keeping the/,
    );
    run(`${LABEL} -o whole-${name}/`);
    expect(contentsOf(`resumed-${name}`)).toEqual(contentsOf(`whole-${name}`));
  });

  it("leaves nothing when the rows fit but their Parquet does not", () => {
    const command = "label sudoku --count 5000";
    const size = run(command).stdout.length + 20_000;
    const { stdout, stderr } = inNamespaces(
      `mkdir -p disk; mount -t tmpfs -o size=${size} none disk; finestep ${command} -o disk/a.parquet; echo $?; ls -A disk`,
    );
    expect([stdout, stderr]).toEqual([
      "2\n",
      "finestep: cannot write disk/a.parquet: no space left on device\n",
    ]);
  });
});

describeWith(NEEDS.posix, "a signal", () => {
  it("leaves nothing while a worker writes Parquet", async () => {
    mkdirSync(path("single"));
    const { child, exit } = start("label sudoku --count 100000 -o single/rows.parquet");
    const isWritten = (name: string) => statSync(path(`single/${name}`)).size > 0;
    await until(() => draftsIn("single").filter(isWritten).length === 2);
    child.kill("SIGINT");
    expect(await exit).toEqual([null, "SIGINT"]);
    expect(namesIn("single")).toEqual([]);
  });

  it.each(["stopped.jsonl.gz", "stopped.parquet"])("leaves only whole parts in %s/", async (name) => {
    const command = `${LABEL} -o`;
    const { child, exit } = start(`${command} ${name}/`);
    await until(() => listed(name) > 0);
    child.kill("SIGINT");
    expect(await exit).toEqual([null, "SIGINT"]);
    expect(namesIn(name).filter((file) => file.startsWith("."))).toEqual([]);
    expect(run(`${command} ${name}/`).stderr).toContain("keeping the");
    run(`${command} whole-${name}/`);
    expect(contentsOf(name)).toEqual(contentsOf(`whole-${name}`));
  });

  it("ends the first process of a container", (context) => {
    ensure(NEEDS.namespaces, context);
    const stop = "(until ls -A first | grep -q tmp; do sleep 0.1; done; kill $$) &";
    const command = "finestep tree game24 1 2 3 4 5 6 7 8 --budget 1e10 -o first/tree.jsonl";
    expect(inNamespaces(`mkdir first; ${stop} exec ${command}`)).toMatchObject({ status: 143, stderr: "" });
    expect(namesIn("first")).toEqual([]);
  });

  it("of SIGKILL leaves drafts that the next run removes, unlike those of a live run", async () => {
    mkdirSync(path("killed"));
    const [killed, live] = [0, 1].map(() => start("check -o killed/rows.parquet"));
    await until(() => draftsIn("killed").length === 4);
    killed.child.kill("SIGKILL");
    await killed.exit;
    run("check -o killed/rows.parquet", HANDS);
    expect(draftsIn("killed")).toHaveLength(2);
    live.child.stdin.end(HANDS);
    expect(await live.exit).toEqual([0, null]);
    expect(namesIn("killed")).toEqual(["rows.parquet"]);
  });
});

it("refuses an output that is also the template", () => {
  write("mine.txt", "{puzzle}");
  expect(run("generate game24 --template mine.txt -o mine.txt").stderr).toContain("also an input (mine.txt)");
  expect(read("mine.txt")).toBe("{puzzle}");
});

describe("a folder of parts", () => {
  it("refuses a second run while the first goes on", async () => {
    const first = await waitingIn("busy");
    expect(run("check --part-rows 1 -o busy/", `${HANDS}2 12\n`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("another run is writing"),
    });
    first.child.stdin.end("1 1\n");
    expect(await first.exit).toEqual([0, null]);
    run("check --part-rows 1 -o calm/", HANDS);
    expect(contentsOf("busy")).toEqual(contentsOf("calm"));
  });

  it("passes to a run on another machine, and the first stops", async (context) => {
    ensure(NEEDS.namespaces, context);
    const first = await waitingIn("moved");
    write("hands.txt", HANDS);
    expect(inNamespaces("finestep check --part-rows 1 -o moved/ < hands.txt").status).toBe(0);
    const finished = contentsOf("moved");
    first.child.stdin.end("2 12\n");
    expect(await first.exit).toEqual([2, null]);
    expect(await first.messages).toContain("another run has taken over");
    expect(contentsOf("moved")).toEqual(finished);
  });

  it("goes to one of two shards that start at once", async () => {
    const shard = (index: number, folder: string) => `${LABEL} --shard ${index}/2 -o ${folder}/`;
    const exits = await Promise.all([0, 1].map((index) => start(shard(index, "both")).exit));
    const statuses = exits.map(([status]) => status);
    expect(statuses.toSorted()).toEqual([0, 2]);
    run(shard(statuses.indexOf(0), "one"));
    expect(contentsOf("both")).toEqual(contentsOf("one"));
  });

  it("is not spoilt by a command with a mistake", () => {
    expect(run("check missing.txt -o retried/").status).toBe(2);
    expect(run("check -o retried/", HANDS).status).toBe(0);
  });

  it("leaves other files alone, and may hold an input", () => {
    mkdirSync(path("shared"));
    const others = [".notes.a1.tmp", "hands.txt"];
    for (const name of others) write(`shared/${name}`, HANDS);
    expect(run("check shared/hands.txt -o shared/").status).toBe(0);
    expect(others.map((name) => read(`shared/${name}`))).toEqual([HANDS, HANDS]);
  });

  it("loses no part or manifest to an output that is also an input", () => {
    run("generate game24 --count 5 -o data/");
    const before = contentsOf("data");
    for (const command of [
      "check data -o data/",
      "check data -o data/part-00000.jsonl",
      "check data/ >> data/part-00000.jsonl",
      "label --from data -o data/manifest.json",
      "check data/part-00000.jsonl -o data/",
    ])
      expect(shell(`finestep ${command}`).stderr, command).toContain("the output is also an input");
    expect(contentsOf("data")).toEqual(before);
  });

  it("is not read with a part that was cut between rows, or struck from the list", () => {
    run("generate game24 --count 6 --part-rows 3 -o cut/");
    write("cut/part-00001.jsonl", read("cut/part-00001.jsonl").replace(/.*\n$/, ""));
    expect(run("check cut")).toMatchObject({ status: 2, stderr: expect.stringContaining("does not match") });
    const manifest = JSON.parse(read("cut/manifest.json"));
    write("cut/manifest.json", JSON.stringify({ ...manifest, parts: manifest.parts.slice(0, 1) }));
    expect(run("check cut")).toMatchObject({ status: 2, stderr: expect.stringContaining("not as finestep") });
  });

  it("ends with no part that its manifest does not list", () => {
    run("check --part-rows 1 -o shrunk/", HANDS);
    write("shrunk/part-00000.jsonl", "");
    expect(run("check --part-rows 1 -o shrunk/", "4 6\n").status).toBe(0);
    expect(namesIn("shrunk")).toEqual(["manifest.json", "part-00000.jsonl"]);
  });

  it("is not given parts in a second container after a change of name", () => {
    run("check --part-rows 1 -o named/", HANDS);
    shell("mv named named.parquet");
    expect(run("check --part-rows 1 -o named.parquet/", HANDS + HANDS).stderr).toContain("are not .parquet");
  });
});
