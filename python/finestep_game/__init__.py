"""The task set `finestep-game` for verifiers: the model plays one move, or `undo`, a turn."""

import asyncio
import json
from collections.abc import Iterator

import verifiers.v1 as vf

import finestep
from finestep._verifiers import LOCAL_AGENT, ChatHarness, PuzzleConfig, PuzzleData

__all__ = ["ChatHarness", "GameEnv", "GameTaskset"]


class GameTask(vf.Task[PuzzleData]):
    pass


class GameTaskset(vf.Taskset[GameTask, PuzzleConfig]):
    def load(self) -> Iterator[GameTask]:
        for row in finestep.generate(*self.config.kinds, **self.config.making()):
            start = {"kind": row["kind"], "problem": row["problem"]}
            data = PuzzleData(
                id=row["id"], prompt=finestep.prompt(start, turn=True), ground_truth=json.dumps(start)
            )
            yield GameTask(data, self.config.task)


class GameEnvConfig(vf.EnvConfig):
    agent: vf.AgentConfig = LOCAL_AGENT
    max_moves: int = 100


class GameEnv(vf.Env[GameEnvConfig]):
    async def run(self, task: GameTask, agents: vf.Agents) -> None:
        row = json.loads(task.data.ground_truth)
        played = []
        async with agents.agent.interaction(task) as interaction:
            segment = await interaction.turn()
            while not segment.terminated:
                result = await asyncio.to_thread(finestep.step, row, segment.last_reply)
                played.append(result)
                row = result["row"]
                if result["solved"] or len(played) >= self.config.max_moves:
                    break
                # The model is told of an illegal move, but never whether its state is solvable.
                refusal = "" if result["legal"] else f"That was no legal move ({result['reason']}).\n\n"
                segment = await interaction.turn(
                    refusal + await asyncio.to_thread(finestep.prompt, row, turn=True)
                )
        trace = interaction.trace
        if trace.has_error:
            return
        trace.record_reward("solved", float(any(result["solved"] for result in played)))
        trace.record_metric("moves", len(played))
        trace.record_metric("illegal_moves", sum(not result["legal"] for result in played))
        trace.record_metric("dead_end_moves", sum(result["solvable"] is False for result in played))
