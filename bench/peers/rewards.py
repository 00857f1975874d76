"""Times one way of scoring Game of 24 rollouts from Python. Prints the seconds for a rollout."""

import json
import operator
import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path

BATCH = 1024
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

Rollout = tuple[list[int], str, bool]
#: Prepares a batch, and gives the call to time.
Scorer = Callable[[list[Rollout]], Callable[[], Sequence[float | None]]]


def rollout(draw: random.Random, is_right: bool) -> Rollout:
    """A wrong one is off by 1 or more, since Reasoning Gym rounds."""
    while True:
        numbers = [draw.randint(1, 10) for _ in range(4)]
        text, value = str(numbers[0]), Fraction(numbers[0])
        for number in numbers[1:]:
            sign = draw.choice("+-*/")
            text, value = f"({text} {sign} {number})", OPERATORS[sign](value, number)
        if value == 24 if is_right else abs(value - 24) >= 1:
            return numbers, text[1:-1], is_right


def through_finestep(batch: list[Rollout]) -> Callable[[], Sequence[float | None]]:
    import finestep

    truths = [json.dumps({"kind": "game24", "problem": " ".join(map(str, hand))}) for hand, _, _ in batch]
    replies = [[{"role": "assistant", "content": f"Solution: {text}"}] for _, text, _ in batch]
    return lambda: finestep.reward(completions=replies, ground_truth=truths)


def through_gym(batch: list[Rollout]) -> Callable[[], Sequence[float | None]]:
    import reasoning_gym

    score = reasoning_gym.get_score_answer_fn("puzzle24")
    return lambda: [score(text, {"metadata": {"numbers": hand}}) for hand, text, _ in batch]


def seconds_each(scorer: Scorer, size: int, batches: int, seed: int) -> float:
    """The median over batches that are all new, once as many have warmed it up."""
    draw = random.Random(seed)
    made = [[rollout(draw, draw.random() < 0.1) for _ in range(size)] for _ in range(2 * batches)]
    seconds = []
    for batch in made:
        call = scorer(batch)
        start = time.perf_counter()
        rewards = call()
        seconds.append(time.perf_counter() - start)
        if [reward == 1 for reward in rewards] != [is_right for _, _, is_right in batch]:
            sys.exit("a reward is wrong")
    return statistics.median(seconds[batches:]) / size


sys.path.insert(0, str(Path(__file__).parents[2] / "python"))
RUNS = {
    "batch": (through_finestep, BATCH, 20),
    "call": (through_finestep, 1, 5000),
    "gym": (through_gym, BATCH, 1),
}
print(seconds_each(*RUNS[sys.argv[1]], seed=int(sys.argv[2])))
