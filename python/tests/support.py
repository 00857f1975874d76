import contextlib
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

HAND = {"kind": "game24", "problem": "3 3 8 8"}
TRUTH = json.dumps(HAND)
RIGHT = "Solution: 8/(3-8/3)"
WRONG = "Solution: 6+6+6+6"
ENDLESS = "101 103 107 109 113 127 131 137 = 99999999999"


def cli(*words, check=True, **options):
    command = [sys.executable, "-m", "finestep", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=check, **options).stdout


@contextlib.contextmanager
def serving(*options):
    """A server on loopback, and its address."""
    command = [sys.executable, "-m", "finestep", "serve", "--port=0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield server, server.stderr.readline().split()[-1]
        finally:
            server.terminate()


def rows_of(text):
    return [json.loads(line) for line in text.splitlines()]


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def shared(*names):
    return Path(os.environ.get("FINESTEP_SHARED", Path(__file__).parents[3] / "shared"), *names)


def example(page, mark):
    """The one block of code on a page of the manual that has the mark, with few rows."""
    text = (Path(__file__).parents[2] / "docs" / page).read_text()
    [code] = [code for code in re.findall(r"^```\w+\n(.*?)^```", text, re.M | re.S) if mark in code]
    return re.sub(r"(?<=count[ =])[\d_]{3,}", "16", code)
