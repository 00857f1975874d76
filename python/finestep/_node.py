"""Finds Node.js and finestep's command line."""

import functools
import re
import shutil
import subprocess
from pathlib import Path

from finestep._errors import FinestepError

OLDEST_NODE = (20, 19)
ADVICE = "Install Node.js 20.19 or later, from nodejs.org or with `conda install -c conda-forge nodejs`."


@functools.cache
def _checked(node: str) -> str:
    version = subprocess.run([node, "--version"], capture_output=True, text=True, check=False).stdout.strip()
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_NODE:
        raise FinestepError("no_node", f"finestep cannot run on Node.js {version}. {ADVICE}")
    return node


def command() -> list[str]:
    """What runs finestep's command line, before its arguments."""
    node = shutil.which("node")
    if node is None:
        raise FinestepError("no_node", f"finestep needs `node` on the path. {ADVICE}")
    package = Path(__file__).resolve().parent
    # A wheel carries the build. In a checkout, it is the repository's.
    for root in (package / "_js", package.parent.parent):
        main = root / "dist" / "bin" / "finestep.cjs"
        if main.is_file():
            return [_checked(node), str(main)]
    raise FinestepError("internal", "finestep is not built; run `npm run build` in its repository")
