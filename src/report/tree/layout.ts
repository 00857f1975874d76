/** Chooses the part of a tree that fits a slide, and gives each box a column and a row. */
import type { Branch, Status } from "./shape.js";

const MAX_ROWS = 28;
const MAX_COLUMNS = 40;
const MAX_BOXES = 180;
/** In a deeper tree, a run of forced moves shares one box. */
const MAX_UNMERGED_DEPTH = 20;

export interface Box {
  /** A box without a label is a fold: a placeholder for subtrees that are not drawn. */
  label?: string;
  status: Status;
  /** The nodes that it stands for: all those of a fold, or a node and the forced moves after it. */
  nodes: number;
  /** Rows below its parent, or above when negative. */
  offset: number;
  children: Box[];
}

/** A box with the first and last row that its subtree takes in each column, counted from its own row. */
export interface Outline {
  box: Box;
  top: number[];
  bottom: number[];
}

const isLive = ({ status }: Branch): boolean => status !== "dead";

function depthOf({ children }: Branch): number {
  return children.reduce((depth, child) => Math.max(depth, depthOf(child) + 1), 0);
}

export function heightOf({ top, bottom }: Outline): number {
  return Math.max(...bottom) - Math.min(...top) + 1;
}

/** Stacks subtrees as closely as their outlines allow, and centres the parent on them. */
function stack(box: Box, parts: Outline[]): Outline {
  const top: number[] = [];
  const bottom: number[] = [];
  for (const part of parts) {
    const shared = bottom.slice(0, part.top.length);
    const offset = Math.max(0, ...shared.map((row, column) => row + 1 - part.top[column]));
    for (const [column, row] of part.top.entries()) top[column] ??= row + offset;
    for (const [column, row] of part.bottom.entries()) bottom[column] = row + offset;
    part.box.offset = offset;
    box.children.push(part.box);
  }
  const middle = (box.children.at(-1)?.offset ?? 0) / 2;
  for (const child of box.children) child.offset -= middle;
  const centred = (rows: number[]): number[] => [0, ...rows.map((row) => row - middle)];
  return { box, top: centred(top), bottom: centred(bottom) };
}

function fold(hidden: Branch[]): Outline {
  const has = (status: Status): boolean => hidden.some((branch) => branch.status === status);
  const status = has("solved") || has("solvable") ? "solvable" : has("unknown") ? "unknown" : "dead";
  const nodes = hidden.reduce((sum, { size }) => sum + size, 0);
  return stack({ status, nodes, offset: 0, children: [] }, []);
}

class Selection {
  /** The branches that get a box, with their columns, in the order they were chosen. */
  private readonly shown = new Map<Branch, number>();
  private readonly mergesRuns: boolean;

  constructor(private readonly root: Branch) {
    this.mergesRuns = depthOf(root) > MAX_UNMERGED_DEPTH;
    this.reveal(root, 0);
  }

  /** Each round offers every box one more child, so the picture fills evenly until it is full. */
  grow(): void {
    const maxRows = Math.max(MAX_ROWS, heightOf(this.outline()));
    const full = new Set<Branch>();
    for (let grew = true; grew; ) {
      grew = false;
      for (const [branch, column] of [...this.shown]) {
        const child = full.has(branch) ? undefined : this.nextChild(branch);
        if (!child || this.shown.size >= MAX_BOXES) continue;
        const added = this.reveal(child, column + 1);
        if (added.length > 0 && heightOf(this.outline()) <= maxRows) {
          grew = true;
        } else {
          for (const undone of added) this.shown.delete(undone);
          full.add(branch);
        }
      }
    }
  }

  outline(branch = this.root): Outline {
    const { children, size } = this.endOfRun(branch);
    const hidden = children.filter((child) => !this.shown.has(child));
    // To fold a single node would save nothing.
    const folds = hidden.length > 1 || hidden[0]?.size > 1;
    const parts = children
      .filter((child) => !folds || this.shown.has(child))
      .map((child) => this.outline(child));
    const box = {
      label: branch.label,
      status: branch.status,
      nodes: branch.size - size + 1,
      offset: 0,
      children: [],
    };
    return stack(box, folds ? [...parts, fold(hidden)] : parts);
  }

  /** The last node that shares the box of `branch`. */
  private endOfRun(branch: Branch): Branch {
    let end = branch;
    if (!this.mergesRuns || branch === this.root) return end;
    while (end.children.length === 1 && end.children[0].status === branch.status) end = end.children[0];
    return end;
  }

  /** Shows a branch and, unless it is dead, its way down to a solution or to where the walk stopped. */
  private reveal(branch: Branch, column: number): Branch[] {
    if (column >= MAX_COLUMNS) return [];
    this.shown.set(branch, column);
    const onward = this.endOfRun(branch).children.find(isLive);
    return onward ? [branch, ...this.reveal(onward, column + 1)] : [branch];
  }

  /** Live and dead children take turns, so that the picture shows both. */
  private nextChild(branch: Branch): Branch | undefined {
    const { children } = this.endOfRun(branch);
    const hidden = children.filter((child) => !this.shown.has(child));
    const drawn = children.filter((child) => this.shown.has(child));
    const wantsLive = drawn.filter(isLive).length * 2 <= drawn.length;
    return hidden.find((child) => isLive(child) === wantsLive) ?? hidden[0];
  }
}

export function layOut(root: Branch): Outline {
  const selection = new Selection(root);
  selection.grow();
  return selection.outline();
}
