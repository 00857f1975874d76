"""Waits that Ctrl-C can end.

Python raises KeyboardInterrupt only once a system call has returned. A library such as polars installs a
handler for SIGINT with SA_RESTART, after which the system resumes a read, a write or a wait for a lock
instead. A signal that reaches another thread does not end those either. So no wait here is a long one.
"""

import contextlib
import os
import select
import threading
from collections.abc import Iterator

SLICE_MS = 100
#: Windows cannot poll a pipe, and has no SA_RESTART.
CAN_POLL = hasattr(select, "poll")


def _wait(descriptor: int, event: int) -> None:
    poller = select.poll()
    poller.register(descriptor, event)
    while not poller.poll(SLICE_MS):
        pass


def read(descriptor: int, most: int) -> bytes:
    if CAN_POLL:
        _wait(descriptor, select.POLLIN)
    return os.read(descriptor, most)


def write(descriptor: int, data: bytes | memoryview) -> None:
    if CAN_POLL:
        os.set_blocking(descriptor, False)
    unsent = memoryview(data)
    while unsent:
        try:
            unsent = unsent[os.write(descriptor, unsent) :]
        except BlockingIOError:
            _wait(descriptor, select.POLLOUT)


@contextlib.contextmanager
def holding(lock: threading.Lock) -> Iterator[None]:
    while not lock.acquire(timeout=SLICE_MS / 1000):
        pass
    try:
        yield
    finally:
        lock.release()
