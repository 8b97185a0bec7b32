"""Lets the changes that arrive during one commit share the next."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Batcher(Generic[Item]):
    def __init__(self, commit: Callable[[list[Item]], Awaitable[object]], own_fault: type[Exception]) -> None:
        """`own_fault` is the kind of error that one item can cause, and that must not fail its batch."""
        self._commit = commit
        self._own_fault = own_fault
        self._waiting: list[tuple[Item, asyncio.Future[None]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def add(self, item: Item) -> None:
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, done))
        if self._draining is None:
            self._draining = asyncio.create_task(self._drain())
        await done

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._settle(batch)
        finally:
            self._draining = None

    async def _settle(self, batch: list[tuple[Item, asyncio.Future[None]]]) -> None:
        failure = None
        try:
            await self._commit([item for item, _ in batch])
        except Exception as error:
            failure = error
        if isinstance(failure, self._own_fault) and len(batch) > 1:
            for entry in batch:
                await self._settle([entry])
            return
        for _, done in batch:
            if done.cancelled():
                continue
            if failure is None:
                done.set_result(None)
            else:
                done.set_exception(failure)
