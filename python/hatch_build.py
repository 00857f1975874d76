"""Builds the JavaScript and the kernel, and puts them in the wheel with the packages that they import."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

RUNTIME_SUFFIXES = {".js", ".mjs", ".cjs", ".json", ".wasm"}
NOTICES = ("license", "licence", "notice", "copying")


def _is_shipped(path: Path) -> bool:
    return path.is_file() and (path.suffix in RUNTIME_SUFFIXES or path.name.lower().startswith(NOTICES))


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        repository = Path(self.root).parent
        if not (repository / "package.json").is_file():
            raise RuntimeError(
                "finestep's wheel is built from its repository: run `pip wheel ./python` there"
            )
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("building finestep needs Node.js 20.19 or later, with npm, on the path")
        subprocess.run([npm, "run", "--silent", "build"], cwd=repository, check=True)
        if version == "editable":
            return

        # Optional packages hold native code, which is not needed and would tie the wheel to a platform.
        packages = json.loads((repository / "package-lock.json").read_text())["packages"]
        folders = [
            name
            for name, entry in packages.items()
            if name and not entry.keys() & {"dev", "optional", "devOptional"}
        ]
        files = [repository / "package.json", repository / "LICENSE"]
        files += [path for folder in ["dist", *folders] for path in (repository / folder).rglob("*")]
        for path in filter(_is_shipped, files):
            build_data["force_include"][str(path)] = f"finestep/_js/{path.relative_to(repository).as_posix()}"
