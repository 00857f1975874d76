// Grids from 2×2 to 8×8 with random clues in the whole clue language, and up to twelve values left to place.
#include "states.h"

#define MOST_OPEN 12
#define MOST_CLUES 12

// A value is 8 times its category, plus its position.
typedef struct {
  int first, second, sign, offset;
  bool is_difference;
} Atom;

// Groups that all hold, of terms of which one holds, of atoms that all hold.
typedef struct {
  int groups, terms[2], atoms[2][2];
  Atom atom[2][2][2];
  uint64_t named;
} Clue;

static const char *SIGNS[] = {"=", "!=", "<", "<=", ">", ">="};

static int rows, width, clue_count, numbers[8], hidden[64], row_of[64], cells[8][8];
static Clue clues[MOST_CLUES];

static bool fails(const Atom *atom) {
  int row = row_of[atom->first], other = row_of[atom->second];
  if (row < 0 || other < 0) return false;
  int excess = atom->is_difference ? numbers[row] - numbers[other] - atom->offset : row - other;
  return !(bool[]){excess == 0, excess != 0, excess < 0, excess <= 0, excess > 0, excess >= 0}[atom->sign];
}

static bool is_false(const Clue *clue) {
  for (int group = 0; group < clue->groups; group++) {
    bool may_hold = false;
    for (int term = 0; term < clue->terms[group] && !may_hold; term++) {
      may_hold = true;
      for (int at = 0; at < clue->atoms[group][term]; at++) may_hold &= !fails(&clue->atom[group][term][at]);
    }
    if (!may_hold) return true;
  }
  return false;
}

static bool solve(const int *open, int count) {
  if (count == 0) return true;
  int value = open[0];
  for (int row = 0; row < rows; row++) {
    int *cell = &cells[row][value / 8];
    if (*cell >= 0) continue;
    *cell = value, row_of[value] = row;
    bool holds = true;
    for (int at = 0; at < clue_count && holds; at++) holds = !(clues[at].named >> value & 1 && is_false(&clues[at]));
    if (holds && solve(open + 1, count - 1)) return true;
    *cell = row_of[value] = -1;
  }
  return false;
}

static void draw_clue(Clue *clue) {
  int cast[4], size = between(2, 4);
  for (int at = 0; at < size; at++) cast[at] = 8 * between(0, width - 1) + between(0, rows - 1);
  clue->named = 0;
  clue->groups = 1 + percent(20);
  for (int group = 0; group < clue->groups; group++) {
    clue->terms[group] = 1 + percent(30);
    for (int term = 0; term < clue->terms[group]; term++) {
      clue->atoms[group][term] = 1 + percent(30);
      for (int at = 0; at < clue->atoms[group][term]; at++) {
        Atom *atom = &clue->atom[group][term][at];
        int first = between(0, size - 1);
        atom->first = cast[first], atom->second = cast[(first + between(1, size - 1)) % size];
        atom->is_difference = percent(40);
        atom->sign = between(0, atom->is_difference ? 5 : 1);
        atom->offset = numbers[between(0, rows - 1)];
        atom->offset -= numbers[between(0, rows - 1)];
        clue->named |= 1ull << atom->first | 1ull << atom->second;
      }
    }
  }
}

static void print_clue(const Clue *clue) {
  for (int group = 0; group < clue->groups; group++) {
    for (int term = 0; term < clue->terms[group]; term++) {
      for (int at = 0; at < clue->atoms[group][term]; at++) {
        const Atom *atom = &clue->atom[group][term][at];
        add(&problem, at ? " and " : term ? " or " : group ? "; " : "");
        put(&problem, 'A' + atom->first / 8), put(&problem, '1' + atom->first % 8);
        add(&problem, atom->is_difference ? "-" : SIGNS[atom->sign]);
        put(&problem, 'A' + atom->second / 8), put(&problem, '1' + atom->second % 8);
        if (atom->is_difference) add(&problem, SIGNS[atom->sign]), add_number(&problem, atom->offset);
      }
    }
  }
}

static void print_value(Text *text, int value) {
  if (value < 0) put(text, '_');
  else if (value < 8) add_number(text, numbers[value]);
  else put(text, 'p' + value / 8), put(text, 'b' + value % 8);
}

static void draw_problem(void) {
  int most = percent(90) ? 5 : 8, order[8];
  rows = between(2, most), width = between(2, most), clue_count = between(0, percent(80) ? 8 : MOST_CLUES);
  shuffled(order, rows);
  for (int row = 0, number = between(-4, 4); row < rows; row++) numbers[order[row]] = number += between(1, 2);
  add(&problem, "Match. |");
  for (int category = 0; category < width; category++) {
    shuffled(order, rows);
    add(&problem, "| kind "), put(&problem, 'p' + category), put(&problem, ':');
    for (int at = 0; at < rows; at++) {
      hidden[8 * category + at] = category ? order[at] : at;
      add(&problem, at ? ", " : " "), print_value(&problem, 8 * category + at);
    }
    put(&problem, ' ');
  }
  add(&problem, "||");
  memcpy(row_of, hidden, sizeof hidden);
  for (int at = 0; at < clue_count; at++) {
    do draw_clue(&clues[at]);
    while (is_false(&clues[at]) && percent(98));
    add(&problem, at ? " | " : " "), add_number(&problem, at + 1), add(&problem, ". So. {");
    print_clue(&clues[at]), put(&problem, '}');
  }
}

// Places some values where they belong, and then a few anywhere.
static void draw_table(void) {
  int values = rows * (width - 1), order[56];
  memset(cells, -1, sizeof cells), memset(row_of, -1, sizeof row_of);
  for (int row = 0; row < rows; row++) cells[row][0] = row_of[row] = row;
  shuffled(order, values);
  int open = between(0, values < MOST_OPEN ? values : MOST_OPEN), free = between(0, 8);
  for (int at = values - 1; at >= 0 && at >= open - free; at--) {
    int category = 1 + order[at] / rows, value = 8 * category + order[at] % rows, row = hidden[value];
    if (at < open) do row = between(0, rows - 1);
      while (cells[row][category] >= 0);
    cells[row][category] = value, row_of[value] = row;
  }
}

static const char *draw_state(void) {
  draw_table();
  bool is_broken = false, is_dead = false;
  if (percent(8)) {
    int category = between(1, width - 1), value = 8 * category + between(0, rows - 1), row = between(0, rows - 1);
    if (row_of[value] >= 0 && row_of[value] != row) cells[row][category] = value, is_broken = true;
  }
  for (int row = 0; row < rows; row++)
    for (int category = 0; category < width; category++)
      add(&state, category ? ", " : row ? "; " : ""), print_value(&state, cells[row][category]);
  add(&state, " |");
  for (int at = 0; at < clue_count; at++) {
    bool is_applied = percent(25), is_violated = is_false(&clues[at]);
    if (is_applied) put(&state, ' '), add_number(&state, at + 1);
    is_broken |= is_applied && is_violated, is_dead |= is_violated;
  }
  // Values come clue by clue, so that a clue fails early. Those that no clue names fit whatever cells are left.
  int open[64], count = 0;
  uint64_t listed = 0;
  for (int at = 0; at < clue_count; listed |= clues[at++].named)
    for (uint64_t fresh = clues[at].named & ~listed; fresh; fresh &= fresh - 1)
      if (row_of[__builtin_ctzll(fresh)] < 0) open[count++] = __builtin_ctzll(fresh);
  return is_broken ? "rule_broken" : !is_dead && solve(open, count) ? "solvable" : "dead_end";
}
