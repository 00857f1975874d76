"""How much of its credit a token adds to its advantage. It works on a trainer's tensors."""

import math
from typing import Any

from finestep._errors import FinestepError

#: About the number of tokens that share a claim's credit, so that each of them gains about all of it.
CREDIT_WEIGHT = 8.0
#: Credit cancels at most this share of a reply's advantage from the outcome.
MAX_CANCELLED = 0.9
#: An advantage below this is the rounding error of a group whose rewards are equal.
TIE = 1e-3


def checked_weight(weight: Any) -> float:
    if not (isinstance(weight, int | float) and 0 <= weight < math.inf):
        raise FinestepError("bad_option", f"credit_weight: expected 0 or more, not {weight!r}")
    return weight


def weigh_credit(credit: Any, outcome: Any, weight: float) -> Any:
    """`weight` times `credit`, but less for a reply so short that its advantages' sum would change sign.

    `outcome` is the outcome's advantage at each trained token, and 0 elsewhere. Each row is a reply.
    In a group, a right reply's is positive and a wrong one's negative, so the right one stays ahead.
    """
    weighted = weight * credit
    cancelled = -weighted.sum(1, keepdim=True) / outcome.sum(1, keepdim=True)
    is_tie = outcome.abs().amax(1, keepdim=True) < TIE
    return weighted / (cancelled.masked_fill(is_tie, 0) / MAX_CANCELLED).clamp(min=1)
