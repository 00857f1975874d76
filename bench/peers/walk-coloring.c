// The colouring tree of a graph of up to 64 vertices, with a mask of vertices for each colour.
#include "walk.h"

enum { MOST = 64 };

static int vertex_count, color_count;
static uint64_t neighbors[MOST], members[MOST];

static bool walk(int vertex, int colors_used) {
  nodes++;
  if (vertex == vertex_count) {
    solutions++;
    solvable_nodes++;
    return true;
  }
  // Gathering the legal colours first costs one hard branch for each child, not one for each colour.
  int allowed = colors_used < color_count ? colors_used + 1 : color_count;
  uint64_t legal = 0;
  for (int color = 0; color < allowed; color++)
    legal |= (uint64_t)((members[color] & neighbors[vertex]) == 0) << color;

  bool solvable = false;
  for (; legal; legal &= legal - 1) {
    int color = __builtin_ctzll(legal);
    members[color] ^= 1ull << vertex;
    solvable |= walk(vertex + 1, colors_used + (color == colors_used));
    members[color] ^= 1ull << vertex;
  }
  solvable_nodes += solvable;
  return solvable;
}

static void walk_problem(void) { walk(0, 0); }

static bool read_problem(const char *line) {
  int length;
  if (sscanf(line, "n=%d k=%d%n", &vertex_count, &color_count, &length) != 2) return false;
  if (vertex_count < 1 || vertex_count > MOST || color_count < 1 || color_count > MOST) return false;
  for (int vertex = 0; vertex < MOST; vertex++) neighbors[vertex] = 0;
  int from, to;
  for (line += length; sscanf(line, " %d-%d%n", &from, &to, &length) == 2; line += length) {
    if (from < 0 || from >= vertex_count || to < 0 || to >= vertex_count) return false;
    neighbors[from] |= 1ull << to;
    neighbors[to] |= 1ull << from;
  }
  return true;
}
