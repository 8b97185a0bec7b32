"""Part of 1. A tournament needs nobody to run it: each of its stages gives way to the next in time."""

from tests.promises.ledger import DAY, HOUR, MINUTE

SIGN_UP, BREAK, WAIT_FOR_THREADS = 7 * DAY, MINUTE, HOUR
# For a step of its own, with a few tries at a locked database.
PROMPTLY = 30


def sign_up_length(request):
    return request.options["hours"] * HOUR if "hours" in request.options else SIGN_UP


class Timetable:
    def __init__(self, require, ledger):
        self._require, self._ledger = require, ledger
        # By unfinished tournament, when its stage is to end, other than for tables in play.
        self._ends_at = {}
        self._up_since = 0

    def on_tournament(self, change):
        before, after = change.before, change.after
        if before is None:
            self._ends_at[after.id] = change.at + sign_up_length(change.request)
        elif before.stage != after.stage:
            self._check(before, change.at)
            self._ends_at[after.id] = change.at + BREAK * (after.phase == "Break")
        elif before.lacks_threads and not after.lacks_threads and after.phase == "Break":
            self._ends_at[after.id] = max(self._ends_at[after.id], change.at)
        if after.ending:
            self._ends_at.pop(after.id, None)

    def on_downtime(self, downtime):
        self.check(downtime.since)
        self._up_since = downtime.at

    def check(self, now):
        for tournament_id in self._ends_at:
            self._check(self._ledger.tournaments[tournament_id], now)

    def _check(self, tournament, now):
        tables = [history for key in tournament.seatings if (history := self._ledger.histories.get(key))]
        if any(history.table.live for history in tables):
            return
        due = max(self._ends_at[tournament.id], self._up_since, *(history.phase_since for history in tables))
        if tournament.phase == "Break" and tournament.lacks_threads:
            due += WAIT_FOR_THREADS + MINUTE
        self._require(now <= due + PROMPTLY, "a tournament stands still", tournament, tournament.stage)
