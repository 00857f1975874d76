"""`finestep eval`'s tools, as the server that verifiers starts for a rollout."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from typing import Any

import verifiers.v1 as vf
from pydantic import Field

from finestep import Client
from finestep._verifiers import PuzzleData


class PuzzleToolsConfig(vf.ToolsetConfig):
    names: list[str] = Field(default=[])


class PuzzleTools(vf.Toolset[PuzzleToolsConfig]):
    TOOL_PREFIX = None

    async def setup_task(self, task: PuzzleData) -> None:
        self._client = Client(threads=1)
        self._row = {"ground_truth": task.ground_truth}

    def register(self, mcp: Any) -> None:
        for spec in self._client._call("_tools", tools=self.config.names):
            tool = spec["function"]
            description = " ".join(
                [tool["description"]]
                + [
                    f"`{name}`: {one['description']}"
                    for name, one in tool["parameters"]["properties"].items()
                ]
            )
            mcp.add_tool(self._function(tool), name=tool["name"], description=description)

    def _function(self, tool: dict[str, Any]) -> Callable[..., Awaitable[str]]:
        async def call(**given: str) -> str:
            request = {"tools": self.config.names, "name": tool["name"], "given": given, "row": self._row}
            [answer] = await asyncio.to_thread(self._client._call, "_tools", **request)
            return str(answer["result"])

        # The server reads a tool's parameters from its signature.
        [name] = tool["parameters"]["properties"]
        default = inspect.Parameter.empty if tool["parameters"]["required"] else ""
        parameter = inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=str)
        call.__dict__["__signature__"] = inspect.Signature([parameter])
        return call


if __name__ == "__main__":
    PuzzleTools.run()
