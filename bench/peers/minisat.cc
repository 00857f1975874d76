// Solves one formula a line, given as its number of variables and then clauses that end in 0.
// Prints 1 or 0 for each, and last the seconds spent in taking the clauses, and in the search.
#include <chrono>
#include <iostream>
#include <iterator>
#include <minisat/core/Solver.h>
#include <sstream>
#include <vector>

using Clock = std::chrono::steady_clock;

int main() {
  std::chrono::duration<double> loading{0}, searching{0};
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream numbers(line);
    int variables;
    numbers >> variables;
    const std::vector<int> literals{std::istream_iterator<int>(numbers), {}};
    Minisat::Solver solver;
    const auto before = Clock::now();
    while (solver.nVars() < variables) solver.newVar();
    Minisat::vec<Minisat::Lit> clause;
    for (const int literal : literals) {
      if (literal != 0) {
        clause.push(Minisat::mkLit(std::abs(literal) - 1, literal < 0));
        continue;
      }
      solver.addClause(clause);
      clause.clear();
    }
    const auto start = Clock::now();
    const bool solvable = solver.solve();
    searching += Clock::now() - start;
    loading += start - before;
    std::cout << solvable << '\n';
  }
  std::cout << loading.count() << '\n' << searching.count() << '\n';
}
