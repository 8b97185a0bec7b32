"""One row of the soak's table."""

from typing import NamedTuple

EXAMPLES = 3


class Figure(NamedTuple):
    name: str
    value: float
    failure: str = ""


def none_of(name, found):
    return Figure(name, len(found), "; ".join(map(str, found[:EXAMPLES])))


def at_least(name, value, least):
    return Figure(name, value, "" if value >= least else f"fewer than {least}")


def clean_run(wire, process):
    """What must hold in every part."""
    log = process.output.splitlines()
    return [
        none_of("requests that break Discord's limits", wire.violations),
        none_of("errors in the log", [line for line in log if " ERROR " in line or "Traceback" in line]),
        none_of("tokens in the log", [line for line in log if wire.token in line or "interaction-" in line]),
    ]
