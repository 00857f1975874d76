"""The experiment in examples/, at a size that shows only that it works."""

import json
import runpy
import sys
from argparse import Namespace
from pathlib import Path

import pytest

import finestep

SCRIPT = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "step_credit.py"))
SMALL = "--problems 300 --layers 1 --width 16 --warm-up-steps 3 --steps 2 --prompts 1 --points 2 --held-out 4"


@pytest.mark.parametrize("numbers", [3, 4])
def test_targets_are_held_out_and_worked_replies_stay_right(numbers):
    parts = SCRIPT["make_parts"](Namespace(problems=300, numbers=numbers, max_number=20, target="1..99"))
    problems = {
        name: {json.loads(row["ground_truth"])["problem"] for row in rows} for name, rows in parts.items()
    }
    targets = {name: {problem.partition("=")[2] for problem in some} for name, some in problems.items()}
    assert all(problems.values())
    assert not problems["warm-up"] & problems["train"]
    assert not (targets["warm-up"] | targets["train"]) & (targets["validation"] | targets["test"])
    assert not targets["validation"] & targets["test"]

    tokenizer = SCRIPT["make_tokenizer"]()
    replies = [tokenizer.decode(tokenizer.encode(row["worked"])) for row in parts["warm-up"]]
    assert {reply.count("\n") for reply in replies} == {numbers - 1}
    rollouts = [{**row, "completion": reply} for row, reply in zip(parts["warm-up"], replies, strict=True)]
    assert {(row["reward"], row["first_error"]) for row in finestep.annotate(rollouts)} == {(1, None)}


def test_it_runs_goes_on_and_refuses_to_mix_flags(tmp_path, monkeypatch):
    def main(flags):
        monkeypatch.setattr(
            sys, "argv", ["", "--output", str(tmp_path), *f"{SMALL} --weights 4 {flags}".split()]
        )
        SCRIPT["main"]()
        return {file.stem: file.stat().st_mtime_ns for file in tmp_path.glob("*-seed-*.json")}

    first = main("--seeds 1")
    assert set(first) == {"validation-weight-4-seed-1000", "test-weight-0-seed-0", "test-weight-4-seed-0"}
    curve = json.loads((tmp_path / "test-weight-4-seed-0.json").read_text())
    assert [point["step"] for point in curve] == [0, 1, 2]
    second = main("--seeds 2")
    assert first.items() < second.items()
    assert "| Difference | 0.0 ± 0.0 (0.0, 0.0) |" in (tmp_path / "results.md").read_text()
    with pytest.raises(SystemExit, match="other flags"):
        main("--steps 3")
