"""The task set `finestep-tasks` for verifiers: one question, with tools if they are asked for."""

import asyncio
from collections.abc import Iterator

import verifiers.v1 as vf
from pydantic import Field

import finestep
from finestep._rewards import score_or_raise
from finestep._verifiers import LOCAL_AGENT, ChatHarness, PuzzleConfig, PuzzleData

__all__ = ["ChatHarness", "PuzzleEnv", "PuzzleTaskset"]


class PuzzleTaskConfig(vf.TaskConfig):
    tools: list[str] = Field(default=[])
    """Any of calculator, solver and python."""
    thinking: bool = False
    strict: bool = False
    require_progress: bool = False


class PuzzleTask(vf.Task[PuzzleData, vf.State, PuzzleTaskConfig]):
    @classmethod
    def toolsets(cls, config: PuzzleTaskConfig) -> list[vf.Toolset]:
        # That module is also run as a program, which must not find itself imported already.
        from finestep_tasks.tools import PuzzleTools, PuzzleToolsConfig

        return [PuzzleTools(PuzzleToolsConfig(names=config.tools))] if config.tools else []

    @vf.reward(weight=1.0)
    async def correct(self, trace: vf.Trace) -> float:
        rollout = {
            "ground_truth": self.data.ground_truth,
            "completion": [message.model_dump() for message in trace.assistant_messages],
            "finish_reason": "length" if trace.is_truncated else "stop",
        }
        options = self.config.model_dump(include={"thinking", "strict", "require_progress"})
        verdict = await asyncio.to_thread(lambda: finestep.verify(rollout, **options))
        trace.info["verdict"] = verdict
        return score_or_raise(verdict)


class PuzzleTasksetConfig(PuzzleConfig):
    tasks: list[str] = Field(default=["solve"])
    """Any of solve, check, transition and trace."""
    task: PuzzleTaskConfig = PuzzleTaskConfig()


class PuzzleTaskset(vf.Taskset[PuzzleTask, PuzzleTasksetConfig]):
    def load(self) -> Iterator[PuzzleTask]:
        config = self.config
        make = finestep.label if {"check", "transition"} & set(config.tasks) else finestep.generate
        for row in make(*config.kinds, task=config.tasks, format="chat", **config.making()):
            data = PuzzleData(prompt=row["prompt"][-1]["content"], ground_truth=row["ground_truth"])
            yield PuzzleTask(data, config.task)


class PuzzleEnvConfig(vf.EnvConfig):
    agent: vf.AgentConfig = LOCAL_AGENT


class PuzzleEnv(vf.Env[PuzzleEnvConfig]):
    async def run(self, task: PuzzleTask, agents: vf.Agents) -> None:
        await agents.agent.run(task)
