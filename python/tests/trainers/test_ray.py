"""Ray asks cloud metadata addresses and picks an outward address as it starts, so it gets no network."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path


def test_a_cluster_that_loses_a_node_writes_what_one_machine_does():
    # Short, since Ray's sockets live below it.
    with tempfile.TemporaryDirectory() as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        settings = {"HOME": home, "RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
        settings["PYTHONPATH"] = str(Path(__file__).parents[1])
        unshare = ["unshare", "-n"] if os.geteuid() == 0 else ["unshare", "-rn"]
        inside = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
        program = [sys.executable, Path(__file__).with_name("ray_cluster.py")]
        subprocess.run(
            [*unshare, *inside, *program], env=os.environ | settings, cwd=home, check=True, timeout=900
        )
