// A labelled state, taken as its values and target, is in one split only. This is fixed for good.
//
// From four terms up, a state is in the split that its values would have as a hand: 80, 10 and 10 of every hundred.
// Smaller states are so few that a tenth of them makes no test set. Those of three terms are parted 50, 15 and 35, and
// the extra ones come out of train, so none in train equals a hand that is held out. Those of two terms are parted 50,
// 20 and 30 by their larger value alone, which keeps a state together with the dead ends that look most like it.
import { Param, param, SplitId } from "../../abi";
import { combine } from "../../random";
import { Hand } from "./hand";
import { Nodes } from "./nodes";

/** For the target 24, this gives every split a fair part of the few values that most solutions pass through. */
const SALT: u64 = 7;

/** A hand's fingerprint modulo 100, in 32-bit halves, which V8 divides much faster. */
function findPlace(sum: u64): u32 {
  const fingerprint = combine(sum, Hand.target) >> 11;
  return (<u32>(fingerprint >> 32) * 96 + (<u32>fingerprint % 100)) % 100;
}

function findSplit(depth: i32): SplitId {
  const terms = Hand.terms - depth;
  if (terms === 2) {
    const larger = Nodes.facts(depth, i32(Nodes.facts(depth, 1).value > Nodes.facts(depth, 0).value));
    const place = findPlace(larger.valueHash + SALT);
    if (place < 50) return SplitId.Train;
    return place < 70 ? SplitId.Validation : SplitId.Test;
  }
  let sum: u64 = 0;
  for (let position = 0; position < terms; position++) sum += Nodes.facts(depth, position).valueHash;
  const place = findPlace(sum);
  if (place >= 80) return place < 90 ? SplitId.Validation : SplitId.Test;
  if (terms >= 4 || place < 50) return SplitId.Train;
  return place < 55 ? SplitId.Validation : SplitId.Test;
}

export function isInSplit(depth: i32): bool {
  const wanted = <i32>param(Param.Split);
  return wanted === SplitId.All || wanted === findSplit(depth);
}
