"""The real bot under cProfile, from the first SIGUSR1 to the second."""

import cProfile
import os
import signal

from bot import cli


def main():
    profile = cProfile.Profile()

    def start(*_):
        signal.signal(signal.SIGUSR1, stop)
        profile.enable()

    def stop(*_):
        profile.dump_stats(f"{os.environ['CRAZY8_DATABASE']}.profile")

    signal.signal(signal.SIGUSR1, start)
    return cli.main()
