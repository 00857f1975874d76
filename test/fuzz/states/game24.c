// Hands of 2 to 8 numbers, small, negative or near the limit of their size, with up to five terms left.
#include "states.h"

// Not reduced. A bottom of 0 marks a division by zero anywhere inside.
typedef struct {
  int64_t top, bottom;
} Value;

typedef struct {
  Value value;
  char text[256];
} Term;

// For each size of hand, a number whose successor to that power is below 2^62.
static const int64_t LARGEST[] = {0, 0, 2147483000, 1664000, 46000, 5400, 1280, 460, 210};

static int count;
static int64_t numbers[8], target;

static inline Value apply(Value a, char operator, Value b) {
  if (operator == '+') return (Value){a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom};
  if (operator == '-') return (Value){a.top * b.bottom - b.top * a.bottom, a.bottom * b.bottom};
  if (operator == '*') return (Value){a.top * b.top, a.bottom * b.bottom};
  return (Value){a.top * b.bottom, b.bottom ? a.bottom * b.top : 0};
}

static inline bool is_target(Value value) { return value.top == (__int128)target * value.bottom; }

static bool solve(const Value *values, int left) {
  if (left == 1) return is_target(values[0]);
  for (int i = 0; i < left; i++) {
    for (int j = 0; j < i; j++) {
      Value a = values[i], b = values[j], rest[8];
      for (int at = 0, to = 1; at < left; at++)
        if (at != i && at != j) rest[to++] = values[at];
      Value made[] = {apply(a, '+', b), apply(a, '*', b), apply(a, '-', b),
                      apply(b, '-', a), apply(a, '/', b), apply(b, '/', a)};
      for (int way = 0; way < 6; way++) {
        rest[0] = made[way];
        if (rest[0].bottom && (left == 2 ? is_target(rest[0]) : solve(rest, left - 1))) return true;
      }
    }
  }
  return false;
}

// Joins random terms of a hand until `left` remain.
static void play(Term *terms, const int64_t *hand, int left) {
  int order[8];
  shuffled(order, count);
  for (int at = 0; at < count; at++) {
    terms[at].value = (Value){hand[order[at]], 1};
    sprintf(terms[at].text, "%lld", (long long)hand[order[at]]);
  }
  for (int last = count - 1; last >= left; last--) {
    Term *a = &terms[between(0, last - 1)], *b = &terms[last], made;
    char operator = "+-*/"[between(0, 3)];
    made.value = apply(a->value, operator, b->value);
    stpcpy(stpcpy(stpcpy(stpcpy(stpcpy(made.text, "("), a->text), (char[]){' ', operator, ' ', 0}), b->text), ")");
    *a = made;
  }
}

static void draw_problem(void) {
  count = percent(60) ? between(3, 5) : between(2, 8);
  int style = between(0, 9);
  for (int at = 0; at < count; at++) {
    numbers[at] = style < 5   ? between(1, 13)
                  : style < 8 ? between(-3, 4)
                  : style < 9 ? between(1, 100)
                              : (LARGEST[count] - between(0, 3)) * (percent(30) ? -1 : 1);
    if (at) put(&problem, ' ');
    add_number(&problem, numbers[at]);
  }
  // A target that play can reach, or a near miss.
  Term terms[8];
  play(terms, numbers, 1);
  target = percent(25) || !terms[0].value.bottom ? 24 : terms[0].value.top / terms[0].value.bottom + percent(15);
  if (target != 24) add(&problem, " = "), add_number(&problem, target);
}

static const char *draw_state(void) {
  int left = between(0, 499) == 0 ? 5 : percent(70) ? between(3, 4) : between(1, 2);
  if (left > count) left = count;
  int64_t hand[8];
  memcpy(hand, numbers, sizeof hand);
  bool is_broken = percent(4);
  if (is_broken) hand[between(0, count - 1)]++;
  Term terms[8];
  Value values[8];
  play(terms, hand, left);
  if (!is_broken && left > 1 && percent(2)) is_broken = true, left--;
  for (int at = 0; at < left; at++) {
    add(&state, at ? ", " : ""), add(&state, terms[at].text);
    values[at] = terms[at].value;
    is_broken |= !values[at].bottom;
  }
  return is_broken ? "rule_broken" : solve(values, left) ? "solvable" : "dead_end";
}
