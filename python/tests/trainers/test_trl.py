"""StepGRPOTrainer, by the advantages that reach TRL's loss and the parameters that come out."""

import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path
from statistics import mean, stdev

import pytest
import torch
from datasets import Dataset
from scripted import END, Recording, follow_curriculum, is_right, make_trainer
from support import example

import finestep
from finestep.trl import StepGRPOTrainer

HAND = {"prompt": "2 3 4 = 10", "ground_truth": json.dumps({"kind": "game24", "problem": "2 3 4 = 10"})}
OTHER = {"prompt": "Who?", "ground_truth": None}
RIGHT = "2 * 3 = 6\n6 + 4 = 10\nSolution: 2 * 3 + 4"
#: Replies, with their reward and the credit of their claims: half for each step, and -1/2 for a first error.
GROUP = {
    RIGHT + END: (1, {"2 * 3 = 6": 0.5, "6 + 4 = 10": 0.5}),
    "So 2 * 3 = 6, and I give up." + END: (0, {"2 * 3 = 6": 0.5}),
    "2 * 4 = 9" + END: (0, {"2 * 4 = 9": -0.5}),
    "No." + END: (0, {}),
}


def always(texts):
    return lambda prompts: list(texts) * (len(prompts) // len(texts))


def by_character(text, claims):
    credit = [0.0] * len(text)
    for claim, value in claims.items():
        credit[text.index(claim) : text.index(claim) + len(claim)] = [value / len(claim)] * len(claim)
    return credit


def trained(*arguments, **options):
    trainer = make_trainer(*arguments, **options)
    trainer.train()
    return trainer


@pytest.mark.parametrize(
    "config",
    [
        {},
        {"per_device_train_batch_size": 1, "gradient_accumulation_steps": 4},
        {"per_device_train_batch_size": 2, "steps_per_generation": 2, "num_iterations": 2, "max_steps": 4},
        {"pad_to_multiple_of": 16, "per_device_train_batch_size": 2, "gradient_accumulation_steps": 2},
    ],
)
def test_a_tokens_advantage_is_the_outcomes_plus_its_weighted_credit(tmp_path, config):
    trainer = trained(tmp_path, [HAND], always(GROUP), config=config, credit_weight=3)
    rewards = [reward for reward, _ in GROUP.values()]
    assert {text for text, _ in trainer.trained} == set(GROUP)
    for text, advantages in trainer.trained:
        reward, claims = GROUP[text]
        outcome = (reward - mean(rewards)) / (stdev(rewards) + 1e-4)
        assert advantages == pytest.approx(
            [outcome + 3 * value for value in by_character(text, claims)], abs=1e-5
        )
    logged = trainer.state.log_history[0]
    from_outcome = sum(len(text) * abs(reward - 0.25) / 0.5 for text, (reward, _) in GROUP.items())
    assert [logged[f"credit/{name}"] for name in ("positive", "negative", "share")] == pytest.approx(
        [1.5 / 4, -0.5 / 4, 6 / (6 + from_outcome)], rel=1e-3
    )


@pytest.mark.parametrize("replies", [always(GROUP), None], ids=["scripted", "sampled"])
def test_weight_0_is_trls_own_trainer(tmp_path, replies):
    def length(completions, **_):
        return [sum(map(ord, text)) / 1000 for text in completions]

    def parameters(**options):
        config = {"max_steps": 3, "per_device_train_batch_size": 2, "gradient_accumulation_steps": 4}
        config["max_completion_length"] = 200 if replies else 8
        trainer = trained(
            tmp_path, [HAND] * 4, replies, config=config, reward_funcs=[finestep.reward, length], **options
        )
        return torch.nn.utils.parameters_to_vector(trainer.model.parameters())

    own = parameters(kind=Recording)
    assert not torch.equal(
        own, torch.nn.utils.parameters_to_vector(make_trainer(tmp_path, [HAND]).model.parameters())
    )
    assert torch.equal(parameters(credit_weight=0), own)
    assert not replies or not torch.allclose(parameters(), own)


@pytest.mark.parametrize("scale", ["group", "batch", "none"])
@pytest.mark.parametrize("weight", [{}, {"credit_weight": 1000}], ids=["default", "huge"])
def test_a_right_reply_outranks_a_wrong_one(tmp_path, scale, weight):
    """Also a right one full of errors against a wrong one that is short and takes every step."""
    rng, size = random.Random(scale), 16
    kinds = {}

    def reply(solves):
        errors = [f"{rng.randint(2, 4)}*{n}=1\n" for n in rng.sample(range(2, 10), rng.choice([0, 1, 8]))]
        if solves:
            text = "".join(errors) + "Solution: 2*3+4" + END
        else:
            text = rng.choice(["", "2*3=6", "2*3+4=10", "2*3+4=10\nSolution: 2", *errors])
            # Without its end token, a reply counts as cut.
            text += "" if text.endswith("=10") else END
        kinds[text] = solves
        return text

    def replies(prompts):
        count = rng.choice([1, size - 1, rng.randint(1, size - 1)])
        return [reply(place < count) for place in range(size)]

    config = {
        "num_generations": size,
        "per_device_train_batch_size": size,
        "max_steps": 25,
        "scale_rewards": scale,
    }
    trainer = trained(tmp_path, [HAND], replies, config=config, **weight)
    assert len(trainer.trained) == 25 * size
    for start in range(0, len(trainer.trained), size):
        group = trainer.trained[start : start + size]
        # TRL's losses weigh a reply by the sum of its advantages, or by their mean.
        for rank in (sum, mean):
            right, wrong = (
                [rank(values) for text, values in group if kinds[text] == side] for side in (True, False)
            )
            assert min(right) > 0 > max(wrong)


def test_credit_has_its_whole_weight_where_all_replies_earn_the_same(tmp_path):
    """The mean of seven rewards of 0.1 is not exactly 0.1."""
    texts = [*GROUP, *GROUP][:7]
    config = {"num_generations": 7, "per_device_train_batch_size": 7}
    trainer = trained(tmp_path, [HAND], always(texts), config=config, reward_funcs=lambda **_: [0.1] * 7)
    for text, advantages in trainer.trained:
        assert advantages == pytest.approx(
            [8 * value for value in by_character(text, GROUP[text][1])], abs=1e-3
        )


@pytest.mark.parametrize(
    ("ending", "config", "paid"),
    [
        (END, {"max_completion_length": len(RIGHT) + 1}, 1),
        ("", {"max_completion_length": len(RIGHT)}, 0),
        ("", {}, 0),
        ("", {"generation_kwargs": {"stop_strings": ["4"]}}, 1),
        ("", {"generation_kwargs": {"stop_strings": ["?"]}, "max_completion_length": len(RIGHT)}, 0),
    ],
)
def test_rewards_are_told_which_replies_were_cut(tmp_path, ending, config, paid):
    """The replies are all the same, so their ids alone do not show it."""
    trainer = trained(tmp_path, [HAND], always([RIGHT + ending]), config=config)
    assert trainer.state.log_history[0]["reward"] == paid


def test_other_data_gets_no_credit(tmp_path):
    def other(ground_truth, **_):
        return [None if truth else 0.0 for truth in ground_truth]

    options = {"config": {"max_steps": 2}, "reward_funcs": [finestep.reward, other]}
    trainer = trained(tmp_path, [OTHER, HAND], always(GROUP), **options)
    assert [any(values) for _, values in trainer.trained] == [False] * 4 + [True] * 4
    assert [entry["credit/positive"] for entry in trainer.state.log_history[:2]] == pytest.approx(
        [0, 1.5 / 4]
    )


def test_a_tools_output_takes_no_credit_and_later_turns_are_read(tmp_path):
    text = f"Let me ask.{END}\t2 * 3 = 6, 2 * 4 = 9\t2*3=6{END}"
    [(seen, advantages), *_] = trained(tmp_path, [HAND], always([text]), credit_weight=1).trained
    assert advantages == pytest.approx(by_character(seen, {"2*3=6": 0.5}))


def test_masked_cut_replies_get_no_credit(tmp_path):
    trainer = trained(
        tmp_path, [HAND], always([RIGHT, RIGHT + END]), config={"mask_truncated_completions": True}
    )
    assert trainer.state.log_history[0]["credit/positive"] == pytest.approx(0.5)


def test_a_row_that_cannot_be_read_raises(tmp_path):
    with pytest.raises(finestep.FinestepError):
        trained(
            tmp_path,
            [{**HAND, "ground_truth": '{"kind": "game24"}'}],
            always(GROUP),
            reward_funcs=lambda **_: [0] * 4,
        )


@pytest.mark.parametrize("weight", [-1, float("nan"), float("inf"), "1"])
def test_a_bad_weight_is_refused(tmp_path, weight):
    with pytest.raises(finestep.FinestepError, match="credit_weight"):
        make_trainer(tmp_path, [HAND], credit_weight=weight)


def test_a_curriculum_needs_max_steps():
    with pytest.raises(finestep.FinestepError, match="max_steps"):
        StepGRPOTrainer("unread", train_dataset=finestep.Curriculum("game24"))


@pytest.fixture(scope="module")
def one_rank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    return folder, follow_curriculum(folder, batch=6)


def test_a_curriculum_is_drawn_from_and_told_as_by_hand(one_rank):
    _, run = one_rank
    curriculum = finestep.Curriculum("game24", template="{problem}", seed="a")
    for asked, logged in zip(run["asked"], run["logged"], strict=True):
        rows = [row for row in [next(curriculum) for _ in range(3)] for _ in range(4)]
        assert asked == [row["prompt"][0]["content"] for row in rows]
        curriculum.update(rows, [is_right(place, problem) for place, problem in enumerate(asked)])
        assert logged["curriculum/game24"] == pytest.approx(curriculum.levels["game24"])
    assert run["state"] == curriculum.state_dict()


def test_a_curriculum_is_told_of_right_answers_whatever_the_rewards(tmp_path, one_rank):
    run = follow_curriculum(tmp_path, batch=6, reward_funcs=[finestep.format_reward, finestep.step_reward])
    assert run["state"] == one_rank[1]["state"]


def test_a_resumed_run_goes_on_as_the_whole_one(tmp_path, one_rank):
    folder, whole = one_rank
    resumed = follow_curriculum(tmp_path, batch=6, resume=str(folder / "checkpoint-2"))
    assert (resumed["asked"], resumed["state"]) == (whole["asked"][2:], whole["state"])
    assert resumed["parameters"] == pytest.approx(whole["parameters"], abs=1e-6)


def test_evaluation_leaves_the_curriculum_alone(tmp_path):
    curriculum = finestep.Curriculum("game24")
    before = curriculum.state_dict()
    trainer = make_trainer(tmp_path, curriculum, always(GROUP), config={"per_device_eval_batch_size": 4})
    assert trainer.evaluate(Dataset.from_list([HAND]))["eval_credit/positive"] == pytest.approx(1.5 / 4)
    assert curriculum.state_dict() == before


@pytest.mark.skipif(sys.platform != "linux", reason="names the loopback interface")
def test_two_ranks_train_as_one(tmp_path, one_rank):
    """Each has six replies of a step's twelve, so one group lies on both."""
    shared = {"MASTER_ADDR": "127.0.0.1", "GLOO_SOCKET_IFNAME": "lo"}
    shared |= {"WORLD_SIZE": "2", "LOCAL_WORLD_SIZE": "2", "OMP_NUM_THREADS": "1"}
    ranks = [
        subprocess.Popen(
            [sys.executable, Path(__file__).with_name("scripted.py"), tmp_path],
            env={**os.environ, **shared, "RANK": rank, "LOCAL_RANK": rank},
        )
        for rank in "01"
    ]
    try:
        assert [rank.wait(300) for rank in ranks] == [0, 0]
    finally:
        for rank in ranks:
            rank.kill()
    first, second = (json.loads((tmp_path / rank).read_text()) for rank in "01")
    _, whole = one_rank
    assert [a + b for a, b in zip(first["asked"], second["asked"], strict=True)] == whole["asked"]
    assert first["state"] == second["state"] == whole["state"]
    assert first["parameters"] == pytest.approx(whole["parameters"], abs=1e-6)
    assert first["logged"] == [pytest.approx(entry, rel=1e-5) for entry in whole["logged"]]


def test_the_manuals_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small = "max_steps=1, max_completion_length=4, num_generations=2, per_device_train_batch_size=2"
    code = example("credit.md", "StepGRPOTrainer(")
    names = {}
    exec(re.sub(r"max_steps=[^)]*", f"{small}, use_cpu=True, bf16=False", code), names)
    assert {"credit/share", "curriculum/chain"} <= set(names["trainer"].state.log_history[-1])
