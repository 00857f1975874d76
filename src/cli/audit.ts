/** `audit`: its result as tables, or as JSON. */
import { ownedBytes } from "../io/batch.js";
import { namesJson, WRITES } from "../io/write/name.js";
import { type AuditOptions, auditRows } from "../operations/audit/main.js";
import { auditText } from "../report/audit.js";
import { type JobOptions, runJob } from "./job.js";
import { openInput } from "./operands.js";

export function audit(
  operands: string[],
  { output, threads, json, ...options }: AuditOptions & JobOptions,
): Promise<void> {
  const { source, paths } = openInput(operands, { kind: options.kind });
  return runJob({
    output,
    threads,
    inputs: typeof options.against === "string" ? [...paths, options.against] : paths,
    writes: WRITES.audit,
    async *start(runner, hooks) {
      for await (const batch of auditRows({ runner, options, hooks, source })) {
        if (json || namesJson(output)) yield batch;
        else
          yield { ...batch, bytes: ownedBytes(auditText(JSON.parse(Buffer.from(batch.bytes).toString()))) };
      }
    },
  });
}
