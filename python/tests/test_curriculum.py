import itertools
import json
import pickle
import random
import statistics
import unittest
import warnings
from collections import deque

import finestep

KINDS = ("sudoku", "coloring", "game24", "grid", "chain")


def take(curriculum, count):
    return list(itertools.islice(curriculum, count))


def question(row):
    return json.loads(row["ground_truth"])


def steps_of(row):
    return question(row)["problem"].count("|")


def train(curriculum, learner, batches, size=16, replies=4, delay=0):
    """Gives each batch's mean reward. `learner` gives the chance of success for a row in a batch."""
    dice = random.Random(1)
    waiting, means = deque(), []
    for batch in range(batches):
        drawn = take(curriculum, size)
        # The replies to one row all fare alike, which is the noisiest case.
        earned = [float(dice.random() < learner(row, batch)) for row in drawn]
        means.append(statistics.mean(earned))
        waiting.append((drawn * replies, earned * replies))
        if len(waiting) > delay:
            curriculum.update(*waiting.popleft())
    return means


#: They see only the problem's text, and not the level that the curriculum gave it.
LEARNERS = {
    "slips at every step": lambda row, batch: 0.9 ** (steps_of(row) - 1),
    "improves": lambda row, batch: (0.6 + 0.36 * min(1, batch / 150)) ** (steps_of(row) - 1),
    "forgets": lambda row, batch: (0.95 if batch < 60 else 0.7) ** (steps_of(row) - 1),
    "drops steeply": lambda row, batch: float(steps_of(row) <= 6),
    "drops steeply, further and further on": lambda row, batch: float(steps_of(row) <= 2 + batch / 10),
}


class Settling(unittest.TestCase):
    def test_within_a_tenth_of_the_target(self):
        for (name, learner), (target, delay) in itertools.product(
            LEARNERS.items(), [(0.5, 0), (0.25, 2), (0.8, 6)]
        ):
            with self.subTest(name, target=target, delay=delay):
                means = train(finestep.Curriculum("chain", success_rate=target), learner, 200, delay=delay)
                for start in (120, 160):
                    self.assertAlmostEqual(statistics.mean(means[start : start + 40]), target, delta=0.1)

    def test_with_single_rows_and_with_large_batches(self):
        for size, batches in [(1, 1500), (256, 20)]:
            means = train(finestep.Curriculum("chain"), LEARNERS["drops steeply"], batches, size)
            self.assertAlmostEqual(statistics.mean(means[-batches // 4 :]), 0.5, delta=0.1)

    def test_each_kind_by_itself(self):
        curriculum = finestep.Curriculum("chain:3", "sudoku")
        train(curriculum, lambda row, batch: row["kind"] == "sudoku", 80)
        rows = take(curriculum, 400)
        chains = [row for row in rows if row["kind"] == "chain"]
        boards = [question(row)["problem"] for row in rows if row["kind"] == "sudoku"]
        self.assertAlmostEqual(len(chains) / len(rows), 0.75, delta=0.07)
        # The defaults are 5 to 10 steps, and 48 blanks.
        self.assertEqual(statistics.median(map(steps_of, chains)), 1)
        self.assertGreater(statistics.median(board.count(".") for board in boards), 53)

    def test_a_guesser_does_not_climb(self):
        dice = random.Random(2)

        def copy_or_move(row):
            asked = question(row)
            state = dice.choice(finestep.moves(asked))["state"] if asked["solvable"] else asked["parent"]
            return f"Next state: {state}"

        for task, guess in [("check", lambda row: "Answer: (A)"), ("transition", copy_or_move)]:
            with self.subTest(task):
                curriculum = finestep.Curriculum("sudoku", task=task)
                earned = []
                for _ in range(12):
                    rows = take(curriculum, 32)
                    truths = [row["ground_truth"] for row in rows]
                    rewards = finestep.reward(completions=list(map(guess, rows)), ground_truth=truths)
                    curriculum.update(rows, rewards)
                    earned += rewards
                self.assertGreater(statistics.mean(earned), 0.45)
                self.assertLess(curriculum.levels["sudoku"], 1.2)
                train(curriculum, lambda row, batch: 1, 10, 32)
                self.assertGreater(curriculum.levels["sudoku"], 4)


class Rows(unittest.TestCase):
    def test_ranks_agree_and_seeds_differ(self):
        drawn = []
        for seed in ("a", "a", "b"):
            with finestep.Client() as client:
                curriculum = finestep.Curriculum("chain", "sudoku", seed=seed, client=client)
                train(curriculum, lambda row, batch: 0.8, 10, delay=1)
                drawn.append([row["ground_truth"] for row in take(curriculum, 50)])
        self.assertEqual(drawn[0], drawn[1])
        self.assertFalse(set(drawn[0]) & set(drawn[2]))

    def test_a_restored_one_goes_on_exactly(self):
        learner = LEARNERS["slips at every step"]
        first, restored = finestep.Curriculum("chain"), finestep.Curriculum("chain")
        train(first, learner, 50)
        unanswered = take(first, 16)
        take(restored, 300)
        restored.load_state_dict(json.loads(json.dumps(first.state_dict())))
        futures = []
        for curriculum in (pickle.loads(pickle.dumps(first)), first, restored):
            curriculum.update(unanswered, [1] * 16)
            futures.append((train(curriculum, learner, 30), take(curriculum, 20), curriculum.state_dict()))
        self.assertEqual(futures[1], futures[0])
        self.assertEqual(futures[2], futures[0])

    def test_only_the_train_split_and_few_repeats(self):
        for kind in KINDS:
            with self.subTest(kind), warnings.catch_warnings():
                warnings.simplefilter("error")
                curriculum = finestep.Curriculum(kind)
                rows = take(curriculum, 600)
                self.assertGreater(len({question(row)["problem"] for row in rows}), 500)
        # So few hands exist that the other splits can be listed whole.
        sizes = {"numbers": 4, "target": 24}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            held_out = {
                row["problem"]
                for split in ("validation", "test")
                for row in finestep.generate("game24", count=300, split=split, **sizes)
            }
        with self.assertWarnsRegex(UserWarning, "level [12] has few problems"):
            rows = take(finestep.Curriculum("game24", **sizes), 2000)
        self.assertGreater(len(held_out), 200)
        self.assertFalse(held_out & {question(row)["problem"] for row in rows})

    def test_what_is_given_stays_fixed_or_bounds_the_levels(self):
        curriculum = finestep.Curriculum("chain", "sudoku", min_steps=3, max_steps=7, size=6, difficulty=2)
        seen = []
        train(curriculum, lambda row, batch: seen.append(row) is None, 30)
        self.assertEqual({steps_of(row) for row in seen if row["kind"] == "chain"}, {3, 4, 5, 6, 7})
        self.assertEqual({len(question(row)["problem"]) for row in seen if row["kind"] == "sudoku"}, {36})
        self.assertEqual({question(row)["difficulty"] for row in seen}, {2})

    def test_every_level_gives_rows_without_a_warning(self):
        for task, kinds in [("solve", KINDS), ("transition", KINDS[:-1])]:
            for ladder in finestep._default._call("levels", kind=kinds, task=task):
                make = getattr(finestep, ladder["operation"])
                for level in ladder["levels"]:
                    with self.subTest(ladder["kind"], task=task, **level), warnings.catch_warnings():
                        warnings.simplefilter("error")
                        rows = make(ladder["kind"], count=2, task=task, split="train", **level)
                        # The curriculum lists these to learn what a guess earns.
                        self.assertTrue(task == "solve" or all(map(finestep.moves, rows)))
                        self.assertEqual(len(rows), 2)

    def test_a_single_level(self):
        curriculum = finestep.Curriculum("grid", size=3, difficulty=1)
        train(curriculum, lambda row, batch: 1, 3)
        self.assertEqual(curriculum.levels, {"grid": 1})

    def test_passes_over_other_rows_and_missing_rewards(self):
        curriculum = finestep.Curriculum("chain")
        rows = take(curriculum, 2)
        before = curriculum.state_dict()
        others = [None, "42", r"\frac12", '{"kind": "chain"}', '{"kind": "grid", "level": 1}']
        curriculum.update(
            [*rows, *({"ground_truth": truth} for truth in others)], [None, float("nan")] + [7] * 5
        )
        self.assertEqual(curriculum.state_dict(), before)

    def test_refusals(self):
        curriculum = finestep.Curriculum("chain")
        rows = take(curriculum, 2)
        for message, call in [
            ("name at least one", finestep.Curriculum),
            ("kind: expected one of", lambda: finestep.Curriculum("chess")),
            ("only task of a chain", lambda: finestep.Curriculum("chain", task="check")),
            ("between 0 and 1", lambda: finestep.Curriculum("chain", success_rate=1)),
            ("split", lambda: finestep.Curriculum("chain", split="test")),
            ("min_steps", lambda: finestep.Curriculum("chain", min_steps=5, max_steps=4)),
            ("max_stepz", lambda: finestep.Curriculum("chain", max_stepz=4)),
            ("1 rewards for 2 rows", lambda: curriculum.update(rows, [1])),
            ("from 0 to 1", lambda: curriculum.update(rows, [1, 2])),
            (
                "its seed",
                lambda: finestep.Curriculum("chain", seed=1).load_state_dict(curriculum.state_dict()),
            ),
            ("its levels", lambda: finestep.Curriculum("grid").load_state_dict(curriculum.state_dict())),
        ]:
            with self.subTest(message), self.assertRaisesRegex(finestep.FinestepError, message):
                call()
