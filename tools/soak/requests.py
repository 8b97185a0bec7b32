"""When each request reached the stand-in, and how it was answered."""

import re
from bisect import bisect_left
from collections import Counter
from typing import NamedTuple


class Request(NamedTuple):
    at: float
    # Such as "POST /channels/*/messages".
    route: str
    status: int

    @property
    def by_bot_token(self):
        """Those of start-up are left out."""
        return " /channels/" in self.route


class Requests:
    """It takes the place of the stand-in's log, which would keep every body."""

    def __init__(self, wire):
        self._wire, self.all = wire, []
        # Called with each request that has taken effect, before the bot has its reply.
        self.hooks = []
        wire.traffic.log = self

    def append(self, logged):
        route = re.sub(r"(?:interaction-)?\d+", "*", f"{logged.method} {logged.path}")
        self.all.append(request := Request(self._wire.now(), route, logged.status))
        for hook in self.hooks:
            hook(request)

    def by_bot_token(self, since=0, until=float("inf")):
        return [each for each in self.all if each.by_bot_token and since <= each.at <= until]

    def rate_limited(self):
        """How many got a 429, by route."""
        return Counter(each.route for each in self.all if each.status == 429)


def most_in_a_second(requests):
    times = [each.at for each in requests]
    return max((bisect_left(times, at + 1) - place for place, at in enumerate(times)), default=0)
