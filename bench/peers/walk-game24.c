// The Game of 24 tree, on unreduced fractions: eight cards of at most 13 cannot overflow 64 bits.
#include "walk.h"

enum { MOST_CARDS = 8, HIGHEST_CARD = 13, TARGET = 24 };

typedef struct {
  int64_t top, bottom;
} Fraction;

static Fraction hand[MOST_CARDS];
static int hand_size;

static bool walk(const Fraction *terms, int count);

// Apart from walk, so that a leaf, which five nodes in six are, costs no call.
static inline bool visit(Fraction *terms, int count, Fraction first) {
  terms[0] = first;
  bool solvable;
  if (count == 1) {
    solvable = first.top == TARGET * first.bottom;
    solutions += solvable;
  } else {
    solvable = walk(terms, count);
  }
  nodes++;
  solvable_nodes += solvable;
  return solvable;
}

static bool walk(const Fraction *terms, int count) {
  bool solvable = false;
  Fraction next[MOST_CARDS];
  for (int i = 0; i < count; i++) {
    for (int j = i + 1; j < count; j++) {
      int left = 1;
      for (int other = 0; other < count; other++)
        if (other != i && other != j) next[left++] = terms[other];
      int64_t a = terms[i].top * terms[j].bottom, b = terms[j].top * terms[i].bottom;
      int64_t common = terms[i].bottom * terms[j].bottom;
      solvable |= visit(next, left, (Fraction){a + b, common});
      solvable |= visit(next, left, (Fraction){terms[i].top * terms[j].top, common});
      solvable |= visit(next, left, (Fraction){a - b, common});
      solvable |= visit(next, left, (Fraction){b - a, common});
      if (b != 0) solvable |= visit(next, left, (Fraction){a, b});
      if (a != 0) solvable |= visit(next, left, (Fraction){b, a});
    }
  }
  return solvable;
}

static void walk_problem(void) { visit(hand, hand_size, hand[0]); }

static bool read_problem(const char *line) {
  int card, length;
  for (hand_size = 0; sscanf(line, "%d%n", &card, &length) == 1; line += length) {
    if (hand_size == MOST_CARDS || card < 0 || card > HIGHEST_CARD) return false;
    hand[hand_size++] = (Fraction){card, 1};
  }
  return hand_size > 0;
}
