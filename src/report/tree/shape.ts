/** A search tree rebuilt from its node rows, with a short label for each move. */
import { FinestepError } from "../../errors.js";
import type { TreeNode } from "../../types.js";

export type Status = "solved" | "solvable" | "dead" | "unknown";

export interface Branch {
  label: string;
  status: Status;
  /** The nodes in this subtree, itself among them. */
  size: number;
  children: Branch[];
}

export interface Tree {
  /** The row of the root. */
  row: TreeNode;
  root: Branch;
  nodes: Record<Status, number>;
  complete: boolean;
}

/** The terms that are new in a list of terms. */
function newTerms(before: string, after: string): string {
  const added = after.split(",").map((term) => term.replaceAll(" ", ""));
  for (const term of before.split(",")) {
    const index = added.lastIndexOf(term.replaceAll(" ", ""));
    if (index >= 0) added.splice(index, 1);
  }
  return added.map((term) => term.replace(/^\((.*)\)$/, "$1")).join(", ");
}

/** What changed between two states, by their form alone: a list of terms, a vector, or a square of cells. */
function changeLabel(before: string, after: string): string {
  if (before.includes(",")) return newTerms(before, after);
  const side = Math.sqrt(after.length);
  const isSquare = side > 1 && Number.isInteger(side) && !after.includes(" ");
  const [old, now] = isSquare ? [before, after] : [before.split(" "), after.split(" ")];
  const changes: string[] = [];
  for (let i = 0; i < now.length; i++) {
    if (now[i] === old[i]) continue;
    changes.push(`${isSquare ? `r${Math.floor(i / side) + 1}c${(i % side) + 1}` : `v${i}`}=${now[i]}`);
  }
  return changes.join(" ");
}

function statusOf({ solved, solvable }: TreeNode): Status {
  if (solved) return "solved";
  if (solvable === null) return "unknown";
  return solvable ? "solvable" : "dead";
}

/** Takes nodes children first. A state is kept only until its parent arrives and the move has a label. */
export class TreeBuilder {
  private readonly waiting = new Map<number | null, { row: TreeNode; branch: Branch }[]>();
  private readonly nodes: Tree["nodes"] = { solved: 0, solvable: 0, dead: 0, unknown: 0 };

  add(row: TreeNode): void {
    const branch: Branch = { label: "start", status: statusOf(row), size: 1, children: [] };
    for (const child of this.waiting.get(row.node) ?? []) {
      child.branch.label = changeLabel(row.state, child.row.state);
      branch.children.push(child.branch);
      branch.size += child.branch.size;
    }
    this.waiting.delete(row.node);
    this.nodes[branch.status]++;
    const siblings = this.waiting.get(row.parent_node);
    if (siblings) siblings.push({ row, branch });
    else this.waiting.set(row.parent_node, [{ row, branch }]);
  }

  /** A walk that used all its `budget` may have left nodes out, even when every node seen has its label. */
  finish(budget: number): Tree {
    const top = this.waiting.get(null)?.[0];
    if (!top) throw new FinestepError("internal", "the walk of the tree ended without its root");
    const complete = this.nodes.unknown === 0 && top.branch.size < budget;
    return { row: top.row, root: top.branch, nodes: this.nodes, complete };
  }
}
