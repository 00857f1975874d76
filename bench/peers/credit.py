"""Times token credit for a batch of the rollouts on standard input, once others have warmed it up."""

import json
import random
import re
import statistics
import sys
import time
from pathlib import Path

WARM_UP = 10
TIMED = 3
#: Cuts text about as finely as a tokenizer does.
TOKEN = re.compile(r" ?[^\W\d]{1,6}|\d| ?\S|\s+")


def seconds_for(rollouts: list[dict[str, str]]) -> float:
    from finestep._credit import credit_batch

    offsets = [[token.span() for token in TOKEN.finditer(row["completion"])] for row in rollouts]
    start = time.perf_counter()
    credits = credit_batch(rollouts, offsets)
    seconds = time.perf_counter() - start
    sums = [sum(credit) for credit in credits]
    if list(map(len, credits)) != list(map(len, offsets)) or not -1.001 < min(sums) < 0 < max(sums) < 1.001:
        sys.exit("the credit is wrong")
    return seconds


sys.path.insert(0, str(Path(__file__).parents[2] / "python"))
size, seed = map(int, sys.argv[1:])
rollouts = [json.loads(line) for line in sys.stdin]
draw = random.Random(seed)
seconds = [seconds_for(draw.sample(rollouts, size)) for _ in range(WARM_UP + TIMED)]
print(statistics.median(seconds[WARM_UP:]))
