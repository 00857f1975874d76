// Each program here writes COUNT random states of one kind as rows, labelled by a plain solver that shares
// nothing with the product. The label is the row's id, so it comes back beside the product's own.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STATES_PER_PROBLEM 8

typedef struct {
  char bytes[1 << 16];
  int length;
} Text;

static Text problem, state;
static uint64_t stream;

static uint64_t next(void) {
  stream = stream * 6364136223846793005u + 1442695040888963407u;
  return stream >> 32;
}

// Both ends included.
static int64_t between(int64_t low, int64_t high) { return low + (int64_t)(next() * (high - low + 1) >> 32); }

static bool percent(int share) { return between(0, 99) < share; }

static void shuffled(int *order, int count) {
  for (int at = 0; at < count; at++) {
    int other = between(0, at);
    order[at] = at;
    order[at] = order[other];
    order[other] = at;
  }
}

static void put(Text *text, char letter) { text->bytes[text->length++] = letter; }

static void add(Text *text, const char *words) {
  while (*words) put(text, *words++);
}

static void add_number(Text *text, int64_t number) {
  if (number < 0) put(text, '-'), number = -number;
  if (number > 9) add_number(text, number / 10);
  put(text, '0' + number % 10);
}

// These append to `problem` and `state`. The second gives the state's label.
static void draw_problem(void);
static const char *draw_state(void);

int main(int count, char **arguments) {
  if (count != 4) return fputs("usage: KIND SEED COUNT\n", stderr), 2;
  static char buffer[1 << 16];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  for (char *letter = arguments[2]; *letter; letter++) stream += *letter, next();
  for (long row = 0, rows = atol(arguments[3]); row < rows; row++) {
    if (row % STATES_PER_PROBLEM == 0) problem.length = 0, draw_problem();
    state.length = 0;
    const char *label = draw_state();
    printf("{\"id\":\"%s\",\"kind\":\"%s\",\"problem\":\"%.*s\",\"state\":\"%.*s\"}\n", label, arguments[1],
           problem.length, problem.bytes, state.length, state.bytes);
  }
}
