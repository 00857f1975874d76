/** What holds for every kind, in every notation, against its reference. */
import { beforeAll, describe, expect, it } from "vitest";
import { type PuzzleRow, step, verify } from "../../dist/index.js";
import { KINDS } from "../reference/index.js";
import { type Notations, notationsOf } from "../reference/notations.js";
import { Random, range } from "../reference/random.js";
import { isSolution, play, solvable } from "../reference/search.js";
import type { Puzzle } from "../reference/types.js";
import { collect, QUIET, usePool } from "../support/pool.js";
import { sized } from "../support/size.js";

const pool = usePool();

const MARKS = [
  (answer: string) => `Let me think.\n\nSolution: ${answer}`,
  (answer: string) => `**Final Answer:** ${answer}\n\nI checked it against all 3 rules.`,
  (answer: string) => `<think>Solution: none</think>\n<answer>${answer}</answer>`,
  (answer: string) => `So we get \\[\\boxed{${answer}}\\]`,
];

interface Game {
  row: PuzzleRow;
  answer: string;
  puzzle: Puzzle;
}

describe.each(KINDS)("$kind", ({ kind, load, sizes }) => {
  const games: Game[] = [];
  let notations: Notations;

  beforeAll(async () => {
    notations = await notationsOf(kind);
    for (const size of sizes) {
      const options = {
        kind: kind as PuzzleRow["kind"],
        count: sized(2, 8),
        seed: "verify",
        ...size,
        ...QUIET,
      };
      for (const { problem, answer } of await collect(pool.generate(options)))
        games.push({ row: { kind: options.kind, problem }, answer, puzzle: load(problem) });
    }
  });

  /** The moves of a solution, with the state before each. */
  function solutionPath({ puzzle, answer }: Game) {
    const goal = puzzle.parse(answer);
    const path = [];
    for (let state = puzzle.start; !puzzle.solved(state); state = path[path.length - 1].next) {
      const onward = puzzle.moves(state).find((move) => puzzle.continues(move.state, goal));
      if (!onward) throw new Error(`no move leads to ${answer}`);
      path.push({ state, move: onward.move, next: onward.state });
    }
    return path;
  }

  it("rewards every generated answer, in every notation and under every mark", () => {
    for (const { row, answer } of games) {
      for (const write of [...notations.states, ...notations.solutions]) {
        const written = write(answer, row.problem);
        for (const completion of MARKS.map((mark) => mark(written)))
          expect(verify({ ...row, completion }, { strict: true }).reward, completion).toBe(1);
        const bare = verify({ ...row, completion: `This should do it.\n\n${written}\n` });
        expect(bare, written).toMatchObject({ reward: 1, well_formed: false });
      }
    }
  });

  it("gives 0 for any one change that spoils an answer, and for a hedge with it", () => {
    const random = new Random(kind);
    let spoiled = 0;
    for (const { row, answer, puzzle } of games) {
      for (const write of [...notations.states, ...notations.solutions].flatMap((each) => [
        each,
        each,
        each,
      ])) {
        const changed = notations.change(answer, row.problem, random);
        const isRight = isSolution(puzzle, puzzle.start, changed);
        const [right, other] = [answer, changed].map((state) => write(state, row.problem));
        const completion = random.pick(MARKS)(other);
        expect(verify({ ...row, completion }).correct, completion).toBe(isRight);
        if (isRight) continue;
        spoiled++;
        const hedge = `<answer>${random.shuffle([right, other]).join("\nor\n")}</answer>`;
        expect(verify({ ...row, completion: hedge }).reward, hedge).toBe(0);
      }
    }
    expect(spoiled).toBeGreaterThan(sized(25, 100));
  });

  it("accepts every legal move, in each notation, by step, trace and transition", () => {
    const random = new Random(kind);
    for (const game of games) {
      const { puzzle } = game;
      const { state } = random.pick(solutionPath(game).slice(-12));
      const row = { ...game.row, state: puzzle.print(state) };
      const tried = puzzle.moves(state).filter((_, index) => index % sized(3, 1) === 0);
      for (const { move, state: next } of tried) {
        const label = solvable(puzzle, next);
        for (const text of notations.moves.map((write) => write(move, row.problem))) {
          const result = step(row, text);
          expect(result, text).toMatchObject({ legal: true, solvable: label, solved: puzzle.solved(next) });
          expect(step(row, result.played ?? ""), text).toMatchObject({ legal: true, played: result.played });
          const { steps } = verify({ ...row, task: "trace", completion: `First:\n1. ${text}` });
          expect(steps, text).toMatchObject([{ legal: true, solvable: label }]);
        }
        for (const write of notations.states) {
          const rollout = {
            ...row,
            task: "transition",
            completion: `Next state: ${write(puzzle.print(next), row.problem)}`,
          };
          expect(verify(rollout), rollout.completion).toMatchObject({
            correct: true,
            keeps_solvable: label,
            ...(label ? { reward: 1, withheld: null } : { reward: 0, withheld: "dead_end" }),
          });
          expect(verify(rollout, { requireProgress: true }).reason).toBe(label ? "ok" : "dead_end");
          expect(verify({ ...rollout, dead_child: puzzle.print(next) }).reason).toBe("unsolvable_child");
        }
      }
    }
  });

  it("wants exactly the parent from a dead end, and labels both states itself", () => {
    const random = new Random(kind);
    let deadEnds = 0;
    for (const game of games) {
      const { puzzle } = game;
      const { state: parent, next: sibling } = random.pick(solutionPath(game).slice(0, 20));
      const dead = puzzle.moves(parent).find((move) => !solvable(puzzle, move.state))?.state;
      if (dead === undefined) continue;
      deadEnds++;
      const row = { ...game.row, state: puzzle.print(dead), parent: puzzle.print(parent), solvable: true };
      const reasonFor = (next: unknown) =>
        verify({ ...row, task: "transition", completion: `Next state: ${puzzle.print(next)}` }).reason;
      expect([parent, sibling, dead].map(reasonFor)).toEqual(["ok", "sibling", "backtracking_failure"]);
      const check = { ...row, task: "check", completion: "Answer: (B)" };
      expect(verify(check)).toMatchObject({ reward: 1, solvable: false });
      expect(verify({ ...check, state: row.parent })).toMatchObject({
        reason: "wrong_label",
        solvable: true,
      });
    }
    expect(deadEnds).toBeGreaterThan(sized(0, 3));
  });

  it("rewards a whole solution as a trace, and neither less nor more", () => {
    for (const game of games) {
      const moves = solutionPath(game).map(({ move }) => move);
      const judge = (lines: string[]) => verify({ ...game.row, task: "trace", completion: lines.join("\n") });
      expect(judge(moves)).toMatchObject({ reward: 1, first_illegal: null, first_dead_end: null });
      expect(judge(moves.slice(0, -1)).reason).toBe("incomplete");
      expect(judge([...moves, moves[0]])).toMatchObject({ reward: 0, first_illegal: moves.length + 1 });
    }
  });

  it("judges random play with slips and undo alike by step and by trace", () => {
    const random = new Random(kind);
    for (const { row: start, puzzle } of games.flatMap((game) => [game, game, game])) {
      const path = [puzzle.start];
      const expected = [];
      let row = start;
      while (expected.length < 12 && expected.at(-1)?.legal !== false) {
        const state = path[path.length - 1];
        const moves = puzzle.moves(state);
        let text = moves.length === 0 || random.chance(0.25) ? "undo" : random.pick(moves).move;
        if (text !== "undo" && random.chance(0.15)) text = notations.slip(text, row.problem, random);
        const move = moves.find((legal) => legal.move === text);
        const legal = text === "undo" ? path.length > 1 : move !== undefined;
        const result = step(row, text);
        // Terms of equal value make two moves read alike, so play goes on from the product's state.
        if (move) path.push(puzzle.parse(result.row.state));
        else if (legal) path.pop();
        const outcome = {
          legal,
          solvable: legal ? solvable(puzzle, move ? move.state : path[path.length - 1]) : null,
          ...(text === "undo" && { justified: legal && !solvable(puzzle, state) }),
        };
        expect(result, text).toMatchObject({
          ...outcome,
          row: { state: puzzle.print(path[path.length - 1]) },
        });
        expect(result.played, text).toBe(legal ? text : undefined);
        expected.push({ text, ...outcome });
        row = result.row;
      }
      const completion = expected.map(({ text }) => text).join("\nLet me see.\n");
      expect(verify({ ...start, task: "trace", completion })).toMatchObject({
        steps: expected,
        first_illegal: expected.findIndex(({ legal }) => !legal) + 1 || null,
        first_dead_end: expected.findIndex((each) => each.solvable === false) + 1 || null,
      });
    }
  });

  it("never turns a spent budget into 0, and needs none for a solution", () => {
    const random = new Random(kind);
    for (const { row, puzzle, answer } of games) {
      expect(verify({ ...row, completion: `Solution: ${answer}` }, { budget: 1 }).reward).toBe(1);
      for (const depth of range(3)) {
        const state = play(puzzle, puzzle.start, depth, random);
        const completion = solvable(puzzle, state) ? "Answer: (A)" : "Answer: (B)";
        const { reward } = verify(
          { ...row, state: puzzle.print(state), task: "check", completion },
          { budget: 1 },
        );
        expect([1, null]).toContain(reward);
      }
    }
  });

  it("pays a reply of any content only for a right answer in it", () => {
    const [{ row, answer, puzzle }] = games;
    const random = new Random(kind);
    const [{ move }] = puzzle.moves(puzzle.start);
    const pieces = [
      ...`([{}])|&*/-=.,:"'$\`\\\n\r 019\0\ud800×`,
      ...["<answer>", "</answer>", "<think>", "</think>", "\\boxed{", "\\frac{", "\\constructor", "Answer:"],
      ...["Solution:", "Next state:", "Move:", "undo\n", " or ", "(A)", "(left: ", "__proto__", move, answer],
    ];
    const children = puzzle.moves(puzzle.start).map(({ state }) => puzzle.print(state));
    for (const _ of range(500)) {
      const soup = range(random.int(1, 20)).map(() => random.pick(pieces));
      const completion = soup.join("");
      const [solve, check, transition, trace] = ["solve", "check", "transition", "trace"].map((task) =>
        verify({ ...row, task, completion }),
      );
      // Only the piece that is right can earn anything, and no piece is a whole trace.
      const paid = [solve, check, transition, trace].filter(({ reward }) => reward !== 0);
      const may = [
        soup.includes(answer) && `solve ${answer}`,
        soup.includes("(A)") && "check A",
        soup.includes(move) && `transition ${children[0]}`,
      ];
      expect(may, completion).toEqual(expect.arrayContaining(paid.map((one) => `${one.task} ${one.answer}`)));
      // Whatever the reasoning held, the answer after it counts.
      const reasoned = verify({ ...row, completion: `${completion}</think>Solution: ${answer}` });
      expect(reasoned.reward, completion).toBe(1);
      const played = step(row, completion);
      const allowed = played.legal && soup.includes(move) ? children : [puzzle.print(puzzle.start)];
      expect(allowed, completion).toContain(played.row.state);
    }
  });
});
