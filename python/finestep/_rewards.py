"""Reward functions for TRL and verl. A failure raises or gives `None`, and never becomes 0."""

import json
import os
from collections.abc import Callable, Sequence
from typing import Any, Literal

from finestep._client import Client, default_client
from finestep._errors import FinestepError
from finestep._wire import Row, encode

Score = Literal["answer", "format", "steps"]


def _answer(verdict: Row) -> float | None:
    return None if verdict["reward"] is None else float(verdict["reward"])


def score_or_raise(verdict: Row) -> float:
    """For a trainer that has no way to skip a rollout."""
    score = _answer(verdict)
    if score is None:
        raise FinestepError("budget", "the budget ran out before the rollout could be judged")
    return score


def _format(verdict: Row) -> float | None:
    return float(verdict["well_formed"])


def _steps(verdict: Row) -> float | None:
    """Half for the share of good steps and half for the answer, so that stopping early cannot win."""
    answer = _answer(verdict)
    if verdict.get("chain_steps"):
        good = [bool(step["correct"]) for step in verdict["chain_steps"]]
    elif verdict.get("steps"):
        steps = (
            verdict["steps"][: (verdict["first_illegal"] or 0) - 1]
            if verdict["first_illegal"]
            else verdict["steps"]
        )
        labels = [step.get("justified", step["solvable"]) for step in steps]
        if None in labels:
            return None
        good = labels + [False] * (len(verdict["steps"]) - len(steps))
    elif verdict["task"] == "transition" and verdict["correct"] and verdict["solvable"]:
        if verdict["keeps_solvable"] is None:
            return None
        good = [verdict["keeps_solvable"]]
    else:
        return answer
    return None if answer is None else (sum(good) / len(good) + answer) / 2


SCORES: dict[str, Callable[[Row], float | None]] = {"answer": _answer, "format": _format, "steps": _steps}
NAMES = {"answer": "finestep", "format": "finestep_format", "steps": "finestep_steps"}


def _is_missing(truth: Any) -> bool:
    return truth is None or truth != truth


class Reward:
    """A reward function as TRL calls it. `make_reward` makes one."""

    def __init__(
        self, score: Score, options: Row, log: str | os.PathLike[str] | None, client: Client | None
    ) -> None:
        if score not in SCORES:
            raise FinestepError("bad_option", f"score: expected one of {', '.join(SCORES)}, not {score!r}")
        self.__name__ = NAMES[score]
        self._score = score
        self._options = options
        self._log = log
        self._client = client

    def __call__(
        self, prompts: Any = None, completions: Sequence[Any] | None = None, **columns: Any
    ) -> list[float | None]:
        # Older trainers pass the completions alone, by position.
        replies = prompts if completions is None else completions
        truths = columns.get("ground_truth")
        if replies is None or truths is None or isinstance(truths, str) or len(truths) != len(replies):
            raise FinestepError(
                "bad_input", 'a reward needs a ground_truth for each completion, as format="chat" writes'
            )
        places = [place for place, truth in enumerate(truths) if not _is_missing(truth)]
        rollouts = [{"ground_truth": truths[place], "completion": replies[place]} for place in places]
        verdicts = (self._client or default_client).verify(rollouts, **self._options) if rollouts else []
        rewards: list[float | None] = [None] * len(replies)
        score = SCORES[self._score]
        for place, verdict in zip(places, verdicts, strict=True):
            if "error" in verdict:
                raise FinestepError("bad_row", f"row {place}: {verdict['error']}")
            rewards[place] = score(verdict)
        if self._log is not None:
            _append(self._log, rollouts, verdicts, getattr(columns.get("trainer_state"), "global_step", None))
        return rewards


def _append(log: str | os.PathLike[str], rollouts: list[Row], verdicts: list[Row], step: int | None) -> None:
    """In one write to a file opened for appending, so that the lines of several processes stay whole."""
    lines = []
    for rollout, verdict in zip(rollouts, verdicts, strict=True):
        truth = rollout["ground_truth"]
        row = json.loads(truth) if isinstance(truth, str) else truth
        logged = {**row, **verdict, "completion": rollout["completion"], "step": step}
        del logged["line"]
        lines.append(encode(logged) + b"\n")
    os.makedirs(os.path.dirname(log) or ".", exist_ok=True)
    unwritten = memoryview(b"".join(lines))
    with open(log, "ab", buffering=0) as file:
        while unwritten:
            unwritten = unwritten[file.write(unwritten) :]


def make_reward(
    *,
    score: Score = "answer",
    thinking: bool = False,
    strict: bool = False,
    require_progress: bool = False,
    budget: int | None = None,
    log: str | os.PathLike[str] | None = None,
    client: Client | None = None,
) -> Reward:
    """A reward function with `verify`'s options. `log` names a file of verdicts for `finestep report`."""
    options = {"thinking": thinking, "strict": strict, "require_progress": require_progress, "budget": budget}
    return Reward(
        score,
        {name: value for name, value in options.items() if value not in (None, False) or name == "budget"},
        log,
        client,
    )


reward = make_reward()
format_reward = make_reward(score="format")
step_reward = make_reward(score="steps")


def compute_score(
    data_source: str, solution_str: str, ground_truth: Any, extra_info: Any = None, **options: Any
) -> float:
    """verl's reward function. A rollout that cannot be judged raises."""
    chosen = {
        name: options[name]
        for name in ("thinking", "strict", "require_progress", "budget")
        if name in options
    }
    rollout = {"ground_truth": ground_truth, "completion": solution_str}
    return score_or_raise(default_client.verify(rollout, **chosen))
