/** Turns JSON Lines into an Arrow stream. The kernel writes the buffers of the usual types, and flechette the others. */
import {
  Column as ArrowColumn,
  Batch,
  columnFromArray,
  field,
  Table,
  Type,
  tableToIPC,
} from "@uwdata/flechette";
import { Form, Sort } from "../../kernel/abi.js";
import type { Column, Columns } from "../../kernel/columns.js";
import { threadKernel } from "../../kernel/kernel.js";
import { FORMAT_VERSION } from "../../versions.js";
import { free } from "../batch.js";
import { valuesOf } from "./columns.js";
import type { KeptPlan } from "./kept.js";
import { JSON_PATHS } from "./metadata.js";
import { convertValue, jsonPathsOf, type Plan } from "./schema.js";
import type { Row } from "./shapes.js";

export type Plans = [name: string, plan: KeptPlan][];

export const VERSION: [string, string] = ["finestep.format_version", String(FORMAT_VERSION)];

/** The form in which the kernel can write a column that has only these sorts of value, if there is one. */
function formOf({ type, children, jsonPaths }: Plan, sorts: number): Form | undefined {
  const within = (held: number, form: Form): Form | undefined => ((sorts & ~held) === 0 ? form : undefined);
  switch (type.typeId) {
    case Type.Bool:
      return within(Sort.Boolean, Form.Boolean);
    case Type.Utf8:
      return within(jsonPaths ? 0 : Sort.Text, Form.Text);
    case Type.Int:
      return type.bitWidth === 64 ? within(Sort.Whole | Sort.Negative, Form.Whole) : undefined;
    case Type.Float:
      // Nulls alone are the same bytes in any type of this width.
      return type.values === Float64Array ? within(0, Form.Whole) : undefined;
    case Type.List:
      return children && within(Sort.List, Form.List);
    case Type.Struct:
      return children && within(Sort.Record, Form.Record);
    default:
      return undefined;
  }
}

function columnOfValues(plan: Plan, values: readonly unknown[]): ArrowColumn<unknown> {
  return columnFromArray(
    values.map((value) => convertValue(plan, value)),
    plan.type,
  );
}

/** The columns of some whole lines. They can be read until the kernel is next used. */
export class Rows {
  readonly count: number;
  private readonly scan: Columns;
  /** The rows as objects, if the kernel could not part their columns. */
  private readonly parsed: Row[] | undefined;
  private readonly buffers: Uint8Array[] = [];

  constructor(lines: Uint8Array) {
    this.scan = threadKernel().scanColumns(lines);
    const { rows } = this.scan;
    this.count = rows.count;
    this.parsed = rows.sorts === Sort.Record ? undefined : (valuesOf(this.scan, rows, rows.count) as Row[]);
  }

  values(name: string): unknown[] {
    const { parsed, scan, count } = this;
    if (parsed) return parsed.map((row) => (Object.hasOwn(row, name) ? row[name] : null));
    return valuesOf(scan, scan.rows.members.get(name), count);
  }

  toArrow(plans: Plans): Uint8Array {
    const fields = plans.map(([name, { type, metadata }]) => field(name, type, true, metadata));
    const metadata = new Map([VERSION, [JSON_PATHS, JSON.stringify(jsonPathsOf(plans))]]);
    const data = plans.map(([name, plan]) =>
      this.parsed
        ? columnOfValues(plan, this.values(name))
        : this.build(plan, this.scan.rows.members.get(name), this.count),
    );
    const stream = tableToIPC(new Table({ fields, metadata }, data), { format: "stream" }) as Uint8Array;
    this.buffers.splice(0).forEach(free);
    return stream;
  }

  private build(plan: Plan, column: Column | undefined, length: number): ArrowColumn<unknown> {
    const form = formOf(plan, column?.sorts ?? 0);
    if (form === undefined) return columnOfValues(plan, valuesOf(this.scan, column, length));
    const { validity, body } = this.scan.buffers(column, length, form);
    this.buffers.push(body);
    const offsetBytes = form === Form.Text || form === Form.List ? 4 * (length + 1) : 0;
    const children = plan.children?.map(([name, child]) =>
      name === null
        ? this.build(child, column?.item, column?.items ?? 0).data[0]
        : this.build(child, column?.members.get(name), length).data[0],
    );
    const batch = new Batch({
      type: plan.type,
      length,
      nullCount: length - (column?.count ?? 0),
      validity,
      offsets: new Int32Array(body.buffer, body.byteOffset, offsetBytes / 4),
      values: body.subarray(offsetBytes),
      children,
    });
    return new ArrowColumn([batch], plan.type);
  }
}
