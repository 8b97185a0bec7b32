"""One row of the benchmark's table."""

from typing import NamedTuple


class Row(NamedTuple):
    figure: str
    ours: str
    beside: str = ""


def percentile(values, share):
    return sorted(values)[int(len(values) * share)]
