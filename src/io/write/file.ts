/** A file that appears whole or not at all. */

import { closeSync, fsync, lstatSync, openSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { access, chmod, constants, open, rename } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { promisify } from "node:util";
import { free } from "../batch.js";
import { hasCode } from "../errors.js";
import type { Workers } from "../workers.js";
import { draftBeside, sweepBeside } from "./drafts.js";
import type { Output } from "./output.js";
import { SpreadFile } from "./spread.js";

/** Waits until the bytes are on the disk. Without this, a power cut can leave a file with its name but not its bytes. */
async function syncFile(fd: number): Promise<void> {
  await promisify(fsync)(fd).catch((error: unknown) => {
    // Some network mounts have no such call.
    if (!hasCode(error, "EINVAL", "ENOTSUP", "ENOSYS")) throw error;
  });
}

/** Waits until the names in a folder are on the disk. */
export async function syncFolder(path: string): Promise<void> {
  try {
    const fd = openSync(path, "r");
    await syncFile(fd).finally(() => closeSync(fd));
  } catch (error) {
    // Windows syncs no folder, and a folder may allow new files but no reading.
    if (!hasCode(error, "EACCES", "EPERM", "EISDIR", "EBADF")) throw error;
  }
}

/** The file that a chain of links ends at, which need not exist. A rename onto a link would replace the link. */
function followLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

/** `isSwept` says that old drafts have been removed already, which a folder of parts does once for all its files. */
export async function openFile(path: string, workers: Workers, { isSwept = false } = {}): Promise<Output> {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Error("it is a folder; end the name with / to write parts in it");
  const isOpenAlready = /^\/(dev\/(std|fd\/)|proc\/)/.test(resolve(path));
  if (existing && (!existing.isFile() || isOpenAlready)) {
    const file = await open(path, "a");
    return { write: (bytes) => file.writeFile(bytes).then(() => free(bytes)), finish: () => file.close() };
  }
  if (existing) await access(path, constants.W_OK);

  const target = followLinks(path);
  if (!isSwept) sweepBeside(target);
  const draft = draftBeside(target);
  const fd = openSync(draft.path, "wx+");
  if (existing) await chmod(draft.path, existing.mode);
  const file = new SpreadFile(fd, workers, (task) => workers.run("write", task));
  return {
    write: (bytes) => file.write(bytes),
    checksum: () => file.checksum(),
    async finish() {
      await file.flush();
      await syncFile(fd);
      await file.leave();
      closeSync(fd);
      await rename(draft.path, target);
      draft.discard();
      await syncFolder(dirname(target));
    },
  };
}
