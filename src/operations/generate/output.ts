/** How the rows that the kernel makes leave a task. */
import type { Kernel } from "../../kernel/kernel.js";
import { type ConvertSettings, TASKS } from "../settings.js";

export function prepareTasks(kernel: Kernel, { tasks }: ConvertSettings): void {
  const packed = tasks.reduce((bits, task, turn) => bits | (TASKS.indexOf(task) << (2 * turn)), 0);
  kernel.calls.setTasks(packed, tasks.length);
}
