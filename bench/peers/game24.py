"""Prints 1 for each hand that makes 24 and 0 for any other, and last the seconds spent searching."""

import sys
import time
from fractions import Fraction
from itertools import combinations


def makes_24(terms: list[Fraction]) -> bool:
    if len(terms) == 1:
        return terms[0] == 24
    for i, j in combinations(range(len(terms)), 2):
        a, b = terms[i], terms[j]
        rest = terms[:i] + terms[i + 1 : j] + terms[j + 1 :]
        values = [a + b, a * b, a - b, b - a]
        if b:
            values.append(a / b)
        if a:
            values.append(b / a)
        if any(makes_24([value, *rest]) for value in values):
            return True
    return False


hands = [[Fraction(card) for card in line.split()] for line in sys.stdin]
start = time.perf_counter()
labels = [int(makes_24(hand)) for hand in hands]
print(*labels, time.perf_counter() - start, sep="\n")
