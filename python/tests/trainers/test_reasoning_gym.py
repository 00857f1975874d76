import json

import pytest
import reasoning_gym
from reasoning_gym.composite import DatasetSpec
from reasoning_gym.factory import create_curriculum

import finestep.reasoning_gym

NAMES = [f"finestep_{kind}" for kind in ("sudoku", "coloring", "game24", "grid", "chain")]


def truth_of(item):
    return json.loads(item["metadata"]["ground_truth"])


def answer_of(item):
    return item["answer"] or json.dumps(item["metadata"]["possible_answer"])


@pytest.mark.parametrize("name", NAMES)
def test_items_follow_from_seed_and_index_and_are_scored(name):
    dataset = reasoning_gym.create_dataset(name, size=300, seed=1)
    items = list(dataset)
    assert items[299] == reasoning_gym.create_dataset(name, size=10**9, seed=1)[299]
    assert items[0] != reasoning_gym.create_dataset(name, seed=2)[0]
    assert len({item["question"] for item in items}) > 290
    score = reasoning_gym.get_score_answer_fn(items[0]["metadata"]["source_dataset"])
    assert {score(answer_of(item), item) for item in items} == {1}
    assert {score(wrong, item) for item in items for wrong in (None, "", "6+6+6+6+")} == {0}


@pytest.mark.parametrize("name", NAMES)
def test_the_curriculum_raises_the_difficulty(name):
    curriculum = create_curriculum(name)
    for level in range(5):
        curriculum.set_global_level(level)
        config = curriculum.generate_configuration({"seed": 1})
        assert truth_of(reasoning_gym.create_dataset(name, **vars(config))[0])["difficulty"] == level + 1
    assert getattr(config, "max_steps", 30) == 30


def test_a_mix_with_the_gym_s_own_tasks():
    specs = [DatasetSpec("finestep_sudoku", 1, {"task": "check"}), DatasetSpec("leg_counting", 1, {})]
    mix = reasoning_gym.create_dataset("composite", size=20, seed=1, datasets=specs)
    assert {item["metadata"]["source_dataset"] for item in mix} == {"finestep_sudoku", "leg_counting"}
    assert {mix.score_answer(item["answer"], item) for item in mix} == {1}


def test_every_item_that_is_written_names_a_data_set_that_scores_it():
    kinds = [name.removeprefix("finestep_") for name in NAMES]
    items = finestep.generate(*kinds, count=20, format="reasoning-gym")
    items += finestep.label(*kinds[:-1], count=16, task="check", format="reasoning-gym")
    for item in items:
        score = reasoning_gym.get_score_answer_fn(item["metadata"]["source_dataset"])
        assert score(answer_of(item), item) == 1
        # Some of Reasoning Gym's own scorers pay 0.01 for anything.
        assert score(None, item) <= 0.01
    assert set(NAMES) < {item["metadata"]["source_dataset"] for item in items}
