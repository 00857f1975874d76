"""The manual's verl command, through verl's own settings, data set, agent loop, reward loop and estimators.

Nothing starts Ray: the model's server, the actors' handles and the TransferQueue store are stand-ins.
"""

import asyncio
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import hydra
import numpy
import pytest
import torch
from support import HAND, TRUTH, cli, example, rows_of
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer
from verl import DataProto
from verl.experimental.reward_loop.reward_loop import RewardLoopWorker
from verl.trainer.ppo.utils import create_rl_dataset, need_critic, need_reference_policy
from verl.utils.config import validate_config
from verl.workers.rollout.replica import TokenOutput

import finestep
import finestep.verl

STORE = sys.modules["transfer_queue"] = mock.MagicMock(KVBatchMeta=object)

from verl.trainer.ppo.v1 import agent_loop_tq  # noqa: E402
from verl.trainer.ppo.v1.utils import compute_advantage_for_multi_trajectories  # noqa: E402

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
COMMAND = shlex.split(example("trainers.md", "verl.trainer.main_ppo").replace("\\\n", ""))
CREDIT = example("trainers.md", "VERL_USE_EXTERNAL_MODULES").split()

STEPS = "8 / 3 = 8/3\n3 - 8/3 = 1/3\n8 / (1/3) = 24\n"
END = "</think>Solution: 8/(3-8/3)"
REPLIES = [
    f"So 3 * 8 = 25.\n{STEPS}{END}",
    f"{STEPS}{END}",
    "8 / 3 = 8/3\nNo, 3 + 8 = 12.</think>Solution: 3+3+8+8",
    "I do not know.</think>Sorry.",
]


def settings(*more):
    with hydra.initialize_config_module("verl.trainer.config", version_base=None):
        return hydra.compose("ppo_trainer", [*COMMAND[3:], f"actor_rollout_ref.model.path={MODEL}", *more])


@pytest.fixture(autouse=True)
def without_ray(monkeypatch):
    # Ray starts itself at the first call that needs it, and then reaches beyond loopback.
    monkeypatch.setattr("ray.init", lambda *_, **__: pytest.fail("something started Ray"))
    monkeypatch.setattr(agent_loop_tq, "list_of_dict_to_tensordict", list)


@pytest.fixture(scope="module")
def tokenizer():
    return AutoTokenizer.from_pretrained(MODEL)


def hand(**changes):
    return {
        "raw_prompt": [{"role": "user", "content": finestep.prompt(HAND)}],
        "data_source": "finestep/game24",
        "reward_model": {"ground_truth": TRUTH},
        "extra_info": {},
        **changes,
    }


def roll_out(config, items, replies):
    """What verl stores for each item when the model gives its reply's ids."""

    async def run():
        script, stored = iter(replies), []

        async def generate(**_):
            return TokenOutput(token_ids=next(script), stop_reason="completed")

        async def put(fields, **_):
            stored.extend(fields)

        STORE.async_kv_batch_put = put
        handle = SimpleNamespace(compute_score=SimpleNamespace(remote=RewardLoopWorker(config).compute_score))
        worker_class = agent_loop_tq.AgentLoopWorkerTQ.__ray_actor_class__
        worker = worker_class(config, SimpleNamespace(generate=generate), None, [handle])
        for place, item in enumerate(items):
            await worker._run_agent_loop(
                {},
                {"step": 1, "sample_index": 0, "rollout_n": place, "validate": False},
                agent_name=config.actor_rollout_ref.rollout.agent.default_agent_loop,
                **{**item, "uid": "a", "session_id": place, "global_steps": 1},
            )
        return stored

    return asyncio.run(run())


def advantages_of(config, stored, hidden=()):
    """As verl's trainer asks for them. `hidden` tokens are masked, as its rejection sampling may do."""
    rewards, mask = (
        pad_sequence([one[name] for one in stored], batch_first=True)
        for name in ("rm_scores", "response_mask")
    )
    for place in hidden:
        mask[place] = 0
    data = DataProto.from_dict(
        {"token_level_rewards": rewards, "response_mask": mask},
        {"uid": numpy.array(["a"] * len(stored), dtype=object)},
    )
    return compute_advantage_for_multi_trajectories(
        data,
        [f"a_{place}_0" for place in range(len(stored))],
        config.algorithm.adv_estimator,
        norm_adv_by_std_in_grpo=config.algorithm.norm_adv_by_std_in_grpo,
        config=config.algorithm,
    ).batch["advantages"]


def train_step(config, tokenizer, replies=REPLIES):
    ids = [[*tokenizer.encode(reply), tokenizer.eos_token_id] for reply in replies]
    stored = roll_out(config, [hand() for _ in ids], ids)
    return stored, advantages_of(config, stored)


@pytest.mark.parametrize("more", [[], CREDIT])
def test_verl_accepts_the_settings(more):
    config = settings(*more)
    validate_config(config, need_reference_policy(config), need_critic(config))
    page = (Path(__file__).parents[3] / "docs/trainers.md").read_text()
    assert int(re.search(r"--count (\d+).*train\.parquet", page)[1]) >= config.data.train_batch_size


def test_both_files_load_and_no_prompt_is_clipped_or_dropped(tmp_path, monkeypatch, tokenizer):
    monkeypatch.chdir(tmp_path)
    subprocess.run(example("trainers.md", "--format verl"), shell=True, check=True)
    longest = "label sudoku coloring grid --difficulty 5 --task transition --count 16 --format verl"
    cli(*longest.split(), "-o", "longest.parquet")
    config = settings(f"+data.cache_dir={tmp_path}")
    for files in (config.data.train_files, config.data.val_files, "longest.parquet"):
        dataset = create_rl_dataset(files, config.data, tokenizer, None)
        items = [dataset[place] for place in range(16)]
        worked = rows_of(cli("convert", files, "--format", "sft", "--thinking", "--max-chars", 10**6))
        answers = ["</think>" + row["completion"][-1]["content"].split("</think>")[1] for row in worked]
        stored = roll_out(config, items, [tokenizer.encode(answer) for answer in answers])
        for item, one in zip(items, stored, strict=True):
            assert item["raw_prompt"][0]["content"] in tokenizer.decode(one["prompts"])
            assert one["rm_scores"].sum() == 1


def test_a_worker_s_import_of_verl_registers_both_parts():
    code = (
        "from verl.trainer.ppo.core_algos import get_adv_estimator_fn\n"
        "from verl.experimental.agent_loop.agent_loop import _agent_loop_registry\n"
        "get_adv_estimator_fn('finestep'), _agent_loop_registry['finestep']"
    )
    variables = settings(*CREDIT).ray_kwargs.ray_init.runtime_env.env_vars
    subprocess.run([sys.executable, "-c", code], env={**os.environ, **variables}, check=True)


@pytest.mark.parametrize("weight", [None, 0.25])
def test_an_advantage_is_grpo_s_plus_the_weighted_credit(tokenizer, weight):
    config = settings(*CREDIT, *([f"+algorithm.credit_weight={weight}"] if weight else []))
    stored, advantages = train_step(config, tokenizer)
    assert [one["rm_scores"].sum().item() for one in stored] == [1, 1, 0, 0]
    _, plain = train_step(settings(), tokenizer)
    added = (advantages - plain) / (weight or finestep._advantages.CREDIT_WEIGHT)
    for reply, tokens in zip(REPLIES, added.tolist(), strict=True):
        offsets = tokenizer(reply, return_offsets_mapping=True)["offset_mapping"]
        credit = finestep.token_credit({**HAND, "completion": reply}, offsets)
        assert tokens == pytest.approx(credit + [0] * (len(tokens) - len(credit)), abs=1e-5)
    assert added[0].min() < 0 < added[0].max() and not added[3].any()
    # The second reply's credit is its whole reward, which leaves nothing to mark its last token with.
    assert added[1].sum() == pytest.approx(1, abs=1e-4)
    last = (0, len(stored[0]["rm_scores"]) - 1)
    advantages[last] = 0
    assert torch.equal(advantages_of(config, stored, hidden=[last]), advantages)


@pytest.mark.parametrize("more", [[], ["algorithm.norm_adv_by_std_in_grpo=False"]])
def test_weight_0_is_grpo(tokenizer, more):
    _, ours = train_step(settings(*CREDIT, *more, "+algorithm.credit_weight=0"), tokenizer)
    _, theirs = train_step(settings(*more), tokenizer)
    assert theirs.any() and torch.equal(ours, theirs)


def test_credit_never_lifts_a_wrong_reply_over_a_right_one(tokenizer):
    config = settings(*CREDIT, "+algorithm.credit_weight=1000")
    _, advantages = train_step(config, tokenizer, [f"So 3 * 8 = 25.\n{END}", "8 / 3 = 8/3\n</think>Sorry."])
    right, wrong = advantages
    assert right.min() < 0 < wrong.max()
    assert wrong.sum() < 0 < right.sum()


def test_equal_rewards_stay_equal_whatever_their_credit():
    dice = numpy.random.default_rng(1)
    for reward in (0, 1, 1 / 3):
        credits = [dice.uniform(-1, 1, length) / length for length in range(1, 400)]
        sums = {torch.tensor(finestep.verl._token_rewards(list(one), reward)).sum().item() for one in credits}
        assert list(sums) == [pytest.approx(reward, abs=1e-6)]


def test_a_reply_that_was_cut_after_its_answer_is_not_paid(tokenizer):
    ids = tokenizer.encode(f"{STEPS}{END}\n\nThat is all.")
    limit = f"data.max_response_length={len(ids) + 1}"
    replies = [[*ids, *tokenizer.encode("\n")], [*ids, tokenizer.eos_token_id]]
    for more, paid in [([], [1, 1]), (CREDIT, [0, 1])]:
        stored = roll_out(settings(limit, *more), [hand(), hand()], replies)
        assert [one["rm_scores"].sum().item() for one in stored] == paid


def test_other_data_gets_its_own_reward_and_no_credit(tokenizer):
    config = settings(*CREDIT, "reward.custom_reward_function.path=null")
    maths = hand(data_source="openai/gsm8k", reward_model={"ground_truth": "24"})
    [one] = roll_out(config, [maths], [tokenizer.encode(f"{STEPS}#### 24")])
    assert one["rm_scores"].nonzero().numel() == 1 and one["rm_scores"][-1] == 1


def test_settings_under_which_credit_cannot_arrive(tokenizer):
    with pytest.warns(UserWarning, match="default_agent_loop"):
        stored, _ = train_step(settings("algorithm.adv_estimator=finestep"), tokenizer)
    for wrong in ("algorithm.use_kl_in_reward=True", "+algorithm.credit_weight=-1"):
        with pytest.raises(finestep.FinestepError, match=re.search(r"\.(\w+)", wrong)[1]):
            advantages_of(settings(*CREDIT, wrong), stored)
