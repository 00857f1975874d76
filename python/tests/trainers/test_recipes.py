import json
import subprocess
import sys
from pathlib import Path

import pytest
from support import cli, example, rows_of, shared

EXAMPLES = Path(__file__).parents[3] / "examples"
STEPS, BATCH = 3, 4
ON_A_CPU = [
    *example("trainers.md", "python examples/").replace("\\\n", "").split()[2:],
    *f"--per_device_train_batch_size {BATCH} --logging_steps 1".split(),
    *f"--save_steps {STEPS} --save_only_model".split(),
]


def train(recipe, folder, *flags):
    command = [sys.executable, EXAMPLES / recipe, *ON_A_CPU, "--output_dir", folder, *flags]
    subprocess.run(command, check=True)
    assert (folder / "model.safetensors").is_file()
    history = json.loads((folder / f"checkpoint-{STEPS}" / "trainer_state.json").read_text())["log_history"]
    assert [entry["step"] for entry in history] == list(range(1, STEPS + 1))
    return history


def test_chains_grow_longer(tmp_path):
    history = train("grpo_chains.py", tmp_path, "--chains", "6", "--shortest", "2", "--longest", "4")
    assert all({"rewards/finestep/mean", "rewards/finestep_steps/mean"} <= set(entry) for entry in history)
    log = tmp_path / "verdicts.jsonl"
    lengths = [len(verdict["chain_steps"]) for verdict in rows_of(log.read_text())]
    assert lengths == [2] * BATCH + [3] * BATCH + [4] * BATCH
    assert json.loads(cli("report", log, "--json"))["rows"] == STEPS * BATCH


@pytest.mark.parametrize("control", [[], ["--maths_only"]])
def test_states_mix_with_maths(tmp_path, control):
    maths = tmp_path / "maths.jsonl"
    sums = [{"problem": f"What is {n} + {n}?", "answer": 2 * n} for n in range(6)]
    maths.write_text("\n".join(map(json.dumps, sums)))
    flags = ["--maths", maths, "--published", shared("data", "finereason"), "--rows", "6", *control]
    history = train("grpo_states_and_maths.py", tmp_path, *flags)
    assert any(entry["rewards/maths_reward/mean"] >= 0 for entry in history)
    log = tmp_path / "verdicts.jsonl"
    tasks = [verdict["task"] for verdict in rows_of(log.read_text())]
    assert len(tasks) == (0 if control else 4)
    assert set(tasks) <= {"check", "transition"}
