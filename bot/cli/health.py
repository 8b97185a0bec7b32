"""`crazy8 health`."""

import argparse

from bot.runtime.health import is_healthy
from bot.runtime.settings import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Meant for a container's health check."


def run(arguments: argparse.Namespace) -> int:
    healthy = is_healthy(load_settings().database)
    print("connected" if healthy else "not connected")
    return 0 if healthy else 1
