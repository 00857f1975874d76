import os
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[3]
USE = """
import finestep
[row] = finestep.generate("chain", count=1, format="chat")
assert finestep.reward(completions=["?"], ground_truth=[row["ground_truth"]]) == [0]
assert finestep.solve("3 3 8 8")["solvable"]
"""


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_in_a_clean_environment(tmp_path, source):
    def run(*command):
        subprocess.run(command, check=True, cwd=tmp_path, env={**os.environ, "PYTHONPATH": ""})

    run(sys.executable, "-m", "venv", "env")
    if source == "wheel":
        run("env/bin/pip", "wheel", "-q", REPOSITORY / "python")
        [wheel] = tmp_path.glob("finestep-*-py3-none-any.whl")
        run("env/bin/pip", "install", "-q", "--no-index", wheel)
    else:
        run("env/bin/pip", "install", "-q", f"git+{REPOSITORY.as_uri()}#subdirectory=python")
    run("env/bin/python", "-c", USE)
    # These load the packages that the wheel has to carry.
    run("env/bin/finestep", "generate", "game24", "--format", "sft", "-o", "rows.parquet")
    run("env/bin/finestep", "verify", "rows.parquet", "--keep", "all", "-o", "verdicts.jsonl")
    run("env/bin/finestep", "report", "verdicts.jsonl", "-o", "report.html")
    run("node", REPOSITORY / "dist/bin/finestep.cjs", "report", "verdicts.jsonl", "-o", "checkout.html")
    page = (tmp_path / "report.html").read_text()
    assert "<svg" in page
    assert page == (tmp_path / "checkout.html").read_text()
