/** `audit` on a runner. Its one batch is the whole result. */

import { counted, grouped } from "../../counts.js";
import { printable } from "../../errors.js";
import { type Batch, ownedBytes } from "../../io/batch.js";
import { searchSettings } from "../../options/settings.js";
import type { AUDIT, Values } from "../../options/table.js";
import type { Call } from "../operation.js";
import { readFingerprints } from "../problems.js";
import { Run } from "../run.js";
import { type Audit, type Finding, Findings, type Place, TITLES } from "./findings.js";
import type * as Worker from "./worker.js";

export type AuditOptions = Values<typeof AUDIT>;

/** The causes of later errors are left to `check`, which gives one for every row. */
const EXPLAINED_ERRORS = 5;

const SHOWN_LINES = 8;

function linesText(places: readonly Place[]): string {
  if (places.length === 0) return "";
  const more = places.length > SHOWN_LINES ? ", ..." : "";
  return `  ${places.length === 1 ? "line" : "lines"} ${printable(places.slice(0, SHOWN_LINES).join(", "))}${more}`;
}

export function auditText({ rows, lines, baselines }: Audit): string {
  const found = Object.entries(lines) as [Finding, Place[]][];
  const width = Math.max(...found.map(([name]) => TITLES[name].length));
  const text = [
    `${counted(rows, "row")}\n`,
    ...found.map(
      ([name, places]) =>
        `${TITLES[name].padEnd(width)} ${grouped(places.length).padStart(9)}${linesText(places)}`,
    ),
  ];
  if (found.some(([, places]) => places.length > SHOWN_LINES)) text.push("\n--json lists every line.");
  if (baselines.length > 0) text.push("\nAccuracy of blind rules, which see one cue and never look ahead:");
  for (const { kind, rule, accuracy } of baselines) {
    text.push(
      `${`${kind}: ${rule.replaceAll("_", " ")}`.padEnd(width)} ${(100 * accuracy).toFixed(1).padStart(8)}%`,
    );
  }
  return `${text.join("\n")}\n`;
}

export async function* auditRows({
  runner,
  source,
  options,
  hooks,
}: Call<AuditOptions>): AsyncGenerator<Batch> {
  const settings = searchSettings({ ...options, against: undefined });
  const run = new Run(runner, hooks);
  try {
    const findings = new Findings(
      options.against === undefined
        ? undefined
        : await readFingerprints(run, options.against, { kind: settings.kind, map: settings.map }),
    );
    let errors = 0;
    for await (const { audited } of run.eachChunk(source(settings), (chunk) =>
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
    const audit = findings.finish();
    yield {
      bytes: ownedBytes(options.json ? `${JSON.stringify(audit)}\n` : auditText(audit)),
      rows: 1,
      errors: 0,
    };
  } finally {
    run.end();
  }
}
