"""A lock for each id, which exists only while someone holds it or waits for it."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    def __init__(self) -> None:
        self._in_use: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        if (lock := self._in_use.get(key)) is None:
            lock = self._in_use[key] = asyncio.Lock()
        return lock
