// Graphs of up to 32 vertices near their chromatic number, and a few of up to 140 that are mostly coloured.
#include "states.h"

#define MOST 140
#define MOST_OPEN 32

static int n, k, planted[MOST], colors[MOST], degree[MOST], neighbors[MOST][MOST];

// Bit 0 stands for no colour.
static int taken(int vertex) {
  int mask = 0;
  for (int at = 0; at < degree[vertex]; at++) mask |= 1 << colors[neighbors[vertex][at]];
  return mask & ~1;
}

// Colours above the highest in use are alike, so one of them is enough.
static bool solve(int highest, const int *barred) {
  int best = -1, most = -1, after[MOST];
  for (int vertex = 0; vertex < n; vertex++) {
    int rank = colors[vertex] ? -1 : __builtin_popcount(barred[vertex]) * MOST + degree[vertex];
    if (rank > most) most = rank, best = vertex;
  }
  if (best < 0) return true;
  for (int color = 1; color <= k && color <= highest + 1; color++) {
    if (barred[best] >> color & 1) continue;
    colors[best] = color;
    memcpy(after, barred, n * sizeof(int));
    for (int at = 0; at < degree[best]; at++) after[neighbors[best][at]] |= 1 << color;
    if (solve(color > highest ? color : highest, after)) return true;
  }
  colors[best] = 0;
  return false;
}

static void draw_problem(void) {
  n = percent(2) ? between(MOST_OPEN + 1, MOST) : between(1, percent(50) ? 20 : MOST_OPEN);
  int density = n > MOST_OPEN ? between(5, 20) : between(15, 60);
  k = n > MOST_OPEN ? between(3, 9) : 2 + n * density * 35 / 10000 + between(-1, 1);
  bool is_planted = n > MOST_OPEN || percent(50);
  add(&problem, "n="), add_number(&problem, n), add(&problem, " k="), add_number(&problem, k);
  for (int vertex = 0; vertex < n; vertex++) planted[vertex] = between(1, k), degree[vertex] = 0;
  for (int a = 0; a < n; a++) {
    for (int b = a + 1; b < n; b++) {
      if (!percent(density) || (is_planted && planted[a] == planted[b])) continue;
      neighbors[a][degree[a]++] = b, neighbors[b][degree[b]++] = a;
      put(&problem, ' '), add_number(&problem, a), put(&problem, '-'), add_number(&problem, b);
    }
  }
}

static const char *draw_state(void) {
  for (int vertex = 0; vertex < n; vertex++) colors[vertex] = n > MOST_OPEN && between(0, n) > 20 ? planted[vertex] : 0;
  for (int moves = between(0, percent(70) ? n / 2 : 2 * n); moves > 0; moves--) {
    int vertex = between(0, n - 1), color = between(1, k);
    if (!colors[vertex] && !(taken(vertex) >> color & 1)) colors[vertex] = color;
  }
  if (percent(30)) colors[between(0, n - 1)] = between(1, k + 1);
  int highest = 0, barred[MOST];
  bool clashes = false;
  for (int vertex = 0; vertex < n; vertex++) {
    if (vertex) put(&state, ' ');
    add_number(&state, colors[vertex]);
    barred[vertex] = taken(vertex);
    clashes |= barred[vertex] >> colors[vertex] & 1;
    if (colors[vertex] > highest) highest = colors[vertex];
  }
  return clashes || highest > k ? "rule_broken" : solve(highest, barred) ? "solvable" : "dead_end";
}
