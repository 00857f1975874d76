/** Replays the proofs of Sudokus and colourings. It checks each step, and each fact that its sentence cites. */
import { range } from "./random.js";
import type { PlainStep } from "./types.js";

/** A value for each place, 0 for none. */
type Values = number[];

interface Rules {
  /** The place and value of a move. */
  read(move: string): [number, number];
  /** The values that break no rule at an empty place. */
  legal(values: Values, place: number): number[];
  /** The legal values, less those that only mirror another. */
  options(values: Values, place: number): number[];
  /** Whether a sentence truly shows that the place can take no value but these. A clash has no place and none. */
  shows(values: Values, text: string, place: number | undefined, left: number[]): boolean;
}

const numbersIn = (text = "") => (text.match(/\d+/g) ?? []).map(Number);
const same = (a: number[], b: number[]) => a.toSorted().join() === b.toSorted().join();

function replay(rules: Rules, start: Values, proof: readonly PlainStep[]): boolean {
  let values = start;
  const guesses: { before: Values; place: number; all: number[]; tried: number }[] = [];
  let isRetry = false;
  for (const [index, { type, move, text }] of proof.entries()) {
    const need = (holds: boolean, what: string) => {
      if (!holds) throw new Error(`step ${index + 1} (${type} ${move}: ${text}) ${what}`);
    };
    const isLast = index === proof.length - 1;
    need(!isRetry || type === "guess", "is not the next option");
    need((move === null) === (type === "clash" || type === "solved"), "has or lacks a move");
    if (type === "solved") {
      need(isLast && !values.includes(0), "is not the end");
      return true;
    }
    if (type === "clash") {
      need(rules.shows(values, text, undefined, []), "is no clash");
      while (guesses.length > 0 && guesses.at(-1)?.tried === guesses.at(-1)?.all.length) guesses.pop();
      need(isLast === (guesses.length === 0), "leaves options open, or is not the end");
      if (isLast) return false;
      values = guesses[guesses.length - 1].before;
      isRetry = true;
      continue;
    }
    const [place, value] = rules.read(move as string);
    need(values[place] === 0 && rules.legal(values, place).includes(value), "is illegal");
    if (type === "guess") {
      const legal = rules.legal(values, place);
      if (!isRetry) {
        need(legal.length > 1 && rules.shows(values, text, place, legal), "gives no reason for its options");
        guesses.push({ before: values, place, all: rules.options(values, place), tried: 0 });
      }
      const guess = guesses[guesses.length - 1];
      need(place === guess.place && value === guess.all[guess.tried++], "is not the next option");
      const named = numbersIn(/can be ([\d, ]+ or \d+)/.exec(text)?.[1]);
      need(same(named, guess.all.length > 1 ? guess.all : []), "names other options");
    } else need(type === "forced" && rules.shows(values, text, place, [value]), "is not forced");
    values = values.with(place, value);
    isRetry = false;
  }
  throw new Error("the proof has no end");
}

export function replaySudoku(board: Values, proof: readonly PlainStep[]): boolean {
  const side = Math.sqrt(board.length);
  const high = side === 9 ? 3 : 2;
  const [cells, digits] = [range(board.length), range(side).map((digit) => digit + 1)];
  const row = (cell: number) => Math.floor(cell / side);
  const column = (cell: number) => cell % side;
  const box = (cell: number) =>
    side * Math.floor(row(cell) / high) + Math.floor(column(cell) / (side / high));
  const unitOf = (by: typeof row, cell: number) => cells.filter((other) => by(other) === by(cell));
  const sees = (a: number, b: number) => row(a) === row(b) || column(a) === column(b) || box(a) === box(b);
  const cellsIn = (text = "") =>
    [...text.matchAll(/r(\d)c(\d)/g)].map(([, r, c]) => (Number(r) - 1) * side + Number(c) - 1);
  const legal = (values: Values, cell: number) => {
    const seen = values.filter((_, other) => sees(cell, other));
    return digits.filter((digit) => !seen.includes(digit));
  };

  function namedUnit(text: string): number[] | undefined {
    const [, name, which] = /(?:in|from) (row|column|box) (\S+)/.exec(text) ?? [];
    const first = numbersIn(which)[0] - 1;
    if (name === "box") return unitOf(box, cellsIn(which)[0]);
    return name === undefined
      ? undefined
      : name === "row"
        ? unitOf(row, first * side)
        : unitOf(column, first);
  }

  function shows(values: Values, text: string, place: number | undefined, left: number[]): boolean {
    const unit = namedUnit(text);
    if (unit) {
      const digit = numbersIn(/for (\d)/.exec(text)?.[1])[0] ?? left[0];
      const cited = cellsIn(text.split("given")[1]);
      const open = unit.filter((cell) => values[cell] === 0 && !cited.some((other) => sees(cell, other)));
      const isTrue =
        cited.every((cell) => values[cell] === digit) && unit.every((cell) => values[cell] !== digit);
      return isTrue && (place === undefined ? open.length === 0 : same(open, [place]) && same(left, [digit]));
    }
    const cell = place ?? cellsIn(text)[0];
    const cited = Object.entries({ row, column, box }).flatMap(([name, by]) =>
      numbersIn(new RegExp(`its ${name}(?: has)?([\\d ]+)`).exec(text)?.[1]).map((digit) =>
        unitOf(by, cell).some((other) => values[other] === digit) ? digit : 0,
      ),
    );
    return values[cell] === 0 && same([...cited, ...left], digits);
  }

  const read = (move: string): [number, number] => [cellsIn(move)[0], numbersIn(move)[2]];
  return replay({ read, legal, options: legal, shows }, board, proof);
}

export function replayColoring(
  neighbors: number[][],
  palette: number[],
  colors: Values,
  proof: readonly PlainStep[],
): boolean {
  const legal = (values: Values, vertex: number) =>
    palette.filter((color) => neighbors[vertex].every((other) => values[other] !== color));
  const rules: Rules = {
    read: (move) => numbersIn(move) as [number, number],
    legal,
    options(values, vertex) {
      const unused = palette.find((color) => !values.includes(color));
      return legal(values, vertex).filter((color) => color === unused || values.includes(color));
    },
    shows(values, text, place, left) {
      const vertex = place ?? numbersIn(text)[0];
      const cited = [...text.matchAll(/v(\d+) has (\d+)/g)].map(([, other, color]) =>
        neighbors[vertex].includes(Number(other)) && values[Number(other)] === Number(color)
          ? Number(color)
          : 0,
      );
      return values[vertex] === 0 && same([...cited, ...left], palette);
    },
  };
  return replay(rules, colors, proof);
}
