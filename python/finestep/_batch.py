"""`check_batch`: states as raw bytes in, and a byte for each label out."""

import base64
import sys
from array import array
from typing import Any

from finestep._errors import FinestepError
from finestep._wire import Row, Transport

#: A larger buffer is sent in pieces, so that the server's memory stays flat.
PIECE_BYTES = 8 * 2**20
#: Pieces shrink to this for a server that takes less. It holds the longest state, of 1,024 vertices.
MIN_PIECE_BYTES = 8 * 2**10
#: NumPy's name for the sort of number that each of `struct`'s letters stands for.
SORTS = dict.fromkeys("bhilqn", "int") | dict.fromkeys("BHILQNc?", "uint") | dict.fromkeys("efd", "float")


def _dtype(view: memoryview) -> str:
    letter = view.format.lstrip("@=" + ("<" if sys.byteorder == "little" else ">!"))
    if letter not in SORTS:
        raise FinestepError(
            "bad_option", f"states: expected numbers in this machine's byte order, not {view.format!r}"
        )
    return f"{SORTS[letter]}{8 * view.itemsize}"


def label_states(transport: Transport, states: Any, options: Row) -> "array[int]":
    try:
        view = memoryview(states)
    except (TypeError, ValueError) as error:
        raise FinestepError(
            "bad_option",
            f"states: expected a buffer, such as bytes or a NumPy array, not {type(states).__name__}",
        ) from error
    options = {**options, "dtype": _dtype(view)}
    is_flat = view.c_contiguous and view.nbytes > 0 and len(view.format) == 1
    rest = view.cast("B") if is_flat else memoryview(view.tobytes())
    labels = array("b")
    piece = PIECE_BYTES
    while True:
        more = len(rest) > piece
        try:
            [answer], _ = transport.call(
                "checkBatch", {**options, "more": more, "first": len(labels)}, rest[:piece]
            )
        except FinestepError as error:
            if error.code != "too_large" or piece <= MIN_PIECE_BYTES:
                raise
            piece //= 4
            continue
        labels.frombytes(base64.b64decode(answer["labels"]))
        if not more:
            return labels
        rest = rest[answer["used"] :]
