"""The manual's examples for TRL, verl and Reasoning Gym. The others are run beside their own tests."""

import subprocess

import pytest
from omegaconf import OmegaConf
from support import HAND, RIGHT, TRUTH, example, rows_of
from trl import GRPOConfig
from verl.trainer.ppo.reward import get_custom_reward_fn

import finestep


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_trl(tmp_path):
    small = {"num_generations": 2, "per_device_train_batch_size": 2, "max_completion_length": 4}
    names = {"finestep": finestep, "config": GRPOConfig(use_cpu=True, bf16=False, max_steps=1, **small)}
    exec(example("trainers.md", "GRPOTrainer("), names)
    names["trainer"].train()
    assert [verdict["kind"] for verdict in rows_of((tmp_path / "verdicts.jsonl").read_text())] == [
        "sudoku"
    ] * 2


def test_verl(tmp_path):
    subprocess.run(example("trainers.md", "--format verl"), shell=True, check=True)
    config = OmegaConf.create(example("trainers.md", "custom_reward_function"))
    assert (tmp_path / config.data.train_files).is_file()
    score = get_custom_reward_fn(config)
    given = {"data_source": f"finestep/{HAND['kind']}", "ground_truth": TRUTH}
    assert score(solution_str=f"I see.</think>{RIGHT}", **given) == 1
    assert score(solution_str=RIGHT, **given) == 0


def test_reasoning_gym():
    names = {}
    exec(example("trainers.md", "create_dataset"), names)
    assert len(names["dataset"]) == 100
