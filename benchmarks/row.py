"""The rows of a benchmark's table."""

from typing import NamedTuple


class Row(NamedTuple):
    figure: str
    ours: str
    beside: str = ""


def show(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]
