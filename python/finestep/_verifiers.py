"""What the two task sets for verifiers share."""

from typing import Any

import verifiers.v1 as vf
from pydantic import Field
from verifiers.v1.harnesses.null.harness import NullHarness

#: verifiers would otherwise rent a sandbox for each rollout, and a chat needs none.
LOCAL_AGENT = vf.AgentConfig(runtime=vf.SubprocessConfig())


class ChatHarness(NullHarness):
    """A plain chat. The default harness would give the model a shell."""


class PuzzleConfig(vf.TasksetConfig):
    kinds: list[str] = Field(default=["sudoku", "coloring", "game24", "grid"])
    count: int = 1000
    seed: str = "0"
    split: str | None = None
    difficulty: int | None = None
    options: dict[str, Any] | None = None
    """Any other option of `generate` or `label`."""

    def making(self) -> dict[str, Any]:
        return {**self.model_dump(include={"count", "seed", "split", "difficulty"}), **(self.options or {})}


class PuzzleData(vf.TaskData):
    ground_truth: str
    """The finestep row, as JSON."""
