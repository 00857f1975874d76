import { describe, expect, it } from "vitest";
import { type Link, link } from "../../../../src/kinds/grid/claims/facts.js";
import { claims } from "../../../../src/kinds/grid/claims/index.js";
import { parseProblem } from "../../../../src/kinds/grid/problem.js";
import { Grid } from "../../../../src/kinds/grid/puzzle.js";
import { nameOf } from "../../../../src/kinds/grid/table.js";

const LISTS = "|| age: 1, 2, 3 | name: Ada, Dev, May | pet: cat, dog, shih tzu ||";
const puzzle = new Grid(
  parseProblem(`${LISTS} 1. Ada is older than Dev. {B1-B2>0} | 2. Dev has the cat. {B2=C1}`),
);

function show({ first, second, together }: Link): string {
  return `${nameOf(puzzle.problem, first)}${together ? "=" : "≠"}${nameOf(puzzle.problem, second)}`;
}

/** A claim is its facts. It starts with ? if it is assumed, with # if it is a state, and with ## if a whole one. */
function read(text: string, start = puzzle.start): string {
  return [...claims.read(text, puzzle, start)]
    .map(({ facts, assumed, type, isWhole }) => {
      const marks = (assumed ? "?" : "") + (type === "state" ? "#" : "") + (isWhole ? "#" : "");
      return marks + facts.map(show).join(" ");
    })
    .join("; ");
}

function fact(text: string): Link {
  const names = puzzle.problem.categories.map(({ values }) => values);
  const [one, other] = text.split(/[=≠]/).map((name) => {
    const category = names.findIndex((values) => values.includes(name));
    return 8 * category + names[category].indexOf(name);
  });
  return link(one, other, text.includes("="));
}

const WHOLE = "##1=Dev 1=cat 2=Ada 2=dog 3=May 3=shih tzu";

describe("claims about a grid", () => {
  it("ends what follows from a condition where the next step turns to a clue", () => {
    const first = "4. If Ada is 2, then Dev is 1. This means Ada has the dog.\n";
    const until = (next: string) => [...claims.read(first + next, puzzle, puzzle.start)][2].until;
    expect(until("5. By clue 2, Dev has the cat.")).toBe(first.length);
    expect(until("5. Then Dev has the cat.")).toBeUndefined();
  });

  it.each([
    ["Ada's pet is the shih tzu.", "Ada=shih tzu"],
    ["Ada is older than Dev, so she is 2 and has the dog.", ""],
    ["It is Ada, who has the dog.", "Ada=dog"],
    ["From clue 2, we know that **Dev** has the cat.", "Dev=cat"],
    ["1. By clues 2 and 3, Ada is 2.", "2=Ada"],
    ["Ada is 2 and has the dog, and Dev is 1.", "2=Ada; Ada=dog; 1=Dev"],
    ["Since Ada is 3, Dev must be 1 or 2.", "3=Ada"],
    ["Ada is older than Dev, so Ada can't be 1.", "1≠Ada"],
    ["Dev is either 1 or 2, which means May is 3.", "3=May"],
    ["The cat owner (Dev) is younger than Ada.", "Dev=cat"],
    ["The cat owner (Dev) is 1.", "1=cat Dev=cat"],
    ["The only option for Mr. Dev is the cat.", "Dev=cat"],
    ["The remaining child, May, must be 3.", "3=May"],
    ["Ada is not 1, 2, or the cat owner.", "1≠Ada 2≠Ada Ada≠cat"],
    ["Neither Ada nor the dog owner is 1.", "1≠Ada 1≠dog"],
    ["Ada is neither 1 nor the cat owner.", "1≠Ada Ada≠cat"],
    ["Ada is 2 and doesn't have the cat.", "2=Ada; Ada≠cat"],
    ["$\\text{Ada} \\neq 1$", "1≠Ada"],
    ["If Ada is 2, then Dev is 1. Then May is 3. But Dev has the cat.", "?2=Ada; ?1=Dev; ?3=May; Dev=cat"],
    ["Dev is 1 if Ada is 2.", "?1=Dev; ?2=Ada"],
    ["Suppose that Ada is 3:\n- Dev is 2.\nBy clue 2, Dev has the cat.", "?3=Ada; ?2=Dev; Dev=cat"],
    ["Ada can't be 1, because then Dev is 2.", "1≠Ada; ?2=Dev"],
    ["For Ada to be 2, Dev must be 1.", "?2=Ada; ?1=Dev"],
    ["Maybe Ada is 2. Then Dev is 1.", "?1=Dev"],
    ["There are two options:\n1. Ada is 2.\n2. Ada is 3.\nDev has the cat.", "?2=Ada; ?3=Ada; Dev=cat"],
    ["Possible pairs: Ada 2 and Dev 1.", "?2=Ada; ?1=Dev"],
    ["- Ada: not 1, not cat", "1≠Ada; Ada≠cat"],
    ["Case 1: Ada is 2.", "?2=Ada"],
    ["Dev = 1. A trial: the row of Dev can be 1 or 2.", "?1=Dev"],
    ["Dev = 1. Only Dev is left for 1, since Ada is not at 1 and May is at 3.", "1=Dev; 1=Dev; 1≠Ada; 3=May"],
    ["clue 1: Ada = 2, Dev = 1", "2=Ada 1=Dev"],
  ])("reads %j", (text, expected) => expect(read(text)).toBe(expected));

  it.each([
    "Ada is either 2 or 3.",
    "Since Ada is 1, 2, or 3, we go on.",
    "Either Ada is 2 and Dev is 1, or Ada is 3.",
    "Ada is 2 and Dev is 1, or the reverse.",
    "Ada is 2 and Dev is 1, or Ada is 3 and Dev is 2.",
    "Of Ada and the cat owner, one is 1 and the other is 2.",
    "Ada is 1 year older than Dev.",
    "The dog came 2 years after the cat.",
    "The three children are Ada, the cat owner and the one who is 3.",
    "Ada and Dev are 2 and 1, respectively.",
    "The ages left for Ada are 2 and 3.",
    "Ada cannot be 1 and have the cat.",
    "Ada is not necessarily 3.",
    "Ada may have the dog, so Dev is 1.",
    "The dog may be here.",
    "Ada can be 2.",
    "Is Ada 2?",
    "Let me check if Ada is 2.",
    "Use clue 2 to determine the pet of the child who is 1, Dev.",
    "Ada is 1, which contradicts clue 1.",
    "So Ada is 1... wait, no.",
    "Ada is 1, Dev is 2: no.",
    "Ada - cat = 1",
    "Nothing says Ada is 1.",
    "I thought Ada was 1.",
    "She must have the dog.",
    "Step 2: Ada",
    "Ada, 1, cat",
    "age: 1, 2, 3\nname: Ada, Dev, May\npet: cat, dog, shih tzu",
    "| age | 1 | 2 | 3 |\n| name | Ada | Dev | May |\n| pet | cat | dog | shih tzu |",
    "| | Ada | Dev | May |\n| 1 | X | | |\n| 2 | | X | |",
    "Next would come Dev = 2. Only Dev is left for 2. But that move has already failed.",
  ])("finds no claim in %j", (text) => expect(read(text)).toBe(""));

  it.each([
    ["2 | Ada | ?", "2=Ada"],
    ["- 2 years: Ada, dog", "2=Ada 2=dog"],
    ["| 1 | Dev or May | cat |\n| 2 | not Dev | dog |", "#1=cat 2=dog"],
    [
      "| age | name | pet |\n|---|---|---|\n| 1 | Dev | cat |\n| 2 | Ada | dog |\n| 3 | May | shih tzu |",
      WHOLE,
    ],
    ['[[1, "Dev", "cat"], [2, "Ada", "dog"], [3, "May", "shih tzu"]]', WHOLE],
    ["1, Dev, cat; 2, Ada, dog; 3, May, shih tzu | 1 2", WHOLE],
    ["| age | 1 | 2 | 3 |\n| name | Dev | Ada | May |\n| pet | cat | dog | shih tzu |", WHOLE],
    [
      "Age 1:\n- name: Dev\n- pet: cat\nAge 2:\n- name: Ada\n- pet: dog\nAge 3:\n- name: May\n- pet: shih tzu",
      WHOLE,
    ],
    ["1 | Dev | _\n2 | _ | _\n3 | _ | _\n1 | Ada | _\n2 | _ | _", "##1=Dev; #1=Ada"],
  ])("reads the rows of %j", (text, expected) => expect(read(text)).toBe(expected));

  it("gives offsets into the text as it was written, and ends a condition with its sentence", () => {
    const text = "So we know that **Ada** is 2. If **Dev** is 1, fine. More.";
    const [first, second] = claims.read(text, puzzle, puzzle.start);
    expect(text.slice(first.start, first.end)).toBe("Ada** is 2");
    expect([first.until, text.slice(second.until)]).toEqual([undefined, " More."]);
  });

  it("takes no claim from what the start shows", () => {
    const start = puzzle.parseState("1, Dev, _; 2, _, _; 3, _, _ |", "state");
    expect(read("Dev is 1, so Ada is 2.", start)).toBe("2=Ada");
  });

  it("finds a table invalid that has a value twice", () => {
    const [table] = claims.read("1 | Dev | cat\n2 | Dev | dog", puzzle, puzzle.start);
    expect(table.valid).toBe(false);
  });
});

describe("facts about a grid", () => {
  it.each([
    ["2=dog", ["2=Ada", "Ada=shih tzu"], true],
    ["Ada=dog", ["2=Ada", "2≠dog"], true],
    ["Ada≠dog", ["2=Ada", "2=dog"], true],
    ["Ada=cat", [], true],
    ["Dev≠cat", [], true],
    ["1=Ada", ["2=Dev"], true],
    ["1=dog", ["Ada=dog", "2=Dev"], true],
    ["3=May", ["1=Ada", "2=Dev"], false],
    ["2=dog", ["2=Ada", "1=Dev"], false],
  ])("tells whether %s breaks a rule after %j", (one, standing, expected) => {
    expect(claims.breaksRule(puzzle, puzzle.start, fact(one), standing.map(fact))).toBe(expected);
  });

  it("holds a claim from a given state only to the clues that the state has applied", () => {
    const breaks = (clues: string): boolean =>
      claims.breaksRule(
        puzzle,
        puzzle.parseState(`1, _, _; 2, Dev, _; 3, _, _ | ${clues}`, "state"),
        fact("1=Ada"),
        [],
      );
    expect([breaks("1"), breaks("2")]).toEqual([true, false]);
  });

  it("does not take conditions that only pin the solution for rules", () => {
    const pins = ["B1=A2", "B2=A1", "B3=A3", "C1=A1", "C2=A2", "C3=A3"];
    const pinned = new Grid(parseProblem(LISTS + pins.map((pin, at) => `${at + 1}. x {${pin}}`).join("|")));
    expect(claims.breaksRule(pinned, pinned.start, fact("1=Ada"), [])).toBe(false);
  });

  it("takes back what a fact contradicts", () => {
    const standing = ["1=Ada", "2=Dev", "2≠Ada", "2=dog", "Ada=dog"].map(fact);
    expect(claims.displaced(puzzle, fact("2=Ada"), standing).map(show)).toEqual(["1=Ada", "2=Dev", "2≠Ada"]);
  });

  it.each([
    ["Ada=dog", ["1, Dev, _; 2, Ada, dog; 3, _, cat | 2"]],
    ["Dev≠dog", ["1, Dev, _; 2, _, dog; 3, _, cat | 2"]],
    ["1≠Ada", ["1, Dev, _; 2, _, _; 3, _, cat | 2"]],
    ["Dev=cat", []],
  ])("lists the ways for %s to hold", (one, expected) => {
    const table = puzzle.parseState("1, Dev, _; 2, _, _; 3, _, cat | 2", "state");
    expect(claims.ways(puzzle, fact(one), table).map((way) => puzzle.format(way))).toEqual(expected);
  });
});
