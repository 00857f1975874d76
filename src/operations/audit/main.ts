/** `audit` on a runner. Its one row is the whole result. */

import { printable } from "../../errors.js";
import { type Batch, ownedBytes } from "../../io/batch.js";
import { searchSettings } from "../../options/settings.js";
import type { AUDIT, Values } from "../../options/table.js";
import type { Call } from "../operation.js";
import { readFingerprints } from "../problems.js";
import { Run } from "../run.js";
import { Findings, Hashes } from "./findings.js";
import type * as Worker from "./worker.js";

export type AuditOptions = Values<typeof AUDIT>;

/** The causes of later errors are left to `check`, which gives one for every row. */
const EXPLAINED_ERRORS = 5;

export async function* auditRows({
  runner,
  source,
  options,
  hooks,
}: Call<AuditOptions>): AsyncGenerator<Batch> {
  const settings = searchSettings({ ...options, against: undefined });
  const run = new Run(runner, hooks);
  try {
    const { against } = options;
    const states = new Hashes();
    const reading = { kind: settings.kind, map: settings.map };
    const findings = new Findings(
      against === undefined
        ? undefined
        : { problems: await readFingerprints(run, against, reading, (hash) => states.isNew(hash)), states },
    );
    let errors = 0;
    for await (const { audited } of run.eachChunk(source(settings, run.readers), (chunk) =>
      run.tasks<typeof Worker>("audit").auditChunk({ chunk, settings }),
    )) {
      const errorsBefore = errors;
      for (const entry of audited) {
        findings.add(entry);
        if ("error" in entry && errors++ < EXPLAINED_ERRORS)
          run.warn(`${entry.file ? `${printable(entry.file)}, ` : ""}line ${entry.line}: ${entry.error}`);
      }
      run.report({ rows: audited.length, errors: errors - errorsBefore });
    }
    yield { bytes: ownedBytes(`${JSON.stringify(findings.finish())}\n`), rows: 1, errors: 0 };
  } finally {
    run.end();
  }
}
