import { Status } from "../abi";
import { Rules } from "../search/rules";
import { Out } from "../text/output";
import { writeCount, writeSolvable, writeStateAt } from "./fields";

/** The start of every node's row, up to and with its problem. It is the first thing in the output. */
@unmanaged
export class NodeHead {
  static length: usize = 0;
}

export function writeNode<R extends Rules>(
  rules: R,
  depth: i32,
  number: i64,
  parent: i64,
  status: Status,
  solved: bool,
): void {
  Out.reserve(NodeHead.length);
  Out.bytes(Out.start, NodeHead.length);
  Out.text(',"state":');
  writeStateAt<R>(rules, depth);
  Out.text(',"node":');
  Out.number(number);
  Out.text(',"parent_node":');
  writeCount(parent);
  Out.text(',"depth":');
  Out.number(depth);
  writeSolvable(status);
  Out.text(',"solved":');
  Out.boolean(solved);
  Out.text("}\n");
}
