import type { Notations } from "./notations.js";
import { range } from "./random.js";

const sideOf = (board: string) => Math.sqrt(board.length);

function rows(board: string, empty = "0"): string[][] {
  const side = sideOf(board);
  return range(side).map((row) =>
    [...board.slice(row * side, (row + 1) * side)].map((cell) => cell.replace(".", empty)),
  );
}

function lines(board: string, empty: string, line: (cells: string[], row: number) => string): string {
  return `\n${rows(board, empty)
    .map((cells, row) => line(cells, row + 1))
    .join("\n")}`;
}

function table(board: string): string {
  const columns = range(sideOf(board)).map((column) => `C${column + 1}`);
  const head = `\n| | ${columns.join(" | ")} |\n|---${"|---".repeat(columns.length)}|`;
  return head + lines(board, "0", (cells, row) => `| **R${row}** | ${cells.join(" | ")} |`);
}

const move = (form: string) => (text: string) => text.replace(/r(\d)c(\d) = (\d)/, form);

export const notations: Notations = {
  states: [
    (board) => board,
    (board) => JSON.stringify(rows(board)).replaceAll('"', ""),
    (board) => `\n\`\`\`json\n${JSON.stringify(rows(board), null, 1).replaceAll('"', "")}\n\`\`\``,
    (board) => JSON.stringify(rows(board, "")),
    (board) => lines(board, "0", (cells) => cells.join(" ")),
    (board) => lines(board, "_", (cells) => cells.join(" ")),
    (board) => lines(board, ".", (cells, row) => `Row ${row}: ${cells.join(" ")}`),
    (board) => lines(board, " ", (cells) => `| ${cells.join(" | ")} |`),
    (board) =>
      `$$\\begin{pmatrix}${lines(board, "0", (cells) => `${cells.join(" & ")} \\\\`)}\\end{pmatrix}$$`,
    table,
  ],
  solutions: [(board) => lines(board, "0", (cells) => cells.join(""))],
  moves: ["$&", "R$1C$2=$3", "row $1, column $2: $3", "($1, $2) → $3", "$$r_$1c_$2 = $3$$"].map(move),
  change(board, _problem, random) {
    const cell = random.int(0, board.length - 1);
    return board.slice(0, cell) + (random.int(0, sideOf(board)) || ".") + board.slice(cell + 1);
  },
  slip(_move, problem, random) {
    const [row, column, digit] = range(3).map(() => random.int(1, sideOf(problem) + 1));
    return `r${row}c${column} = ${digit}`;
  },
};
