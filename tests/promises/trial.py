"""One world from an empty database, with its people and its referee."""

from contextlib import suppress

from tests.promises import oracles
from tests.promises.people import People
from tests.promises.referee import Referee
from tests.promises.world import World


class BrokenPromiseError(AssertionError):
    def __init__(self, promise, how, story):
        super().__init__(f"{promise.__name__}: {how}\nThe last steps:\n{story}")
        self.promise, self.how = promise, how


class _StopError(Exception):
    pass


class Trial:
    def __init__(self, seed, reached, heeded=oracles.ALL):
        self._reached, self._heeded = reached, heeded
        self._world = World(seed)
        self._referee = Referee(self._world, reached)
        self.people = People(self._world, self._watch)
        self.people.chance.seed(seed)

    def close(self):
        self._world.close()
        self._reached.update(kind.__name__ for kind, oracle in self._referee.oracles.items() if oracle.broken)

    def run(self, steps):
        """It stops at the first step that breaks a promise, so the check that then fails is about that step."""
        with suppress(_StopError):
            steps(self.people)

    def check(self, promise):
        if (broken := self._referee.oracles[promise].broken) and promise in self._heeded:
            raise BrokenPromiseError(promise, broken[0], self._referee.story())

    def _watch(self, step):
        self._referee.watch(step)
        if any(self._referee.oracles[promise].broken for promise in self._heeded):
            raise _StopError
