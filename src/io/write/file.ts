/** A file that appears whole or not at all. */
import {
  closeSync,
  constants,
  lstatSync,
  openSync,
  readlinkSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { access, chmod, open, rename } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { draftBeside, sweepBeside } from "./drafts.js";
import type { Output } from "./output.js";
import { syncFile, syncFolder } from "./sync.js";

export interface FileOutput extends Output {
  /** For a worker that writes the file itself. */
  fd: number;
}

/** The file that a chain of links ends at, which need not exist. A rename onto a link would replace the link. */
function behindLinks(path: string): string {
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return behindLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}

async function openDirectly(path: string): Promise<FileOutput> {
  const file = await open(path, "a");
  return { fd: file.fd, write: (bytes) => file.writeFile(bytes), finish: () => file.close() };
}

/** A folder of parts is swept once, not for each of its files. */
export async function openFile(path: string, { isSwept = false } = {}): Promise<FileOutput> {
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new Error("it is a folder; end the name with / to write parts in it");
  const isOpenAlready = /^\/(dev\/(std|fd\/)|proc\/)/.test(resolve(path));
  if (existing && (!existing.isFile() || isOpenAlready)) return openDirectly(path);
  if (existing) await access(path, constants.W_OK);

  const target = behindLinks(path);
  if (!isSwept) sweepBeside(target);
  const draft = draftBeside(target);
  const fd = openSync(draft.path, "wx");
  if (existing) await chmod(draft.path, existing.mode);
  return {
    fd,
    // Synchronous, which spares two switches of thread for each batch.
    write: async (bytes) => writeFileSync(fd, bytes),
    async finish() {
      await syncFile(fd);
      closeSync(fd);
      await rename(draft.path, target);
      draft.discard();
      await syncFolder(dirname(target));
    },
  };
}
