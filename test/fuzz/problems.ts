/** The text of problems and states, and the replies to them, against each kind's plain reference. */
import assert from "node:assert/strict";
import { check, FinestepError, type KindName, prompt, solve, step, verify } from "../../dist/index.js";
import { kindNamed, requireSearch } from "../../dist/kinds/registry.js";
import { solveChain } from "../reference/chain/solver.js";
import { EMPTY } from "../reference/grid-rules.js";
import { KINDS } from "../reference/index.js";
import { type Notations, notationsOf } from "../reference/notations.js";
import { type Random, range } from "../reference/random.js";
import { isSolution, solvable, verdict } from "../reference/search.js";
import type { Puzzle } from "../reference/types.js";
import { replyOf } from "../support/chains.js";
import { madeRows } from "./corpus.js";
import { mutate } from "./mutate.js";
import { type AnyRow, attempt, BUDGET, plainly, type Target } from "./trial.js";

type Reference = (typeof KINDS)[number];

const MARKS = [
  "CUE: @",
  "**CUE:** @\n\nDone.",
  "<think>CUE: 1</think><answer>@</answer>",
  "\\boxed{@}",
  "So:\n@",
];

function marked(cue: string, answer: string, random: Random): string {
  const write = (text: string) =>
    random
      .pick(MARKS)
      .replaceAll("CUE", cue)
      .replace("@", () => text);
  return random.chance(0.7) ? write(mutate(answer, random)) : mutate(write(answer), random);
}

/**
 * Whether a player's state stands for one of the reference's. Terms may be in any order, and in a grid a move
 * may leave out values or add the last of a category.
 */
function standsFor(kind: string, puzzle: Puzzle, given: AnyRow, plain: AnyRow): boolean {
  const values = (terms: AnyRow[]) => String(terms.map(({ top, bottom }) => `${top}/${bottom}`).sort());
  if (kind === "game24") return values(given) === values(plain);
  if (kind !== "grid") return puzzle.print(given) === puzzle.print(plain);
  const completed = (column: number[]) => {
    const missing = range(column.length).filter((value) => !column.includes(value));
    return missing.length === 1 ? column.with(column.indexOf(EMPTY), missing[0]) : column;
  };
  const full = { ...plain, columns: plain.columns.map(completed) };
  return given.applied.length === plain.applied.length && puzzle.continues(given, full);
}

function text({ kind: name, load, sample }: Reference): Target {
  const kind = name as KindName;
  return ({ random, note }) => {
    const drawn: Record<string, string | undefined> = { ...sample(random) };
    const field = random.pick(["problem", "state"]);
    drawn[field] = mutate(drawn[field] as string, random);
    if (field === "problem" && random.chance(0.6)) drawn.state = undefined;
    const row = note({ kind, problem: drawn.problem as string, state: drawn.state });
    // `check` offers the text to the kernel first, so this holds the kernel's reader to the tolerant one.
    const label = attempt(() => check(row, BUDGET));
    const read = attempt(() => {
      const puzzle = requireSearch(kindNamed(kind)).parse(row.problem, {});
      const state = row.state === undefined ? puzzle.start : puzzle.parseState(row.state, "state");
      return { problem: puzzle.text, state: puzzle.format(state), isTooLarge: puzzle.unsearchable };
    });
    assert.equal(label instanceof FinestepError, read instanceof FinestepError || !!read.isTooLarge);
    if (label instanceof FinestepError || read instanceof FinestepError) return false;
    const again = requireSearch(kindNamed(kind)).parse(note(read).problem, {});
    assert.deepEqual(
      [again.text, again.format(again.parseState(read.state, "state"))],
      [read.problem, read.state],
    );
    const expected = plainly(load(read.problem), (puzzle) => verdict(puzzle, puzzle.parse(read.state)));
    if (expected && label.solvable !== null) assert.deepEqual(label, expected);
    return true;
  };
}

function answers({ kind, load, sizes }: Reference, notations: Notations): Target {
  return async ({ random, note }) => {
    const { problem, answer } = random.pick(await madeRows("generate", { kind, ...random.pick(sizes) }));
    const puzzle = load(problem);
    const given = random.chance(0.5) ? answer : notations.change(answer, problem, random);
    const written = random.pick([...notations.states, ...notations.solutions])(given, problem);
    const judged = verify(note({ kind, problem, completion: marked("Solution", written, random) }));
    if (judged.reward !== 1) return false;
    assert.ok(isSolution(puzzle, puzzle.start, note(judged).answer as string));
    const again = verify({ kind, problem, completion: `Solution: ${judged.answer}` });
    assert.deepEqual([again.reward, again.answer], [1, judged.answer]);
    return true;
  };
}

function choicesAndNextStates({ kind, load, sizes }: Reference, notations: Notations): Target {
  return async ({ random, note }) => {
    const row = random.pick(await madeRows("label", { kind, task: "transition", ...random.pick(sizes) }));
    const puzzle = load(row.problem);
    const state = puzzle.parse(row.state);
    const isSolvable = solvable(puzzle, state);
    if (random.chance(0.2)) {
      const choice = random.pick(["(A)", "(B)", "A", "B) unsolvable", "solvable", "not solvable"]);
      const judged = verify(note({ ...row, task: "check", completion: marked("Answer", choice, random) }));
      if (judged.reward === 1) assert.equal(judged.answer, isSolvable ? "A" : "B");
      return judged.reward === 1;
    }
    const onward = puzzle.moves(state).map((move) => move.state);
    const next = random.pick([
      ...onward.slice(0, 3).map(puzzle.print),
      row.state,
      row.parent ?? row.state,
      row.dead_child,
    ]);
    const given = random.chance(0.7) ? next : notations.change(next, row.problem, random);
    const written = random.pick(notations.states)(given, row.problem);
    const judged = verify(note({ ...row, completion: marked("Next state", written, random) }));
    if (judged.reward !== 1) return false;
    const answer = puzzle.parse(note(judged).answer as string);
    const isAnswer = (other: unknown) => standsFor(kind, puzzle, answer, other);
    assert.ok(!puzzle.breaksRule(answer));
    const parent = isSolvable ? undefined : puzzle.parse(row.parent);
    if (parent) assert.ok(isAnswer(parent) && (kind === "game24" || puzzle.continues(parent, answer)));
    else {
      assert.ok(puzzle.continues(state, answer) && onward.some(isAnswer));
      assert.ok(![row.state, row.dead_child].includes(judged.answer));
    }
    return true;
  };
}

/** Plays towards a solution, and damages one line on the way. */
function movesAndTraces({ kind, load, sizes }: Reference, notations: Notations): Target {
  return async ({ random, note }) => {
    const { problem, answer } = random.pick(await madeRows("generate", { kind, ...sizes.at(-1) }));
    const puzzle = load(problem);
    const path = [];
    for (let state = puzzle.start; !puzzle.solved(state); state = path[path.length - 1].next) {
      const goal = puzzle.parse(answer);
      const onward = random.pick(puzzle.moves(state).filter((move) => puzzle.continues(move.state, goal)));
      path.push({ state, line: random.pick(notations.moves)(onward.move, problem), next: onward.state });
    }
    const at = random.int(0, path.length - 1);
    const { state, line } = path[at];
    let isTaken = false;
    for (const damaged of range(8).map(() => mutate(line, random))) {
      const row = { kind: kind as KindName, problem, state: puzzle.print(state) };
      const played = step(row, note({ ...row, damaged }).damaged);
      if (played.legal) {
        const next = puzzle.parse(played.row.state as string);
        const isNext = (other: unknown) => standsFor(kind, puzzle, next, other);
        assert.ok(puzzle.moves(state).some((move) => isNext(move.state)));
        assert.equal(played.solvable, solvable(puzzle, next));
      } else assert.equal(played.row.state, row.state);
      const completion = path.map((each, index) => (index === at ? damaged : each.line)).join("\n");
      const { reward, steps = [] } = verify(note({ kind, problem, task: "trace", completion }));
      if (reward !== 1) continue;
      isTaken = true;
      const start = { ...row, state: undefined as string | undefined };
      const end = steps.reduce((now, { text }) => step(now, text).row as typeof start, start);
      assert.ok(isSolution(puzzle, puzzle.start, note(end).state as string));
    }
    return isTaken;
  };
}

const anyChain = async (random: Random) =>
  random.pick(await madeRows("generate", { kind: "chain", difficulty: random.int(1, 5) }));

const chainText: Target = async ({ random, note }) => {
  const row = note({ kind: "chain" as const, problem: mutate((await anyChain(random)).problem, random) });
  const result = attempt(() => solve(row));
  if (result instanceof FinestepError) return false;
  const { text } = kindNamed("chain").series.parse(row.problem);
  assert.equal(kindNamed("chain").series.parse(text).text, text);
  assert.equal(result.solution, solveChain(note(prompt(row))).at(-1)?.answer);
  return true;
};

const chainReplies: Target = async ({ random, note }) => {
  const { problem } = await anyChain(random);
  const gold = solveChain(prompt({ kind: "chain", problem })).map(({ answer }) => answer);
  const spoiled = random.chance(0.5) ? gold.length - 1 : random.int(0, gold.length - 1);
  const given = gold.with(spoiled, mutate(gold[spoiled], random));
  const completion = random.chance(0.5) ? replyOf(given) : mutate(replyOf(given), random);
  const judged = note(verify(note({ kind: "chain", problem, completion })));
  assert.equal(judged.chain_steps?.length, gold.length);
  if (judged.reward === 1) assert.equal(judged.answer, gold.at(-1));
  // Marks and spaces may stand inside a result, but none of its letters or digits may be missing.
  const letters = completion
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\\(boxed|frac)|[^a-z\d]/g, "");
  for (const [index, { correct }] of (judged.chain_steps ?? []).entries())
    if (correct) assert.ok(letters.includes(gold[index].toLowerCase()), `step ${index + 1}`);
  return judged.reward === 1;
};

export const PROBLEM_TARGETS: Record<string, Target> = {
  "chain text": chainText,
  "chain replies": chainReplies,
};
for (const reference of KINDS) {
  const notations = await notationsOf(reference.kind);
  PROBLEM_TARGETS[`${reference.kind} text`] = text(reference);
  PROBLEM_TARGETS[`${reference.kind} answers`] = answers(reference, notations);
  PROBLEM_TARGETS[`${reference.kind} next states`] = choicesAndNextStates(reference, notations);
  PROBLEM_TARGETS[`${reference.kind} moves`] = movesAndTraces(reference, notations);
}
