"""Discord's bad days, scripted or by seeded chance."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from random import Random

from tests.wire.errors import ApiError, too_many_requests


@dataclass(slots=True)
class Fault:
    method: str = "*"
    path: str = "*"
    # How many more requests it will strike. `math.inf` lasts until the faults are cleared.
    times: float = 1
    # An error code brings its usual status with it.
    status: int | None = None
    code: int = 0
    retry_after: float = 0.05
    delay: float = 0
    drop: bool = False
    # Whether the request takes effect first, so that only its reply is late, wrong or lost.
    after: bool = False

    def error(self):
        if self.status == 429 or self.code == 30046:
            return too_many_requests(self.retry_after, code=self.code)
        return ApiError(self.code, status=self.status) if self.status or self.code else None


EVERYDAY_FAULTS = (
    Fault(status=500),
    Fault(status=502, after=True),
    Fault(status=503),
    Fault(status=429),
    Fault(drop=True),
    Fault(drop=True, after=True),
)
_PLAY_ROUTES = ("/interactions/", "/webhooks/", "/channels/")


class Faults:
    def __init__(self):
        self.struck = 0
        self.clear()

    def clear(self):
        self._scripted = []
        self.randomly(0)

    @property
    def pending(self):
        return bool(self._scripted or self._share)

    def add(self, method, path, **how):
        """Strike the next requests that match, such as ``"PATCH", "/channels/*/messages/*"``. See Fault."""
        self._scripted.append(fault := Fault(method, path, **how))
        return fault

    def randomly(self, share, *, seed=0, kinds=EVERYDAY_FAULTS):
        """Strike this share of requests, leaving those of start-up alone."""
        self._share, self._chance, self._kinds = share, Random(seed), kinds

    def pick(self, method, path):
        for fault in self._scripted:
            if fault.times > 0 and fnmatchcase(method, fault.method) and fnmatchcase(path, fault.path):
                fault.times -= 1
                self._scripted = [each for each in self._scripted if each.times > 0]
                self.struck += 1
                return fault
        if path.startswith(_PLAY_ROUTES) and self._chance.random() < self._share:
            self.struck += 1
            return self._chance.choice(self._kinds)
        return None
