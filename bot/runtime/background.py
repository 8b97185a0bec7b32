"""Background work that ends by itself, and can be stopped as a whole."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

log = logging.getLogger(__name__)

Work = Callable[[], Coroutine[Any, Any, object]]


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._stopped = False

    def start(self, work: Work) -> None:
        if not self._stopped:
            task = asyncio.create_task(work())
            self._tasks.add(task)
            task.add_done_callback(self._finished)

    def later(self, seconds: float, work: Work) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self.start, work)

    @contextmanager
    def holding_shutdown(self) -> Iterator[None]:
        """Let the current task count as work that `stop` waits for."""
        task = asyncio.current_task()
        assert task is not None
        self._tasks.add(task)
        try:
            yield
        finally:
            self._tasks.discard(task)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()) is not None:
            log.error("Background work failed", exc_info=error)

    async def stop(self, patience: float) -> None:
        """Start nothing more, and give what is running some seconds to finish."""
        self._stopped = True
        if self._tasks:
            _, unfinished = await asyncio.wait(self._tasks, timeout=patience)
            for task in unfinished:
                task.cancel()
