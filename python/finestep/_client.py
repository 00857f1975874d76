"""The operations. Options are the command line's, with `_` for `-`."""

import functools
import os
import warnings
from array import array
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, overload

from finestep import _options
from finestep._batch import label_states
from finestep._child import Child
from finestep._errors import FinestepError
from finestep._remote import Remote
from finestep._wire import Many, One, Row, Transport

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: More rows than this, or than the server takes at once, are sent in halves.
ROWS_PER_REQUEST = 4096


class _Operation:
    """Answers one row with one, or raises, and many rows with a list, in which errors are rows."""

    def __init__(self, client: "Client", name: str) -> None:
        self._client = client
        self._name = name

    @overload
    def __call__(self, rows: One, /, **options: Any) -> Row: ...
    @overload
    def __call__(self, rows: Many, /, **options: Any) -> list[Row]: ...
    def __call__(self, rows: One | Many, /, **options: Any) -> Row | list[Row]:
        if isinstance(rows, os.PathLike):
            return self._client._call(self._name, rows=rows, **options)
        if not isinstance(rows, Mapping | str):
            return self._many(list(rows), options)
        answers = self.one(rows, options)
        return answers if "sample" in answers[0] or options.get("nodes") else answers[0]

    def one(self, row: One, options: Mapping[str, Any]) -> list[Row]:
        answers = self._client._call(self._name, rows=[row], **options)
        for answer in answers:
            if "error" in answer:
                raise FinestepError("bad_row", answer["error"])
            answer.pop("line", None)
        return answers

    def _many(self, rows: list[One], options: Row) -> list[Row]:
        # `convert` numbers its rows and keeps pairs together, so it sees them all at once.
        if self._name == "convert" or len(rows) <= 1:
            return self._client._call(self._name, rows=rows, **options)
        if len(rows) <= ROWS_PER_REQUEST:
            try:
                return self._client._call(self._name, rows=rows, **options)
            except FinestepError as error:
                if error.code != "too_large":
                    raise
        half = len(rows) // 2
        first, second = self._many(rows[:half], options), self._many(rows[half:], options)
        for answer in second:
            answer["line"] += half
        return first + second


def _rows_or_path(value: Any) -> Any:
    return value if value is None or isinstance(value, str | os.PathLike) else list(value)


class Client:
    """Keeps one Node.js child, or talks to the server at `url`. Safe under threads, fork and pickling."""

    def __init__(
        self, url: str | None = None, *, token: str | None = None, threads: int | None = None
    ) -> None:
        self._arguments = (url, token, threads)
        self._transport: Transport = (
            Remote(url, token or os.environ.get("FINESTEP_TOKEN")) if url else Child(threads)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        url, token, threads = self._arguments
        return functools.partial(Client, token=token, threads=threads), (url,)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the child. A later call starts another."""
        self._transport.close()

    def _call(self, operation: str, /, **request: Any) -> list[Row]:
        rows, messages = self._transport.call(operation, request)
        for message in messages:
            warnings.warn(f"finestep: {message}", stacklevel=3)
        return rows

    def generate(
        self, *kinds: str, exclude: Any = None, **options: "Unpack[_options.GenerateOptions]"
    ) -> list[Row]:
        """New problems with their answers."""
        return self._call("generate", **{"kind": kinds, **options}, exclude=_rows_or_path(exclude))

    def label(
        self, *kinds: str, from_: Any = None, exclude: Any = None, **options: "Unpack[_options.LabelOptions]"
    ) -> list[Row]:
        """States with exact labels, of new problems or of those in `from_`."""
        sources = {"from": _rows_or_path(from_), "exclude": _rows_or_path(exclude)}
        return self._call("label", **{"kind": kinds, **sources, **options})

    @property
    def check(self) -> _options.Check:
        return _Operation(self, "check")

    @property
    def solve(self) -> _options.Solve:
        return _Operation(self, "solve")

    @property
    def tree(self) -> _options.Tree:
        return _Operation(self, "tree")

    @property
    def verify(self) -> _options.Verify:
        return _Operation(self, "verify")

    @property
    def annotate(self) -> _options.Annotate:
        return _Operation(self, "annotate")

    @property
    def convert(self) -> _options.Convert:
        return _Operation(self, "convert")

    def check_batch(
        self, kind: str, states: Any, /, **options: "Unpack[_options.BatchOptions]"
    ) -> "array[int]":
        """Labels a buffer of states, as int8: 1 solvable, 0 dead end, -1 rule broken, -2 budget."""
        return label_states(self._transport, states, {**options, "kind": kind})

    def moves(self, row: One, /, **options: "Unpack[_options.MovesOptions]") -> list[Row]:
        """Every legal move, with the state and the label that it leads to."""
        return list(_Operation(self, "moves")(row, **options)["moves"])

    def step(self, row: One, move: str, /, **options: "Unpack[_options.StepOptions]") -> Row:
        """Plays one move, or `undo`. The result's `row` feeds the next step."""
        fields = {"problem": row} if isinstance(row, str) else row
        played: Row = {**fields, "move": move}
        return _Operation(self, "step").one(played, options)[0]

    def prompt(self, row: One, /, **options: "Unpack[_options.PromptOptions]") -> str:
        """The text that asks a model for the row's task, or with `turn=True` for one move."""
        return str(_Operation(self, "prompt")(row, **options)["prompt"])


#: What the package's own functions use. Its child starts with the first call.
default_client = Client(os.environ.get("FINESTEP_URL"))
