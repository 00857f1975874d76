"""Scores rules that never search on `label`'s rows: each cue alone, and boosted trees on all of them.

Each rule is fitted on the split train and scored on the split test. It sees the features of a state and of
its dead child, and their differences. Hands are few, so their rules are also scored on another seed of train.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from itertools import accumulate

from features import KINDS, Features
from sklearn.ensemble import HistGradientBoostingClassifier

ROWS = 8000
MAX_CUE, MAX_HAND_CUE, MAX_TREES = 0.55, 0.58, 0.60

Examples = tuple[list[Features], list[bool]]


def draw(node: str, kind: str, *options: str) -> Examples:
    command = [node, os.path.join("dist", "bin", "finestep.cjs"), "label", kind, "--task", "check"]
    run = subprocess.run([*command, "--count", str(ROWS), *options], stdout=subprocess.PIPE, check=True)
    rows = [json.loads(line) for line in run.stdout.splitlines()]
    examples = []
    for row in rows:
        state, child = (KINDS[kind](row["problem"], row[column]) for column in ("state", "dead_child"))
        features = state | {f"child's {name}": value for name, value in child.items()}
        if kind != "game24":
            features |= {f"change in {name}": child[name] - value for name, value in state.items()}
        examples.append(features | {"depth": row["depth"]})
    return examples, [row["solvable"] for row in rows]


def accuracy(guesses: list[bool], labels: list[bool]) -> float:
    return sum(guess == label for guess, label in zip(guesses, labels, strict=True)) / len(labels)


def score_cue(name: str, train: Examples, test: Examples) -> float:
    """The better of a table with a label for each value, and the best threshold."""
    margins: Counter[float] = Counter()
    for features, label in zip(*train, strict=True):
        margins[features[name]] += 1 if label else -1
    values = sorted(margins)
    lead, bound = max(
        zip(accumulate(margins[value] for value in values), values, strict=True),
        key=lambda pair: abs(pair[0]),
    )
    cues = [features[name] for features in test[0]]
    by_table = [margins[cue] > 0 for cue in cues]
    by_threshold = [(cue <= bound) == (lead > 0) for cue in cues]
    return max(accuracy(by_table, test[1]), accuracy(by_threshold, test[1]))


def score_trees(train: Examples, test: Examples) -> float:
    model = HistGradientBoostingClassifier(max_iter=200, random_state=0)
    model.fit([list(features.values()) for features in train[0]], train[1])
    return accuracy(list(model.predict([list(features.values()) for features in test[0]])), test[1])


def main(node: str, *kinds: str) -> int:
    print("kind, difficulty, scored on: best single cue; boosted trees")
    misses = 0
    for kind in kinds or KINDS:
        for difficulty in ("3", "5"):
            level = ("--difficulty", difficulty)
            train = draw(node, kind, *level, "--split", "train", "--seed", "fit")
            for split in ("test", "train") if kind == "game24" else ("test",):
                test = draw(node, kind, *level, "--split", split, "--seed", "score")
                cue, name = max((score_cue(name, train, test), name) for name in train[0][0])
                line = f"{kind}, {difficulty}, {split}: {cue:.1%} ({name})"
                if kind == "game24":
                    misses += cue > MAX_HAND_CUE
                else:
                    trees = score_trees(train, test)
                    line += f"; {trees:.1%}"
                    misses += cue > MAX_CUE or trees > MAX_TREES
                print(line, flush=True)
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
