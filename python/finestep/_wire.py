"""What both ways of reaching finestep share."""

import json
import os
from typing import Any, Protocol

from finestep._errors import FinestepError

Row = dict[str, Any]


class Transport(Protocol):
    def call(self, operation: str, request: Row) -> tuple[list[Row], list[str]]:
        """Gives the rows and the warnings of the answer."""

    def close(self) -> None: ...


def _plain(value: Any) -> Any:
    """Paths, and the arrays, numbers and lazy rows that data sets hand out."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "keys"):
        return dict(value)
    raise TypeError(f"{type(value).__name__} is not JSON")


def _without_nan(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_nan(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and value - value != 0 else value


_encoder = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain)


def encode(request: Row) -> bytes:
    try:
        try:
            return _encoder.encode(request).encode()
        except ValueError:
            # pandas writes a missing value as NaN.
            return _encoder.encode(_without_nan(json.loads(json.dumps(request, default=_plain)))).encode()
    except (TypeError, ValueError) as error:
        raise FinestepError("bad_input", f"the request cannot be written as JSON: {error}") from error


def failure(error: Row) -> FinestepError:
    return FinestepError(error["code"], error["message"])
