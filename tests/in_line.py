"""A thread's work, done on the event loop in its next round. The order then repeats, and no time goes on waking."""

from functools import partial

import aiosqlite


def run_threads_in_line(loop, monkeypatch):
    def run_in_executor(executor, function, *arguments):
        future = loop.create_future()
        loop.call_soon(lambda: future.cancelled() or _run(future, partial(function, *arguments)))
        return future

    monkeypatch.setattr(loop, "run_in_executor", run_in_executor)
    monkeypatch.setattr(aiosqlite.core, "Thread", _NoThread)
    monkeypatch.setattr(aiosqlite.core, "SimpleQueue", _InLine)


def _run(future, function):
    try:
        result = function()
    except Exception as error:
        if not future.done():
            future.set_exception(error)
    else:
        if not future.done():
            future.set_result(result)


class _NoThread:
    def __init__(self, **_):
        pass

    def start(self):
        pass


class _InLine:
    """Stands in for the queue to aiosqlite's thread."""

    def put_nowait(self, job):
        future, function = job
        if future is None:
            function()
        else:
            future.get_loop().call_soon(_run, future, function)
