"""Reads a grid and its states from each line. Prints 1 or 0 for each state, and last the seconds spent in Z3.

A grid gets one solver, which solves it once off the clock. Each state is then a check under assumptions.
"""

import json
import operator
import sys
import time
from itertools import combinations, product
from typing import Any

import z3

SIGNS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Integers:
    """As the clues are written: an unknown for each value, which is the number of its row."""

    def __init__(self, numbers: list[int], values: int) -> None:
        self.solver = z3.SimpleSolver()
        self.unknowns = [z3.Int(f"v{value}") for value in range(values)]
        self.at = [[unknown == number for number in numbers] for unknown in self.unknowns]
        for first in range(0, values, len(numbers)):
            self.solver.add(z3.Distinct(self.unknowns[first : first + len(numbers)]))

    def atom(self, first: int, second: int, sign: str, offset: int = 0) -> z3.BoolRef:
        return SIGNS[sign](self.unknowns[first], self.unknowns[second] + offset)


class Booleans:
    """Reduced by hand for Z3's SAT core: an unknown for each value and row."""

    def __init__(self, numbers: list[int], values: int) -> None:
        self.solver = z3.SolverFor("QF_FD")
        self.numbers = numbers
        self.at = [[z3.Bool(f"v{value}r{row}") for row in range(len(numbers))] for value in range(values)]
        columns = [
            column
            for first in range(0, values, len(numbers))
            for column in zip(*self.at[first : first + len(numbers)], strict=True)
        ]
        self.solver.add([z3.Or(column) for column in columns])
        for line in self.at + columns:
            self.solver.add([z3.Not(z3.And(pair)) for pair in combinations(line, 2)])

    def atom(self, first: int, second: int, sign: str, offset: int = 0) -> z3.BoolRef:
        return z3.And(
            [
                z3.Not(z3.And(self.at[first][row], self.at[second][other]))
                for (row, x), (other, y) in product(enumerate(self.numbers), repeat=2)
                if not SIGNS[sign](x, y + offset)
            ]
        )


def label(encoding: Integers | Booleans, clues: list[Any], states: list[list[int]]) -> float:
    solver, at = encoding.solver, encoding.at
    rows = len(at[0])
    solver.add([z3.Or(places) for places in at] + [at[row][row] for row in range(rows)])
    for groups in clues:
        solver.add(
            [z3.Or([z3.And([encoding.atom(**atom) for atom in term]) for term in terms]) for terms in groups]
        )
    solver.check()

    seconds = 0.0
    for state in states:
        placed = [at[value][row].as_ast() for value, row in enumerate(state) if value >= rows and row >= 0]
        # The C call, since Solver.check spends longer on its arguments than Z3 on the search.
        arguments = solver.ctx.ref(), solver.solver, len(placed), (z3.Ast * len(placed))(*placed)
        start = time.perf_counter()
        result = z3.Z3_solver_check_assumptions(*arguments)
        seconds += time.perf_counter() - start
        print(int(result == z3.Z3_L_TRUE))
    return seconds


encode = Integers if sys.argv[1] == "integers" else Booleans
total = 0.0
for group in map(json.loads, sys.stdin):
    grid, states = group["grid"], group["states"]
    total += label(encode(grid["numbers"], len(states[0])), grid["clues"], states)
print(total)
