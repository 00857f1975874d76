import { Param, param, Status } from "../abi";
import { Rules } from "../search/rules";
import { Out } from "../text/output";
import { writeCount, writeSolvable, writeStateAt } from "./fields";

/** Every node's row starts with the same text, up to the end of its problem. The output begins with that text. */
let headLength: usize = 0;

export function beginNodes(): void {
  headLength = <usize>param(Param.NodeHeadBytes);
}

export function writeNode<R extends Rules>(
  rules: R,
  depth: i32,
  number: i64,
  parent: i64,
  status: Status,
  solved: bool,
): void {
  Out.reserve(headLength);
  Out.bytes(Out.start, headLength);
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
