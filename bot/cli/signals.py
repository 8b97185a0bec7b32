"""What signals do, so that none ends in a traceback."""

import asyncio
import os
import signal
from collections.abc import Callable, Coroutine
from types import FrameType
from typing import Any, TypeVar

Result = TypeVar("Result")
_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Stopped(BaseException):
    """Like KeyboardInterrupt, but for every signal that asks the process to stop."""

    def __init__(self, number: int) -> None:
        # As a shell reports it.
        self.status = 128 + number


def end_at_once() -> None:
    """For when there is nothing to tidy up: while importing, in a worker, and on the way out."""
    for number in _heeded():
        signal.signal(number, signal.SIG_DFL)


def on_stop(action: Callable[[int], object]) -> None:
    """Act on the first request to stop. After it, Ctrl-C ends the process at once, and the rest are ignored."""
    process = os.getpid()

    def handle(received: int, _: FrameType | None) -> None:
        if os.getpid() != process:
            # A worker that has just been forked, and has yet to drop this handler.
            end_at_once()
            signal.raise_signal(received)
        for number in _heeded():
            signal.signal(number, signal.SIG_DFL if number == signal.SIGINT else _ignore)
        action(received)

    for number in _heeded():
        signal.signal(number, handle)


def raise_stopped(number: int) -> None:
    raise Stopped(number)


async def until_stopped(work: Coroutine[Any, Any, Result]) -> Result:
    """Cancel the work at a signal. An exception from the handler would land in whichever task is running."""
    task, received = asyncio.create_task(work), []

    def cancel(number: int) -> None:
        received.append(number)
        if not task.done():
            task.get_loop().call_soon_threadsafe(task.cancel)

    on_stop(cancel)
    await asyncio.wait([task])
    if task.cancelled() and received:
        raise Stopped(received[0])
    return task.result()


def _ignore(number: int, frame: FrameType | None) -> None:
    """With SIG_IGN instead, Python prints an error for a signal that was already on its way."""


def _heeded() -> list[signal.Signals]:
    """One that the parent has turned off, as nohup does, stays off."""
    return [number for number in _STOPS if signal.getsignal(number) != signal.SIG_IGN]
