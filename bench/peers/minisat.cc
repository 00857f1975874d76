// Solves one formula a line, given as its number of variables and then clauses that end in 0.
// Prints 1 or 0 for each, and last the seconds spent in the solver's search alone.
#include <chrono>
#include <iostream>
#include <minisat/core/Solver.h>
#include <sstream>

using Clock = std::chrono::steady_clock;

int main() {
  std::chrono::duration<double> spent{0};
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream numbers(line);
    Minisat::Solver solver;
    int variables;
    numbers >> variables;
    while (solver.nVars() < variables) solver.newVar();
    Minisat::vec<Minisat::Lit> clause;
    for (int literal; numbers >> literal;) {
      if (literal != 0) {
        clause.push(Minisat::mkLit(std::abs(literal) - 1, literal < 0));
        continue;
      }
      solver.addClause(clause);
      clause.clear();
    }
    const auto start = Clock::now();
    const bool solvable = solver.solve();
    spent += Clock::now() - start;
    std::cout << solvable << '\n';
  }
  std::cout << spent.count() << '\n';
}
