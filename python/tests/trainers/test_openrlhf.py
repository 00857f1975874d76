"""The manual's OpenRLHF command, through OpenRLHF's own options, data set and call for rewards."""

import ast
import asyncio
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import openrlhf
import pytest
from openrlhf.datasets import PromptDataset
from openrlhf.datasets.utils import blending_datasets
from openrlhf.utils.agent import SingleTurnAgentExecutor
from support import cli, example, rows_of
from transformers import AutoTokenizer


@pytest.fixture
def address():
    command = [sys.executable, "-m", "finestep", "serve", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            yield re.search(r"127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.terminate()


def parse(words, monkeypatch):
    """Runs the script's main block, which parses and checks its options. The rest needs GPUs and Ray."""
    script = Path(openrlhf.__file__).parents[1] / f"{words[2].replace('.', '/')}.py"
    main = ast.parse(script.read_text()).body[-1]
    monkeypatch.setattr(sys, "argv", words[2:])
    names = {"train": lambda args: None}
    exec("import argparse, os; from datetime import datetime", names)
    exec(compile(ast.Module(main.body, []), script, "exec"), names)
    return names["args"]


def test_rows_load_and_replies_are_paid(tmp_path, monkeypatch, address):
    monkeypatch.chdir(tmp_path)
    subprocess.run(example("trainers.md", "-o train.jsonl"), shell=True, check=True)
    command = example("trainers.md", "openrlhf.cli").replace("\\\n", "").replace("127.0.0.1:8024", address)
    args = parse(shlex.split(command), monkeypatch)
    strategy = SimpleNamespace(args=args, print=print, is_rank_0=lambda: False)
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    rows = blending_datasets(args.data.prompt_dataset, None, strategy, dataset_split=args.data.prompt_split)
    dataset = PromptDataset(rows, tokenizer, strategy, args.data.input_template)
    worked = rows_of(cli("convert", args.data.prompt_dataset, "--format", "sft", "--max-chars", 10**5))
    executor = SingleTurnAgentExecutor(args.reward.remote_url)

    def roll_out(prompt, label, reply):
        async def generate(*_, **__):
            ids = [*tokenizer.encode(reply), tokenizer.eos_token_id]
            return SimpleNamespace(outputs=[SimpleNamespace(token_ids=ids, finish_reason="stop")])

        sampling = SimpleNamespace(max_tokens=args.rollout.max_new_tokens, logprobs=None)
        engine = SimpleNamespace(generate=generate)
        return asyncio.run(executor.execute(prompt, label, sampling, args.data.max_len, tokenizer, engine))

    assert len(dataset) == 16
    for (_, prompt, label, _), row in zip(dataset, worked, strict=True):
        right = roll_out(prompt, label, row["completion"][-1]["content"])
        assert row["prompt"][0]["content"] in tokenizer.decode(right["observation_tokens"])
        assert len(right["observation_tokens"]) <= args.data.max_len
        assert (right["reward"], roll_out(prompt, label, "I do not know.")["reward"]) == ([1], [0])
