"""`python -m tests.wire.launch run` is `crazy8 run` against the stand-in that CRAZY8_STAND_IN names."""

import contextlib
import os
import pkgutil
import socket
import sys

from tests.luck import seeded
from tests.wire.loopback import ADDRESS_VARIABLE, only_loopback, pointed_at
from tests.wire.process import SEED_VARIABLE, SLACK_VARIABLE

MAIN_VARIABLE = "CRAZY8_STAND_IN_MAIN"
REAL_BOT = "bot.cli:main"


def _allow(slack):
    """The bot would otherwise defer or drop a click for which this Discord still waits."""
    from bot.publish import lateness
    from cogs import serving

    lateness.TOO_OLD += slack
    serving.DEFER_AFTER += slack


def main():
    socket.getaddrinfo = only_loopback(socket.getaddrinfo)
    seed, slack = os.environ.get(SEED_VARIABLE), float(os.environ.get(SLACK_VARIABLE, 0))
    if slack and sys.argv[1:] == ["run"]:
        _allow(slack)
    with pointed_at(os.environ[ADDRESS_VARIABLE]), seeded(seed) if seed else contextlib.nullcontext():
        return pkgutil.resolve_name(os.environ.get(MAIN_VARIABLE, REAL_BOT))()


if __name__ == "__main__":
    sys.exit(main())
