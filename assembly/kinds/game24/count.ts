// Counts the last two levels of the tree, which hold 99 nodes in 100, without entering them.
import { Below } from "../../search/below";
import { Hand, OPERATIONS, Term, Terms } from "./hand";

const result = changetype<Term>(memory.data(16, 16));

/**
 * A bit for each operation on `a` and `b` whose result may make the target with `c`. It is
 * `Terms.finishes` with an operation in each lane, modulo 2^16: so it can flag too many, but misses none.
 */
export function mayFinish(a: Term, b: Term, c: Term): i32 {
  const ab = <i16>(a.top * b.bottom);
  const ba = <i16>(b.top * a.bottom);
  const tops = i16x8(ab + ba, <i16>(a.top * b.top), ab - ba, ba - ab, ab, ba, 0, 0);
  const common = i16x8.splat(<i16>(a.bottom * b.bottom));
  const bottoms = i16x8.replace_lane(i16x8.replace_lane(common, 4, ba), 5, ab);

  const target = i16x8.splat(<i16>Hand.target);
  const top = i16x8.splat(<i16>c.top);
  const bottom = i16x8.splat(<i16>c.bottom);
  const left = i16x8.mul(tops, bottom);
  const right = i16x8.mul(bottoms, top);
  const goal = i16x8.mul(bottoms, i16x8.mul(bottom, target));
  let hits = v128.or(i16x8.eq(i16x8.add(left, right), goal), i16x8.eq(i16x8.mul(tops, top), goal));
  hits = v128.or(hits, i16x8.eq(i16x8.sub(left, right), goal));
  hits = v128.or(hits, i16x8.eq(i16x8.sub(right, left), goal));
  hits = v128.or(hits, i16x8.eq(left, i16x8.mul(right, target)));
  hits = v128.or(hits, i16x8.eq(right, i16x8.mul(left, target)));
  return i16x8.bitmask(hits) & ((1 << OPERATIONS) - 1);
}

function addSolutions(a: Term, b: Term, c: Term, operations: i32): void {
  for (; operations !== 0; operations &= operations - 1) {
    if (Terms.dividesByZero(a, b, ctz(operations))) continue;
    Terms.apply(a, b, ctz(operations), result);
    const solutions = popcnt(Terms.finishes(result, c));
    Below.solutions += solutions;
    Below.solvable += solutions + i32(solutions > 0);
  }
}

/** Adds the children that join `a` and `b`, and their children. */
function addPair(a: Term, b: Term, c: Term): void {
  const zeros = i32(a.top === 0) + i32(b.top === 0);
  const left = a.top * b.bottom;
  const right = b.top * a.bottom;
  // A child whose new term is zero lacks one division: the sum, both differences, the product, a quotient.
  const zeroChildren = i32(left === -right) + 2 * i32(left === right) + i32(zeros > 0) + (zeros & 1);
  Below.nodes += (OPERATIONS - zeros) * (1 + OPERATIONS - i32(c.top === 0)) - zeroChildren;
  const flagged = inline.always(mayFinish(a, b, c));
  if (flagged !== 0) addSolutions(a, b, c, flagged);
}

export function countThreeTerms(depth: i32): void {
  const first = Terms.at(depth, 0);
  const second = Terms.at(depth, 1);
  const third = Terms.at(depth, 2);
  Below.set(0, 0, 0);
  addPair(first, second, third);
  addPair(first, third, second);
  addPair(second, third, first);
}
