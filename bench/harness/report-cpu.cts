// Preloaded into a measured process on Linux: writes its serial and its total CPU time, in ms, to descriptor 3 at exit.
import fs = require("node:fs");
import threads = require("node:worker_threads");

const TASKS = "/proc/self/task";

function milliseconds(task: string): number {
  return Number.parseInt(fs.readFileSync(`${TASKS}/${task}/schedstat`, "utf8"), 10) / 1e6;
}

if (threads.isMainThread) {
  // libuv starts its threads at the first call. They work for the main thread, mostly one at a time, so they count too.
  const before = new Set(fs.readdirSync(TASKS));
  fs.stat(TASKS, () => undefined);
  const serial = [String(process.pid), ...fs.readdirSync(TASKS).filter((task) => !before.has(task))];
  process.on("exit", () => {
    const { user, system } = process.cpuUsage();
    const times = [serial.reduce((sum, task) => sum + milliseconds(task), 0), (user + system) / 1000];
    fs.writeSync(3, JSON.stringify(times));
  });
}
