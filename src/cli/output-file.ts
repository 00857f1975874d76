/** A file that appears whole or not at all. */
import {
  closeSync,
  constants,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { access, chmod, open, rename } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Output } from "./output.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export const DRAFT_NAME = /^\..*\.[a-z\d]+\.tmp$/;

const drafts = new Set<string>();
let isWatching = false;

export function discard(draft: string): void {
  drafts.delete(draft);
  rmSync(draft, { force: true });
}

/** A new path beside `path`, which is removed however the process ends, short of SIGKILL. */
export function draftBeside(path: string): string {
  const unique = Math.random().toString(36).slice(2);
  const draft = join(dirname(path), `.${basename(path).slice(0, 40)}.${unique}.tmp`);
  drafts.add(draft);
  if (isWatching) return draft;
  isWatching = true;
  process.once("exit", () => drafts.forEach(discard));
  for (const signal of SIGNALS) {
    process.once(signal, () => {
      drafts.forEach(discard);
      // With the handler gone this ends the process, and the shell sees which signal did.
      process.kill(process.pid, signal);
    });
  }
  return draft;
}

/** The file that a chain of links ends at, which need not exist. A rename onto a link would replace the link. */
function behindLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return behindLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

async function openDirectly(path: string): Promise<Output> {
  const file = await open(path, "a");
  return { write: (bytes) => file.writeFile(bytes), finish: () => file.close() };
}

export async function openFile(path: string): Promise<Output> {
  const existing = statSync(path, { throwIfNoEntry: false });
  const isOpenAlready = /^\/(dev\/(std|fd\/)|proc\/)/.test(resolve(path));
  if (existing && (!existing.isFile() || isOpenAlready)) return openDirectly(path);
  if (existing) await access(path, constants.W_OK);

  const target = behindLinks(path);
  const draft = draftBeside(target);
  // Synchronous, so that no signal is handled while the draft is still being made.
  const fd = openSync(draft, "wx");
  if (existing) await chmod(draft, existing.mode);
  return {
    // Synchronous, which spares two switches of thread for each batch.
    write: async (bytes) => writeFileSync(fd, bytes),
    async finish() {
      closeSync(fd);
      await rename(draft, target);
      drafts.delete(draft);
    },
  };
}
