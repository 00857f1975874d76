"""What test_ray.py runs in its network namespace."""

import json
import os
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this through test_ray.py"

import pytest  # noqa: E402
import ray  # noqa: E402
from ray.cluster_utils import Cluster  # noqa: E402
from support import cli, example, wait_until  # noqa: E402

import finestep.ray  # noqa: E402


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def works_on(node):
    """Whether one of the node's workers has a finestep child."""
    table = subprocess.run(["ps", "-eo", "pid=,ppid=,args="], capture_output=True, text=True).stdout
    processes = [line.split(maxsplit=2) for line in table.splitlines()]
    raylet = str(node.all_processes["raylet"][0].process.pid)
    workers = {pid for pid, parent, _ in processes if parent == raylet}
    return any(parent in workers and command.endswith(" relay") for _, parent, command in processes)


def check(cluster):
    doomed = cluster.add_node(num_cpus=1)
    cluster.wait_for_nodes()
    with ThreadPoolExecutor(1) as thread:
        options = {"count": 400_000, "seed": "a", "part_rows": 30_000}
        run = thread.submit(finestep.ray.label, "sudoku", "coloring", output="labels/", **options)
        wait_until(lambda: Path("labels/manifest.json").exists() and works_on(doomed), 300)
        wait_until(lambda: json.loads(Path("labels/manifest.json").read_text())["parts"], 300)
        assert not run.done()
        cluster.remove_node(doomed, allow_graceful=False)
        assert run.result()
    wait_until(lambda: sorted(node["Alive"] for node in ray.nodes()) == [False, True])
    cli("label", "sudoku", "coloring", "--count=400000", "--seed=a", "--part-rows=30000", "-o", "own-labels/")
    assert contents("labels") == contents("own-labels")

    cli("generate", "game24", "--count=50", "-o", "seen.jsonl")
    options = {"count": 3000, "format": "sft", "exclude": "seen.jsonl", "part_rows": 1000}
    assert finestep.ray.generate("game24", "chain", output="sft.parquet/", **options)
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    cli("generate", "game24", "chain", *flags, "-o", "own-sft.parquet/")
    assert contents("sft.parquet") == contents("own-sft.parquet")

    Path("bad.jsonl").write_text("{}\n")
    assert not finestep.ray.verify("sft.parquet", "bad.jsonl", output="verdicts/", strict=True)
    cli("verify", "sft.parquet", "bad.jsonl", "--strict", "-o", "own-verdicts/", check=False)
    assert contents("verdicts") == contents("own-verdicts")

    with pytest.raises(finestep.FinestepError, match="another value of seed"):
        finestep.ray.label("sudoku", "coloring", output="labels/", count=400_000, seed="b", part_rows=30_000)


cluster = Cluster(initialize_head=True, head_node_args={"num_cpus": 1, "include_dashboard": False})
try:
    os.environ["RAY_ADDRESS"] = cluster.address
    exec(example("server.md", "ray.init"), {})
    assert json.loads(Path("labels.parquet/manifest.json").read_text())["rows"] == 16
    check(cluster)
finally:
    ray.shutdown()
    cluster.shutdown()
