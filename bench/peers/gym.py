"""Times Reasoning Gym. A line in has a task, its options and a duration. A line out has items a second."""

import json
import sys
import time
from typing import Any

import reasoning_gym


def items_per_second(task: str, options: dict[str, Any], seconds: float) -> float:
    dataset = reasoning_gym.create_dataset(task, size=10**6, **options)
    items: list[dict[str, Any]] = []
    start = time.perf_counter()
    while (spent := time.perf_counter() - start) < seconds:
        items.append(dataset[len(items)])
    for item in items:
        answer = item["answer"] or json.dumps(item["metadata"]["possible_answer"])
        if dataset.score_answer(answer, item) != 1:
            sys.exit(f"{task} gave a wrong answer: {answer}")
    return len(items) / spent


for line in sys.stdin:
    print(items_per_second(**json.loads(line)), flush=True)
