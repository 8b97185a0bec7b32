"""`python -m tests.wire.launch run` is `crazy8 run` against the stand-in that CRAZY8_STAND_IN names."""

import os
import pkgutil
import socket
import sys

from tests.wire.loopback import ADDRESS_VARIABLE, only_loopback, pointed_at

MAIN_VARIABLE = "CRAZY8_STAND_IN_MAIN"
REAL_BOT = "bot.cli:main"


def main():
    socket.getaddrinfo = only_loopback(socket.getaddrinfo)
    with pointed_at(os.environ[ADDRESS_VARIABLE]):
        return pkgutil.resolve_name(os.environ.get(MAIN_VARIABLE, REAL_BOT))()


if __name__ == "__main__":
    sys.exit(main())
