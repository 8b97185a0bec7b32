"""`crazy8 health`."""

import argparse

from bot.runtime.health import read_pulse
from bot.runtime.settings import load_settings
from bot.runtime.setup_error import SetupError
from bot.store.backups import Backups
from bot.store.soundness import glance, is_new, refuse_if_noted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Meant for a container's health check."


def run(arguments: argparse.Namespace) -> int:
    settings = load_settings()
    path = settings.database
    try:
        refuse_if_noted(path)
        if is_new(path, Backups(settings)):
            raise SetupError(
                f"not connected: there is no database at {path.absolute()}. Is this the bot's folder?"
            )
        glance(path)
    except SetupError as error:
        print(error)
        return 1
    pulse = read_pulse(path)
    if pulse is not None and pulse.connected:
        print("connected")
        return 0
    holding_back = pulse is not None and pulse.login_in is not None
    print("not connected: few of today's gateway logins are left" if holding_back else "not connected")
    return 1
