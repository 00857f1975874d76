// Boards of all three sizes with up to 60 blanks, after right, legal and arbitrary moves.
#include "states.h"

static int side, cells, solution[81], givens[81], board[81];
static int row_of[81], column_of[81], box_of[81], in_row[9], in_column[9], in_box[9];

static int candidates(int cell) {
  return ((2 << side) - 2) & ~(in_row[row_of[cell]] | in_column[column_of[cell]] | in_box[box_of[cell]]);
}

// Places a digit, or takes it back.
static void toggle(int cell, int digit) {
  board[cell] ^= digit;
  in_row[row_of[cell]] ^= 1 << digit;
  in_column[column_of[cell]] ^= 1 << digit;
  in_box[box_of[cell]] ^= 1 << digit;
}

// False when a digit repeats.
static bool load(const int *digits) {
  for (int unit = 0; unit < side; unit++) in_row[unit] = in_column[unit] = in_box[unit] = 0;
  memset(board, 0, sizeof board);
  for (int cell = 0; cell < cells; cell++) {
    if (!digits[cell]) continue;
    if (!(candidates(cell) >> digits[cell] & 1)) return false;
    toggle(cell, digits[cell]);
  }
  return true;
}

static int any_of(int digits) {
  for (int skipped = between(1, __builtin_popcount(digits)); skipped > 1; skipped--) digits &= digits - 1;
  return __builtin_ctz(digits);
}

static bool fill(int *open, int count) {
  if (count == 0) return true;
  int best = 0;
  for (int at = 0, fewest = 10; at < count && fewest > 1; at++) {
    int choices = __builtin_popcount(candidates(open[at]));
    if (choices < fewest) fewest = choices, best = at;
  }
  int cell = open[best];
  open[best] = open[0], open[0] = cell;
  for (int left = candidates(cell), digit; left; left ^= 1 << digit) {
    toggle(cell, digit = any_of(left));
    if (fill(open + 1, count - 1)) return true;
    toggle(cell, digit);
  }
  return false;
}

static bool solve(void) {
  int open[81], count = 0;
  for (int cell = 0; cell < cells; cell++)
    if (!board[cell]) open[count++] = cell;
  return fill(open, count);
}

static void print(Text *text, const int *digits) {
  for (int cell = 0; cell < cells; cell++) put(text, digits[cell] ? '0' + digits[cell] : '.');
}

static void draw_problem(void) {
  side = percent(70) ? 9 : percent(70) ? 6 : 4;
  cells = side * side;
  int height = side == 9 ? 3 : 2, order[81];
  for (int cell = 0; cell < cells; cell++) {
    row_of[cell] = cell / side, column_of[cell] = cell % side;
    box_of[cell] = row_of[cell] / height * height + column_of[cell] / (side / height);
  }
  memset(givens, 0, sizeof givens);
  load(givens), solve();
  memcpy(solution, board, sizeof board);
  shuffled(order, cells);
  int most = side == 9 ? 60 : side == 6 ? 28 : 16;
  for (int at = between(percent(10) ? 0 : most / 2, most); at < cells; at++) givens[order[at]] = solution[order[at]];
  print(&problem, givens);
}

static const char *draw_state(void) {
  load(givens);
  for (int right = percent(30) ? between(0, cells) : 0, free = between(0, 6); right + free > 0;) {
    int cell = between(0, cells - 1);
    if (!board[cell] && candidates(cell)) toggle(cell, right ? solution[cell] : any_of(candidates(cell)));
    right ? right-- : free--;
  }
  int digits[81];
  memcpy(digits, board, sizeof board);
  if (percent(20)) digits[between(0, cells - 1)] = between(0, side);
  print(&state, digits);
  for (int cell = 0; cell < cells; cell++)
    if (givens[cell] && givens[cell] != digits[cell]) return "rule_broken";
  return !load(digits) ? "rule_broken" : solve() ? "solvable" : "dead_end";
}
