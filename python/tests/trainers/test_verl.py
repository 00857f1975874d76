import pickle

import pytest
from omegaconf import OmegaConf
from support import cli, rows_of
from transformers import AutoTokenizer
from verl.trainer.ppo.reward import get_custom_reward_fn
from verl.utils.dataset.rl_dataset import RLHFDataset

import finestep

MAKE = ["generate", "sudoku", "coloring", "game24", "grid", "chain", "--count", "20", "--task", "solve"]


@pytest.mark.parametrize("path", ["pkg://finestep", finestep.__file__])
def test_verl_loads_our_function_and_our_parquet(tmp_path, path):
    named = {"path": path, "name": "compute_score", "reward_kwargs": {"strict": True}}
    score = get_custom_reward_fn(OmegaConf.create({"reward": {"custom_reward_function": named}}))
    score = pickle.loads(pickle.dumps(score))
    cli(*MAKE, "--format", "verl", "-o", tmp_path / "train.parquet")
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    config = OmegaConf.create({"cache_dir": str(tmp_path), "max_prompt_length": 4096})
    dataset = RLHFDataset(str(tmp_path / "train.parquet"), tokenizer, config)
    worked = rows_of(cli(*MAKE, "--format", "sft"))
    assert len(dataset) == len(worked) == 20
    for item, row in zip(dataset, worked, strict=False):
        assert item["raw_prompt"] == row["prompt"]
        given = {name: item[name] for name in ("data_source", "extra_info")}
        given["ground_truth"] = item["reward_model"]["ground_truth"]
        assert score(solution_str=row["completion"][-1]["content"], **given) == 1
        assert score(solution_str="I do not know.", **given) == 0
