/** Waits until what was written is on the disk. Without this, a power cut can leave a file its name but not its bytes. */
import { closeSync, fsync, openSync } from "node:fs";
import { promisify } from "node:util";

/** What a file system says when it has no such call, as some network mounts do. */
const CANNOT_SYNC = ["EINVAL", "ENOTSUP", "ENOSYS"];
/** Windows syncs no folder, and a folder may allow new files but no reading. */
const CANNOT_SYNC_FOLDER = ["EACCES", "EPERM", "EISDIR", "EBADF"];

function rethrowUnless(codes: readonly string[], error: unknown): void {
  if (!codes.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
}

export async function syncFile(fd: number): Promise<void> {
  await promisify(fsync)(fd).catch((error: unknown) => rethrowUnless(CANNOT_SYNC, error));
}

/** Makes the names in a folder last. */
export async function syncFolder(path: string): Promise<void> {
  try {
    const fd = openSync(path, "r");
    await syncFile(fd).finally(() => closeSync(fd));
  } catch (error) {
    rethrowUnless(CANNOT_SYNC_FOLDER, error);
  }
}
