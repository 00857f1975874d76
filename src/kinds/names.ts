/** The kinds' names, apart from their code so that `--help` loads none of it. */
export const KIND_NAMES = ["sudoku", "coloring", "game24", "grid", "chain"] as const;
