/**
 * Proves a hand's label as a person would. Two values are simply joined in every way. Of three, one goes into the last
 * move, so the proof works backwards: it lists what each value needs to make the target, and looks for that among what
 * the other two give. With more values it tries the first moves in a fixed order. A list is written out once, and later
 * steps refer to it, which is what lets a whole hand of four fit in a reply.
 *
 * It adds two types of step: a `note` has no move, and a `join` is a move that the note before it has worked out.
 */

import type { ProofStep } from "../../types.js";
import type { PlayedMove, Proof } from "../kind.js";
import { compare, equal, type Fraction, formatFraction, fraction } from "./fraction.js";
import { listValues, type Outcome, outcomes, partners } from "./outcomes.js";
import { type Game24, type Terms, valueText } from "./puzzle.js";

/** A way to join the terms at two positions. */
interface Option extends Outcome {
  pair: readonly [number, number];
}

function valuesIn(options: readonly Outcome[]): Fraction[] {
  return options.map(({ value }) => value);
}

/** The positions of a state's terms, by ascending value. */
function ascending(state: Terms): number[] {
  return [...state.keys()].sort((a, b) => compare(state[a].value as Fraction, state[b].value as Fraction));
}

function pairName(state: Terms, [first, second]: Option["pair"]): string {
  return `${valueText(state[first])} and ${valueText(state[second])}`;
}

/** Adds an item to a set, and says whether it was new. */
function addNew(known: Set<string>, item: string): boolean {
  return !known.has(item) && Boolean(known.add(item));
}

class Prover {
  readonly steps: Proof = [];
  private readonly target: Fraction;
  private readonly goal: string;
  /** Whether negative values are needed. Without any to start from, turning subtractions round avoids them all. */
  private readonly signed: boolean;
  /** The values and pairs whose lists the proof has given, and the states that it has reached. */
  private readonly listed = new Set<string>();
  private readonly reached = new Set<string>();

  constructor(
    private readonly puzzle: Game24,
    private readonly root: Terms,
    public room: number,
  ) {
    this.target = fraction(puzzle.hand.target);
    this.goal = formatFraction(this.target);
    const values = [this.target, ...root.map(({ value }) => value as Fraction)];
    this.signed = root.length < 3 || values.some(({ numerator }) => numerator < 0n);
    if (root.length < 3) return;
    const signs = this.signed
      ? ""
      : " Negative values never help here, so I subtract the smaller from the larger.";
    this.add(
      "note",
      `When three values are left, one goes into the last move. So I ask what each needs to make ${this.goal}, and whether the other two give that.${signs}`,
    );
  }

  /** Says whether the state is solvable. That means nothing once the room has run out. */
  prove(state: Terms): boolean {
    if (state.length === 1) return this.proveOne(state);
    if (state.length === 2) return this.proveTwo(state);
    if (!addNew(this.reached, this.puzzle.leftText(state))) return this.clash("These values failed above.");
    return state.length === 3 ? this.proveThree(state) : this.tryMoves(state);
  }

  private add(type: ProofStep["type"], text: string, move: string | null = null): void {
    this.steps.push({ type, move, text });
    this.room -= text.length;
  }

  private clash(text: string): false {
    this.add("clash", text);
    return false;
  }

  private optionsAt(state: Terms, pair: Option["pair"]): Option[] {
    const [a, b] = pair.map((position) => state[position].value as Fraction);
    return outcomes(a, b, this.signed).map((outcome) => ({ ...outcome, pair }));
  }

  private play(state: Terms, { pair: [first, second], operator, reversed }: Option): PlayedMove<Terms> {
    const [left, right] = reversed ? [second, first] : [first, second];
    return this.puzzle.play(state, left, operator, right) as PlayedMove<Terms>;
  }

  private proveOne(state: Terms): boolean {
    if (!this.puzzle.isSolved(state))
      return this.clash(`Only ${valueText(state[0])} is left, which is not ${this.goal}.`);
    this.add("solved", `Every number is used, and the result is ${this.goal}.`);
    return true;
  }

  private proveTwo(state: Terms): boolean {
    const pair = ascending(state) as [number, number];
    const options = this.optionsAt(state, pair);
    const results = `${pairName(state, pair)} give ${listValues(valuesIn(options))}`;
    if (!options.some(({ value }) => equal(value, this.target)))
      return this.clash(`In one move, ${results}, and never ${this.goal}.`);
    this.add("note", `In one move, ${results}, and ${this.goal} is among them.`);
    return this.finish(state);
  }

  /** Joins two terms that are known to make the target. */
  private finish(state: Terms): boolean {
    const option = this.optionsAt(state, [0, 1]).find(({ value }) => equal(value, this.target));
    const last = this.play(state, option as Option);
    this.add("join", "This makes the target.", last.move);
    return this.proveOne(last.state);
  }

  private proveThree(state: Terms): boolean {
    const order = ascending(state);
    const sentences: string[] = [];
    for (const [place, kept] of order.entries()) {
      if (place > 0 && equal(state[kept].value, state[order[place - 1]].value)) continue;
      const name = valueText(state[kept]);
      const pair = order.toSpliced(place, 1) as [number, number];
      const others = pairName(state, pair);
      const options = this.optionsAt(state, pair);
      const wanted = partners(state[kept].value as Fraction, this.target, this.signed);
      const needs = `${name} needs ${wanted ? listValues(wanted, "or") : "any value"}`;
      const gives = `${others} give ${listValues(valuesIn(options))}`;
      const hit = options.find(({ value }) => wanted?.some((other) => equal(value, other)) ?? true);
      if (hit) {
        const made = formatFraction(hit.value);
        this.add("note", [...sentences, `${needs}, and ${gives}. So ${made} fits.`].join(" "));
        const played = this.play(state, hit);
        this.add("join", `This makes the ${made} that ${name} needs.`, played.move);
        return this.finish(played.state);
      }
      const [newNeeds, newGives] = [addNew(this.listed, name), addNew(this.listed, others)];
      if (newNeeds) sentences.push(newGives ? `${needs}, but ${gives}.` : `${needs}, which ${others} miss.`);
      else sentences.push(newGives ? `${gives}, no use to ${name}.` : `${others} are no use to ${name}.`);
    }
    return this.clash(`${sentences.join(" ")} Dead end.`);
  }

  /** Factors of the target are the likeliest to help, and fractions the least. */
  private rank({ value: { numerator, denominator } }: Option): number {
    if (denominator !== 1n) return 2;
    return numerator > 1n && this.target.numerator % numerator === 0n ? 0 : 1;
  }

  private tryMoves(state: Terms): boolean {
    const order = ascending(state);
    const pairs = new Map<string, Option[]>();
    for (const [place, first] of order.entries()) {
      for (const second of order.slice(place + 1)) {
        const name = pairName(state, [first, second]);
        if (!pairs.has(name)) pairs.set(name, this.optionsAt(state, [first, second]));
        this.listed.add(name);
      }
    }
    const options = [...pairs.values()]
      .flat()
      .sort((a, b) => this.rank(a) - this.rank(b) || compare(a.value, b.value));
    const lists = [...pairs].map(([name, results]) => `${name} give ${listValues(valuesIn(results))}`);
    this.add(
      "note",
      `The options for the next move: ${lists.join("; ")}. I try factors of ${this.goal}, then other whole numbers, then fractions, each from the smallest.`,
    );
    for (const [index, option] of options.entries()) {
      if (this.room < 0) return false;
      const played = this.play(state, option);
      if (index > 0) this.steps[this.steps.length - 1].backTo = this.root.length - state.length;
      this.add("guess", `Try option ${index + 1} of ${options.length}.`, played.move);
      if (this.prove(played.state)) return true;
    }
    return false;
  }
}

export function prove(puzzle: Game24, state: Terms, maxChars: number): Proof | undefined {
  const prover = new Prover(puzzle, state, maxChars);
  prover.prove(state);
  return prover.room < 0 ? undefined : prover.steps;
}
