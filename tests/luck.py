"""Seeds for the chance that the bot takes from the system. `TEST_SEED=7 make test` tries other luck."""

import contextlib
import os
import sqlite3
from random import Random, SystemRandom
from unittest.mock import patch

SEED_VARIABLE = "TEST_SEED"
SEED = os.environ.get(SEED_VARIABLE, "1")


@contextlib.contextmanager
def seeded(seed):
    """The shuffles of a bot that was given no generator, and each new database's secret, for its daily deals."""
    cards, secrets, real_connect = Random(f"cards {seed}"), Random(f"secrets {seed}"), sqlite3.connect

    def connect(*arguments, **options):
        connection = real_connect(*arguments, **options)
        connection.create_function("randomblob", 1, secrets.randbytes)
        return connection

    with (
        patch.object(SystemRandom, "random", cards.random),
        patch.object(SystemRandom, "getrandbits", cards.getrandbits),
        patch.object(sqlite3, "connect", connect),
    ):
        yield
