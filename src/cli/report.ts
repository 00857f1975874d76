/** `report`: reads verdicts in this thread, and writes their figures as a table, JSON or a page. */

import { counted } from "../counts.js";
import { badOption, FinestepError } from "../errors.js";
import { extensionOf, namesJson, WRITES } from "../io/write/name.js";
import { isFolder, openOutput } from "../io/write/open.js";
import type { REPORT, Values } from "../options/table.js";
import { Summariser, type Summary } from "../report/summary.js";
import { reportJson, reportText } from "../report/text.js";
import { placeOf, readVerdicts } from "../report/verdicts.js";
import { EXIT, warn } from "./failure.js";
import { openInput } from "./operands.js";

export type ReportOptions = Values<typeof REPORT>;

type Writer = (summary: Summary) => string | Promise<string>;

function chooseWriter({ json, output }: ReportOptions): Writer {
  if (isFolder(output)) throw badOption("output", WRITES.report.advice);
  if (!/^html?$/.test(extensionOf(output))) return json || namesJson(output) ? reportJson : reportText;
  if (json) throw badOption("json", "does not go with a page; name a .json file, or leave it out");
  return async (summary) => (await import("../report/page/page.js")).reportPage(summary);
}

export async function report(operands: string[], options: ReportOptions): Promise<void> {
  const { by } = options;
  if (by === "all" || by?.length === 0) throw badOption("by", "expected columns, such as model,depth");
  const write = chooseWriter(options);
  const { source, paths } = openInput(operands, {});
  const output = await openOutput(options.output, paths, WRITES.report);
  const summariser = new Summariser(by && [...new Set(by)]);
  let unreadable = 0;
  let firstFault = "";
  await readVerdicts(
    source,
    (row) => {
      if (row.unreadable && unreadable++ === 0) firstFault = `${placeOf(row)}: ${row.unreadable}`;
      summariser.add(row);
    },
    (row) => warn(`${placeOf(row)} ends a log and is only half written, so it is left out`),
  );
  const summary = summariser.finish();
  if (unreadable > 0 && unreadable === summary.total.rows)
    throw new FinestepError("bad_input", `found no verdicts, which verify and eval write (${firstFault})`);
  if (unreadable > 0)
    warn(`${counted(unreadable, "line")} with no verdict, among the errors (${firstFault})`);
  await output.write(Buffer.from(await write(summary)));
  await output.finish();
  process.exitCode = unreadable > 0 ? EXIT.rowErrors : EXIT.handled;
}
