/** The shapes of the columns that the kernel has found. It knows the usual values, and the rest are parsed here. */
import { Sort } from "../../kernel/abi.js";
import type { Column, Columns } from "../../kernel/columns.js";
import { threadKernel } from "../../kernel/kernel.js";
import { parseExact } from "../exact-json.js";
import { addFields, addShapes, type Row, type Shape, type Shapes, widen } from "./shapes.js";

export function valuesOf(scan: Columns, column: Column | undefined, length: number): unknown[] {
  return parseExact(scan.json(column, length)) as unknown[];
}

function shapeOf(scan: Columns, column: Column, length: number, depth: number): Shape {
  const { sorts, item, items } = column;
  if (sorts < Sort.List) return sorts || undefined;
  if (sorts === Sort.List) return { item: item && shapeOf(scan, item, items, depth + 1) };
  if (sorts === Sort.Record) return { fields: membersOf(scan, column, length, depth + 1) };
  return valuesOf(scan, column, length).reduce((shape: Shape, one) => widen(shape, one, depth), undefined);
}

function membersOf(scan: Columns, { members }: Column, length: number, depth: number): Shapes {
  return new Map([...members].map(([name, member]) => [name, shapeOf(scan, member, length, depth)]));
}

/** Each piece is whole lines. */
export function shapesIn(pieces: readonly Uint8Array[]): Shapes {
  const shapes: Shapes = new Map();
  for (const piece of pieces) {
    const scan = threadKernel().scanColumns(piece);
    const { rows } = scan;
    if (rows.sorts === Sort.Record) addShapes(shapes, membersOf(scan, rows, rows.count, 0));
    else for (const row of valuesOf(scan, rows, rows.count)) addFields(shapes, row as Row);
  }
  return shapes;
}
