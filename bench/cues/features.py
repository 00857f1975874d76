"""What a glance shows of a state, for each kind. None of this plays a move, or uses finestep's code."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from itertools import combinations, product

Features = dict[str, float]

CELLS = range(81)
UNITS = [
    *([cell for cell in CELLS if cell // 9 == row] for row in range(9)),
    *([cell for cell in CELLS if cell % 9 == column] for column in range(9)),
    *([cell for cell in CELLS if cell // 27 * 3 + cell % 9 // 3 == box] for box in range(9)),
]
UNITS_OF = [[index for index, unit in enumerate(UNITS) if cell in unit] for cell in CELLS]
ATOM = re.compile(r"([A-H][1-8])(?:(!?=)([A-H][1-8])|-([A-H][1-8])(!=|[<>]=?|=)(.+))")
COMPARE = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
CALCULATE = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def spread(name: str, sizes: Iterable[int]) -> Features:
    """The sum of some numbers of options, and how many are 0, 1, 2 and 3."""
    counts = Counter(sizes)
    return {name: sum(size * count for size, count in counts.items())} | {
        f"{name}={size}": counts[size] for size in range(4)
    }


def sudoku(_problem: str, state: str) -> Features:
    lacking = [set("123456789") - {state[cell] for cell in unit} for unit in UNITS]
    candidates = {
        cell: set.intersection(*(lacking[unit] for unit in UNITS_OF[cell]))
        for cell in CELLS
        if state[cell] == "."
    }
    places: list[int] = []
    twins = 0
    for unit, digits in zip(UNITS, lacking, strict=True):
        options = [candidates[cell] for cell in unit if cell in candidates]
        counts = Counter(digit for open_digits in options for digit in open_digits)
        places += (counts[digit] for digit in digits)
        singles = [min(open_digits) for open_digits in options if len(open_digits) == 1]
        twins += len(singles) - len(set(singles))
    return spread("candidates", map(len, candidates.values())) | spread("places", places) | {"twins": twins}


def coloring(problem: str, state: str) -> Features:
    _, limit, *pairs = problem.split()
    colors = list(map(int, state.split()))
    edges = [tuple(map(int, pair.split("-"))) for pair in pairs]
    palette = set(range(1, int(limit[2:]) + 1))
    free = {vertex: set(palette) for vertex, color in enumerate(colors) if color == 0}
    for first, second in edges:
        free.get(first, set()).discard(colors[second])
        free.get(second, set()).discard(colors[first])
    open_edges = [(free[first], free[second]) for first, second in edges if first in free and second in free]
    used = Counter(filter(None, colors))
    return spread("candidates", map(len, free.values())) | {
        "unused colours": len(palette) - len(used),
        "largest class": max(used.values(), default=0),
        "open edges": len(open_edges),
        "colours shared on open edges": sum(len(first & second) for first, second in open_edges),
        "twins": sum(len(first) == 1 and first == second for first, second in open_edges),
        "equal pairs": sum(len(first) == 2 and first == second for first, second in open_edges),
    }


@cache
def read_grid(problem: str) -> tuple[list[list[str]], list[list[dict[str, int]]]]:
    """A grid's values by category, and for each clue the rows of its values that make it true."""
    _, lists, clues = problem.split("||")
    values = [[value.strip() for value in part.split(":", 1)[1].split(",")] for part in lists.split("|")]

    def holds(atom: re.Match[str], rows: dict[str, int]) -> bool:
        first, sameness, second, subtracted, comparison, offset = atom.groups()
        if sameness:
            return bool(COMPARE[sameness](rows[first], rows[second]))
        gap = float(values[0][rows[first]]) - float(values[0][rows[subtracted]])
        return bool(COMPARE[comparison](round(gap, 6), float(offset)))

    ways = []
    for condition in re.findall(r"\{(.*?)\}", clues):
        groups = [
            [
                [match for atom in term.split(" and ") if (match := ATOM.match(atom))]
                for term in group.split(" or ")
            ]
            for group in condition.split("; ")
        ]
        names = sorted(set(re.findall(r"[A-H][1-8]", condition)))
        choices = [[int(name[1]) - 1] if name[0] == "A" else range(len(values[0])) for name in names]
        placings = (dict(zip(names, rows, strict=True)) for rows in product(*choices))
        ways.append(
            [
                rows
                for rows in placings
                if all(a[0] != b[0] or rows[a] != rows[b] for a, b in combinations(names, 2))
                and all(any(all(holds(atom, rows) for atom in term) for term in group) for group in groups)
            ]
        )
    return values, ways


def grid(problem: str, state: str) -> Features:
    values, clues = read_grid(problem)
    table, applied = state.split("|")
    placed = {
        f"{'ABCDEFGH'[category]}{values[category].index(cell) + 1}": row
        for row, cells in enumerate(table.split(";"))
        for category, cell in enumerate(map(str.strip, cells.split(",")))
        if cell != "_"
    }
    taken = {(name[0], row) for name, row in placed.items()}

    def fits(name: str, row: int) -> bool:
        return placed[name] == row if name in placed else (name[0], row) not in taken

    ways = [[way for way in clue if all(fits(*pair) for pair in way.items())] for clue in clues]
    rows = [
        len({way[name] for way in clue}) for clue in ways if clue for name in clue[0] if name not in placed
    ]
    return (
        spread("ways", map(len, ways))
        | spread("rows by one clue", rows)
        | {"cells": len(placed), "applied": len(applied.split())}
    )


def evaluate(term: str) -> Fraction:
    """The value of a term in which every operation has its brackets."""
    stack: list[Fraction] = []
    signs: list[str] = []
    for token in re.findall(r"-?\d+|[-+*/)]", term):
        if token == ")":
            right = stack.pop()
            stack.append(CALCULATE[signs.pop()](stack.pop(), right))
        elif token in CALCULATE:
            signs.append(token)
        else:
            stack.append(Fraction(token))
    return stack[0]


def game24(_problem: str, state: str) -> Features:
    return {"newest term": float(evaluate(state.split(",")[0]))}


KINDS: dict[str, Callable[[str, str], Features]] = {
    "sudoku": sudoku,
    "coloring": coloring,
    "grid": grid,
    "game24": game24,
}
