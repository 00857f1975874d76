/** A grid's problem as plain data, to and from its one line. */

/** The `position`th value of a category, both from 0. */
export interface Value {
  category: number;
  position: number;
}

/** Two values share a row or do not. With `offset`, the difference of their rows' numbers is compared with it. */
export interface Atom {
  first: Value;
  sign: string;
  second: Value;
  offset?: number;
}

export interface Clue {
  text: string;
  /** Groups that all hold, of terms of which one holds, of atoms that all hold. */
  groups: Atom[][][];
}

export interface Grid {
  story: string;
  categories: { name: string; values: string[] }[];
  clues: Clue[];
}

const LETTERS = "ABCDEFGH";

function parseAtom(text: string): Atom {
  const value = (name: string): Value => ({
    category: LETTERS.indexOf(name[0]),
    position: Number(name[1]) - 1,
  });
  const same = /^([A-H]\d)(!?=)([A-H]\d)$/.exec(text);
  if (same) return { first: value(same[1]), sign: same[2], second: value(same[3]) };
  const apart = /^([A-H]\d)-([A-H]\d)([!<>=]+)(-?[\d.]+)$/.exec(text);
  if (!apart) throw new Error(`not a condition: ${text}`);
  return { first: value(apart[1]), sign: apart[3], second: value(apart[2]), offset: Number(apart[4]) };
}

export function parseGrid(problem: string): Grid {
  const [story, lists, clues] = problem.split(" ||");
  return {
    story,
    categories: lists.split(" |").map((list) => {
      const [, name, values] = /^ (.*?): (.*)$/s.exec(list) ?? [];
      return { name, values: values.split(", ") };
    }),
    clues: Array.from(clues.matchAll(/ \d+\. (.*?) \{(.*?)\}/g), ([, text, condition]) => ({
      text,
      groups: condition
        .split("; ")
        .map((group) => group.split(" or ").map((term) => term.split(" and ").map(parseAtom))),
    })),
  };
}

export function printAtom({ first, sign, second, offset }: Atom): string {
  const [a, b] = [first, second].map(({ category, position }) => `${LETTERS[category]}${position + 1}`);
  return offset === undefined ? `${a}${sign}${b}` : `${a}-${b}${sign}${offset}`;
}

export function printGrid({ story, categories, clues }: Grid): string {
  const lists = categories.map(({ name, values }) => `${name}: ${values.join(", ")}`);
  const sentences = clues.map(({ text, groups }, index) => {
    const condition = groups.map((terms) =>
      terms.map((atoms) => atoms.map(printAtom).join(" and ")).join(" or "),
    );
    return ` ${index + 1}. ${text} {${condition.join("; ")}}`;
  });
  return `${story} || ${lists.join(" | ")} ||${sentences.join(" |")}`;
}
