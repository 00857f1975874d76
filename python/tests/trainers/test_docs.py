"""The manual's examples for TRL and Reasoning Gym. The others are run beside their own tests."""

import pytest
from support import example, rows_of
from trl import GRPOConfig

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


def test_reasoning_gym():
    names = {}
    exec(example("trainers.md", "create_dataset"), names)
    assert len(names["dataset"]) == 100
