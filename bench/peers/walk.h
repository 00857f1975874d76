// What the plain tree walks share. Each reads one problem a line, in finestep's text form, and prints
// "nodes solvable_nodes solutions" for each, then the seconds spent in the walks alone.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static unsigned long long nodes, solvable_nodes, solutions;

static bool read_problem(const char *line);
static void walk_problem(void);

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(void) {
  static char line[1 << 16];
  double seconds = 0;
  while (fgets(line, sizeof line, stdin)) {
    if (!read_problem(line)) {
      fprintf(stderr, "cannot read: %s", line);
      return 1;
    }
    nodes = solvable_nodes = solutions = 0;
    double start = now();
    walk_problem();
    seconds += now() - start;
    printf("%llu %llu %llu\n", nodes, solvable_nodes, solutions);
  }
  printf("%.9f\n", seconds);
  return 0;
}
