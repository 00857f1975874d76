/**
 * Runs tasks on other machines. This process writes tasks to its standard output, and whoever started it carries
 * each to a process in `answerTasks` and brings the answer back. Both ways, a frame is:
 *
 *     id (4 bytes, big-endian) | length (4 bytes) | a value as `v8.serialize` writes it
 */

import { deserialize, serialize } from "node:v8";
import { FinestepError } from "../errors.js";
import { type Batch, joinOwned } from "../io/batch.js";
import { FORMAT_VERSION, GENERATOR_VERSION } from "../versions.js";
import type { Runner } from "./runner.js";
import type { FindTask } from "./task.js";
import { type Request, type Response, respond, unwrap } from "./task.js";

const HEAD_BYTES = 8;
const VERSIONS = `${FORMAT_VERSION}.${GENERATOR_VERSION}`;
/** A trip through a cluster costs milliseconds, so tasks are longer than a thread's. */
const TASK_SIZE = { milliseconds: 500, bytes: 4 << 20 };

function writeFrame(id: number, value: unknown): void {
  const body = serialize(value);
  const head = Buffer.alloc(HEAD_BYTES);
  head.writeUInt32BE(id, 0);
  head.writeUInt32BE(body.length, 4);
  process.stdout.write(head);
  process.stdout.write(body);
}

async function* readFrames(): AsyncGenerator<[id: number, value: unknown]> {
  let held: Buffer[] = [];
  let [length, wanted] = [0, HEAD_BYTES];
  for await (const bytes of process.stdin) {
    held.push(bytes);
    length += bytes.length;
    while (length >= wanted) {
      const all = held.length === 1 ? held[0] : Buffer.concat(held);
      held = [all];
      wanted = HEAD_BYTES + all.readUInt32BE(4);
      if (length < wanted) break;
      yield [all.readUInt32BE(0), deserialize(all.subarray(HEAD_BYTES, wanted))];
      [held, length, wanted] = [[all.subarray(wanted)], length - wanted, HEAD_BYTES];
    }
  }
}

/** A batch's buffer is given away when it is written, but what `deserialize` gives shares one with other frames. */
function withOwnBytes(response: Response): Response {
  if (!("result" in response && "bytes" in response.result)) return response;
  const batch = response.result as Batch;
  return { result: { ...batch, bytes: joinOwned([batch.bytes]) } };
}

/** `slots` is how many tasks the machines can run at once. */
export function relayRunner(slots: number, local: Runner): Runner {
  const waiting = new Map<number, (response: Response) => void>();
  let nextId = 0;
  const ended = (async (): Promise<Response> => {
    for await (const [id, response] of readFrames()) {
      waiting.get(id)?.(withOwnBytes(response as Response));
      waiting.delete(id);
    }
    return { code: "aborted", message: "the program that relays the tasks has gone" };
  })();
  // Racing each task with `ended` would keep every answer in memory until then.
  let finalResponse: Response | undefined;
  void ended.then((response) => {
    finalResponse = response;
    for (const settle of waiting.values()) settle(response);
  });
  return {
    threads: slots,
    taskSize: TASK_SIZE,
    closed: local.closed,
    local,
    run(name, task) {
      const id = nextId++ % 2 ** 32;
      writeFrame(id, { name, task, versions: VERSIONS });
      return new Promise<Response>((settle) =>
        finalResponse ? settle(finalResponse) : waiting.set(id, settle),
      ).then(unwrap<never>);
    },
    async close() {
      process.stdin.pause();
      process.stdin.unref();
      await local.close();
    },
  };
}

/** Answers the tasks of standard input, one at a time, until it ends. */
export async function answerTasks(find: FindTask): Promise<void> {
  for await (const [id, request] of readFrames()) {
    if ((request as { versions: string }).versions !== VERSIONS)
      throw new FinestepError("internal", "the machines of a cluster must have the same release of finestep");
    writeFrame(id, await respond(find, request as Request));
  }
}
