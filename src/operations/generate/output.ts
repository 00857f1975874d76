/** How the rows that the kernel makes leave a task. */
import type { ConvertSettings } from "../../formats/settings.js";
import type { Kernel } from "../../kernel/kernel.js";
import { TASKS } from "../../options/table.js";

export function prepareTasks(kernel: Kernel, { tasks }: ConvertSettings): void {
  const packed = tasks.reduce((bits, task, turn) => bits | (TASKS.indexOf(task) << (2 * turn)), 0);
  kernel.calls.setTasks(packed, tasks.length);
}
