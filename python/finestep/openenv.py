"""An OpenEnv environment: the model plays one move, or `undo`, a turn, and earns the step reward."""

import functools
import json
import random
import uuid
from typing import Any

import uvicorn
from openenv.core.env_server import Action, Environment, Observation, State, create_app

from finestep._client import default_client
from finestep._errors import FinestepError
from finestep._rewards import score_or_raise
from finestep._wire import Row

__all__ = ["GameEnvironment", "make_app", "serve"]

KINDS = ("sudoku", "coloring", "game24", "grid")
#: The columns of a row that play starts from. The others may hold its label or its answer.
POSITION = ("kind", "problem", "state", "path", "undone")
#: Why a turn may hold no one step. A trace passes over such text, so play goes on.
NO_STEP = ("no_answer", "unparsable", "multiple_moves", "truncated")


class Move(Action):
    #: A move, `undo`, or a whole reply that ends with `Move: ...`.
    move: str


class Turn(Observation):
    #: What to show the model. It never says whether the state is solvable.
    prompt: str


class GameEnvironment(Environment[Move, Turn, State]):
    """A step's reward is its gain in the step reward, so an episode's sum is what its trace earns.

    `options` are `generate`'s. Problems come from the train split unless `split` says otherwise.
    """

    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, *kinds: str, max_moves: int = 100, **options: Any) -> None:
        super().__init__()
        if not (isinstance(max_moves, int) and max_moves > 0):
            raise FinestepError("bad_option", f"max_moves: expected 1 or more, not {max_moves!r}")
        for name in ("count", "curriculum", "format", "seed", "shard", "task"):
            if name in options:
                raise FinestepError("bad_option", f"{name}: the environment sets this itself")
        ladders = default_client._call("levels", kind=kinds or KINDS, task="trace")
        self._weights = {ladder["kind"]: ladder["weight"] for ladder in ladders}
        self._options = {"split": "train", **options}
        self._max_moves = max_moves
        self._state = State()
        self._start: Row = {}
        #: Where play stands, while an episode is under way.
        self._row: Row | None = None
        self._trace: list[str] = []
        self._earned = 0.0

    @property
    def state(self) -> State:
        return self._state

    def reset(
        self, seed: int | None = None, episode_id: str | None = None, ground_truth: str | None = None
    ) -> Turn:
        """Starts on the problem of `seed`, on a random one, or on the `ground_truth` of a chat row."""
        self._row = None
        if ground_truth is None:
            dice = random.Random(seed)
            [kind] = dice.choices(list(self._weights), list(self._weights.values()))
            row = self._draw(kind, dice.getrandbits(64))
        else:
            row = _read(ground_truth)
        start = {name: row[name] for name in POSITION if name in row}
        turn = Turn(prompt=default_client.prompt(start, turn=True))
        self._start, self._row, self._trace, self._earned = start, start, [], 0.0
        self._state = State(episode_id=episode_id or str(uuid.uuid4()))
        return turn

    def step(self, action: Move, timeout_s: float | None = None) -> Turn:
        if self._row is None:
            raise FinestepError("bad_input", "no episode is under way; call reset, in the same session")
        result = default_client.step(self._row, action.move)
        trace, earned = self._trace, self._earned
        if result["legal"]:
            trace = [*trace, result["played"]]
            verdict = default_client.verify({**self._start, "completion": "\n".join(trace)}, task="trace")
            if verdict["first_illegal"] is not None or len(verdict["steps"]) != len(trace):
                raise FinestepError("internal", f"a trace does not read as it was played: {trace}")
            earned = score_or_raise(verdict, "steps")
        # Nothing after an illegal move can earn anything.
        is_over = result["solved"] or not (result["legal"] or result["reason"] in NO_STEP)
        is_over = is_over or self._state.step_count + 1 >= self._max_moves
        remark = "" if result["legal"] else f"That was no legal move ({result['reason']}).\n\n"
        if is_over:
            prompt = remark + ("The puzzle is solved." if result["solved"] else "The game is over.")
        else:
            prompt = remark + default_client.prompt(result["row"], turn=True)
        gain = earned - self._earned
        self._row, self._trace, self._earned = None if is_over else result["row"], trace, earned
        self._state.step_count += 1
        return Turn(prompt=prompt, reward=gain, done=is_over)

    def _draw(self, kind: str, seed: int) -> Row:
        return default_client.generate(kind, count=1, seed=seed, **self._options)[0]


def _read(ground_truth: str) -> Row:
    try:
        row = json.loads(ground_truth)
    except (TypeError, ValueError):
        row = None
    if not isinstance(row, dict):
        raise FinestepError("bad_input", 'ground_truth: expected the text that format="chat" writes')
    return row


def make_app(*kinds: str, max_sessions: int = 1024, **options: Any) -> Any:
    """The ASGI app, for a server of your own. The other arguments are `GameEnvironment`'s."""
    factory = functools.partial(GameEnvironment, *kinds, **options)
    # A wrong option should fail here, and not in some client's episode.
    trial = factory()
    for kind in trial._weights:
        trial._draw(kind, 0)
    return create_app(factory, Move, Turn, env_name="finestep", max_concurrent_envs=max_sessions)


def serve(*kinds: str, host: str = "127.0.0.1", port: int = 8025, **options: Any) -> None:
    """Serves `make_app` until it is interrupted. OpenEnv has no tokens, so any who reach `host` may play."""
    uvicorn.run(make_app(*kinds, **options), host=host, port=port)
