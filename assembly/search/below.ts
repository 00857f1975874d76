/** The counts of a subtree without its root. They are small, since a walk cannot pause inside one. */
@unmanaged
export class Below {
  static nodes: i32 = 0;
  static solvable: i32 = 0;
  static solutions: i32 = 0;

  @inline static set(nodes: i32, solvable: i32, solutions: i32): void {
    Below.nodes = nodes;
    Below.solvable = solvable;
    Below.solutions = solutions;
  }
}
