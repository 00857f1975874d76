/** A gzip file of many members, which the workers compress side by side. */
import type { Bytes } from "../../kernel/kernel.js";
import { joinOwned } from "../batch.js";
import type { Workers } from "../workers.js";
import type { Output } from "./output.js";
import { Gatherer, Underway } from "./underway.js";

/** Members are cut at fixed places, so that the sizes of the batches change no byte. */
const MEMBER_BYTES = 1 << 20;

export function gzipped(output: Output, workers: Workers): Output {
  const gatherer = new Gatherer();
  const members = new Underway<{ bytes: Bytes }>(workers.threads, ({ bytes }) => output.write(bytes));
  const compress = (): Promise<void> => members.add(workers.run("compress", gatherer.take()));
  return {
    async write(bytes) {
      let rest = bytes;
      for (let room = MEMBER_BYTES - gatherer.held; rest.length > room; room = MEMBER_BYTES) {
        gatherer.add(joinOwned([rest.subarray(0, room)]));
        rest = rest.subarray(room);
        await compress();
      }
      gatherer.add(rest);
    },
    async finish() {
      await compress();
      await members.end();
      await output.finish();
    },
  };
}
