// The 9x9 Sudoku tree, with a mask of used digits for each row, column and box.
#include "walk.h"

enum { SIDE = 9, CELLS = 81, ALL_DIGITS = (1 << SIDE) - 1 };

typedef struct {
  uint8_t row, column, box;
} Cell;

static unsigned in_row[SIDE], in_column[SIDE], in_box[SIDE];
static Cell blanks[CELLS];
static int blank_count;

static inline unsigned legal_digits(Cell cell) {
  return ALL_DIGITS & ~(in_row[cell.row] | in_column[cell.column] | in_box[cell.box]);
}

static inline void toggle(Cell cell, unsigned digit) {
  in_row[cell.row] ^= digit;
  in_column[cell.column] ^= digit;
  in_box[cell.box] ^= digit;
}

static bool walk(int depth) {
  nodes++;
  if (depth == blank_count) {
    solutions++;
    solvable_nodes++;
    return true;
  }
  Cell cell = blanks[depth];
  bool solvable = false;
  for (unsigned digits = legal_digits(cell); digits; digits &= digits - 1) {
    unsigned lowest = digits & -digits;
    toggle(cell, lowest);
    solvable |= walk(depth + 1);
    toggle(cell, lowest);
  }
  solvable_nodes += solvable;
  return solvable;
}

static void walk_problem(void) { walk(0); }

static bool read_problem(const char *line) {
  blank_count = 0;
  for (int unit = 0; unit < SIDE; unit++) in_row[unit] = in_column[unit] = in_box[unit] = 0;
  for (int index = 0; index < CELLS; index++) {
    int row = index / SIDE, column = index % SIDE;
    Cell cell = {row, column, row / 3 * 3 + column / 3};
    if (line[index] == '.') blanks[blank_count++] = cell;
    else if (line[index] >= '1' && line[index] <= '9') toggle(cell, 1u << (line[index] - '1'));
    else return false;
  }
  return true;
}
