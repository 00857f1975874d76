import { AFFIX, Param, param, Status } from "../abi";
import { TextRules } from "../search/rules";
import { Char } from "../text/input";
import { Out } from "../text/output";

/** Text from JavaScript that every row of a batch repeats. */
@unmanaged
export class Affix {
  private static length: usize = 0;

  /** Reads the length once for a batch of rows. */
  static begin(): void {
    Affix.length = <usize>param(Param.AffixBytes);
  }

  @inline static write(): void {
    Out.bytes(AFFIX, Affix.length);
  }
}

export function writeSolvable(status: Status): void {
  Out.text(',"solvable":');
  if (status === Status.Budget) Out.text("null");
  else Out.boolean(status === Status.Solvable);
}

export function writeReason(status: Status): void {
  if (status === Status.Solvable) Out.text(',"reason":null');
  else if (status === Status.DeadEnd) Out.text(',"reason":"dead_end"');
  else if (status === Status.RuleBroken) Out.text(',"reason":"rule_broken"');
  else Out.text(',"reason":"budget"');
}

/** Writes a count, or `null` for a negative one. */
export function writeCount(count: i64): void {
  if (count < 0) Out.text("null");
  else Out.number(count);
}

export function writeKindAndProblem<R extends TextRules>(rules: R): void {
  Out.text(',"kind":"');
  Out.text(rules.name());
  Out.text('","problem":"');
  rules.writeProblem();
  Out.byte(Char.Quote);
}

/** Writes the state at `depth` in quotes, or `null` above the root. */
export function writeStateAt<R extends TextRules>(rules: R, depth: i32): void {
  if (depth < 0) {
    Out.text("null");
    return;
  }
  Out.byte(Char.Quote);
  rules.writeState(depth);
  Out.byte(Char.Quote);
}

/** Writes the last search's solution in quotes, or `null`. */
export function writeSolution<R extends TextRules>(rules: R, status: Status): void {
  if (status !== Status.Solvable) {
    Out.text("null");
    return;
  }
  Out.byte(Char.Quote);
  rules.writeWitness();
  Out.byte(Char.Quote);
}
