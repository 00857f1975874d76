// The tree of a logic grid whose rows are named by numbers, with a mask of free rows for each category.
#include <string.h>

#include "walk.h"

enum { SIDE = 8, MOST_CLUES = 64, MOST_ATOMS = 2048, NO_ROW = -1 };

typedef struct {
  int first, second;
  // Bit 8 * i + j is set when `first` may have row i and `second` row j.
  uint64_t relation;
  bool ends_term, ends_group;
} Atom;

typedef struct {
  const Atom *atoms, *end;
  // The values that no earlier clue names.
  int values[SIDE], value_count;
} Clue;

static Atom atoms[MOST_ATOMS];
static Clue clues[MOST_CLUES];
static int row_count, category_count, clue_count;
static double numbers[SIDE];
static int row_of[SIDE * SIDE];
static unsigned free_rows[SIDE];

static inline bool is_false(const Clue *clue) {
  bool term = true, group = false;
  for (const Atom *atom = clue->atoms; atom < clue->end; atom++) {
    int row = row_of[atom->first], other = row_of[atom->second];
    if (row != NO_ROW && other != NO_ROW) term &= atom->relation >> (SIDE * row + other) & 1;
    if (!atom->ends_term) continue;
    group |= term;
    term = true;
    if (!atom->ends_group) continue;
    if (!group) return true;
    group = false;
  }
  return false;
}

// After the last clue. Every such node is solvable.
static void fill(int cell) {
  nodes++;
  solvable_nodes++;
  int cells = row_count * category_count;
  while (cell < cells && !(free_rows[cell % category_count] >> (cell / category_count) & 1)) cell++;
  if (cell == cells) {
    solutions++;
    return;
  }
  int category = cell % category_count, row = cell / category_count;
  for (int value = category * SIDE; value < category * SIDE + row_count; value++) {
    if (row_of[value] != NO_ROW) continue;
    row_of[value] = row;
    fill(cell + 1);
    row_of[value] = NO_ROW;
  }
}

static bool walk(const Clue *clue);

// Places the clue's values from `index` on, and gives up as soon as the clue is false.
static bool place(const Clue *clue, int index) {
  if (index == clue->value_count) return walk(clue + 1);
  int value = clue->values[index], category = value / SIDE;
  bool solvable = false;
  for (unsigned rows = free_rows[category]; rows; rows &= rows - 1) {
    row_of[value] = __builtin_ctz(rows);
    if (is_false(clue)) continue;
    free_rows[category] ^= rows & -rows;
    solvable |= place(clue, index + 1);
    free_rows[category] ^= rows & -rows;
  }
  row_of[value] = NO_ROW;
  return solvable;
}

static bool walk(const Clue *clue) {
  if (clue == clues + clue_count) {
    fill(0);
    return true;
  }
  nodes++;
  bool solvable = (clue->value_count > 0 || !is_false(clue)) && place(clue, 0);
  solvable_nodes += solvable;
  return solvable;
}

static void walk_problem(void) {
  for (int value = 0; value < SIDE * SIDE; value++) row_of[value] = value < SIDE ? value : NO_ROW;
  for (int category = 1; category < category_count; category++) free_rows[category] = (1u << row_count) - 1;
  walk(clues);
}

static int read_value(char **at) {
  *at += 2;
  return ((*at)[-2] - 'A') * SIDE + (*at)[-1] - '1';
}

// Reads `B1!=C2` or `B1-C2>=0.5`, and what joins it to the next.
static void read_atom(char **at, Atom *atom) {
  atom->first = read_value(at);
  bool is_difference = **at == '-';
  *at += is_difference;
  if (is_difference) atom->second = read_value(at);
  bool below = **at == '<' || **at == '!', above = **at == '>' || **at == '!';
  bool equal = **at != '!' && (**at == '=' || (*at)[1] == '=');
  *at += strspn(*at, "!<>=");
  double offset = is_difference ? strtod(*at, at) : 0;
  if (!is_difference) atom->second = read_value(at);
  atom->relation = 0;
  for (int row = 0; row < row_count; row++) {
    for (int other = 0; other < row_count; other++) {
      double excess = numbers[row] - numbers[other] - offset;
      bool holds = excess < -1e-7 ? below : excess > 1e-7 ? above : equal;
      atom->relation |= (uint64_t)holds << (SIDE * row + other);
    }
  }
  atom->ends_group = **at != ' ';
  atom->ends_term = atom->ends_group || (*at)[1] == 'o';
  *at += strcspn(*at, "ABCDEFGH}");
}

static bool read_problem(const char *line) {
  char *at = strstr(line, "||");
  const char *end = at ? strstr(at + 2, "||") : NULL;
  if (!end) return false;
  at = strchr(at, ':');
  for (row_count = 0; *at != ' ' && row_count < SIDE; row_count++) numbers[row_count] = strtod(at + 1, &at);
  for (category_count = 1; at < end; at++) category_count += *at == '|';
  if (category_count > SIDE) return false;

  Atom *atom = atoms;
  uint64_t placed = (1 << SIDE) - 1;
  for (clue_count = 0; (at = strchr(at, '{')); clue_count++) {
    if (clue_count == MOST_CLUES) return false;
    Clue *clue = &clues[clue_count];
    *clue = (Clue){.atoms = atom};
    uint64_t named = 0;
    for (at++; *at != '}'; clue->end = ++atom) {
      if (atom == atoms + MOST_ATOMS) return false;
      read_atom(&at, atom);
      named |= 1ull << atom->first | 1ull << atom->second;
    }
    for (uint64_t rest = named & ~placed; rest; rest &= rest - 1) {
      if (clue->value_count == SIDE) return false;
      clue->values[clue->value_count++] = __builtin_ctzll(rest);
    }
    placed |= named;
  }
  return true;
}
