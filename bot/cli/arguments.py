"""Types for the subcommands' arguments."""

from argparse import ArgumentTypeError
from collections.abc import Callable


def whole_number(least: int, most: int, called: str = "a whole number") -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.strip().isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text!r} is not {called} from {least} to {most:,}")
        return int(text)

    return read
