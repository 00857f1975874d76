/**
 * Picks the lines of a reply about a published grid that are plainly one row of a table or one placement, and judges
 * them by the solution that the problem's conditions spell out.
 */

/** Its offsets are in code points. */
export interface PlainLine {
  start: number;
  end: number;
  isTrue: boolean;
}

interface Value {
  category: number;
  row: number;
}

const LEAD = /^(?:\d+\. |- )?(?:(?:from clue \d+|therefore|so|thus), (?:we know (?:that )?)?)?(?:the )?/;
const SENTENCE = /^(.+?) (?:is|was|must be|has|must have|costs) (?:(?:in|on|at|from|the|a) ){0,2}(.+?)\.?$/;

/** The values by their names in lower case. A name that two categories share is left out. */
function solve(problem: string): Map<string, Value | undefined> {
  const values = new Map<string, Value | undefined>();
  for (const [category, list] of problem.split("||")[1].split("|").entries()) {
    for (const [position, text] of list
      .slice(list.indexOf(":") + 1)
      .split(",")
      .entries()) {
      const pin = new RegExp(`\\{${"ABCDEFGH"[category]}${position + 1}=A(\\d)\\}`).exec(problem);
      const name = text.trim().toLowerCase();
      values.set(name, values.has(name) ? undefined : { category, row: pin ? Number(pin[1]) - 1 : position });
    }
  }
  return values;
}

function namesIn(line: string): string[] {
  if (!line.includes("|")) return SENTENCE.exec(line.replace(LEAD, ""))?.slice(1) ?? [];
  return line
    .replace(/^- /, "")
    .split("|")
    .map((cell) => cell.trim())
    .filter((cell) => !/^[-?_]*$/.test(cell));
}

export function plainLines(problem: string, reply: string): PlainLine[] {
  const solution = solve(problem);
  const lines: PlainLine[] = [];
  let start = 0;
  for (const line of reply.split("\n")) {
    const end = start + [...line].length;
    const names = namesIn(line.trim().toLowerCase());
    const values = names.flatMap((name) => solution.get(name) ?? []);
    if (names.length > 1 && new Set(values.map(({ category }) => category)).size === names.length)
      lines.push({ start, end, isTrue: values.every(({ row }) => row === values[0].row) });
    start = end + 1;
  }
  return lines;
}
