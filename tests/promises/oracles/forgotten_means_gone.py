"""9. No byte of the files and no later screen names a forgotten person, and what barred or limited them still does."""

from collections import defaultdict
from itertools import combinations

from tests.promises.ledger import DAY, ERASED
from tests.promises.oracles.oracle import Oracle

RATED_A_DAY = 5


class ForgottenMeansGone(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._gone = set()
        self._to_search = False
        self._dailies = set()
        self._rated = defaultdict(list)
        self._settled = []

    def on_change(self, change):
        before, after, history = change.before, change.after, self.ledger[change.after]
        if change.request is not None and change.request.action != "forget":
            self._gone.discard(change.request.person)
        if before is not None and (before.presence, before.phase) == (after.presence, after.phase):
            return
        # Reading the files is slow, so it follows only the commits that write who is at a table.
        self._to_search = True
        excluded = history.barred | {history.holders[seat] for seat in history.exits if after.rated}
        back = [person for person in after.seats if person in excluded and person not in after.exits]
        self.require(not back, "an exclusion no longer holds", after, back)
        if before is None and after.day is not None:
            attempt = after.day, change.request.person
            self.require(attempt not in self._dailies, "a daily deal is started twice", *attempt)
            self._dailies.add(attempt)
        if after.rated and after.ending and not before.ending:
            self._settled.append(change)

    def on_write(self, write):
        if write.seen.table is not None:
            for person in self._gone:
                self.require(
                    person.name not in write.seen.words, "a table names the forgotten", write.seen.words
                )

    def on_downtime(self, downtime):
        self._to_search = True

    def after_step(self, step):
        for request in step.requests:
            if ERASED in request.told and len(step.requests) == 1:
                self._gone.add(request.person)
                self._to_search = True
        if self._to_search and self._gone:
            found = self.world.stored.files_naming(*self._gone)
            self.require(not found, "the files name the forgotten", self._gone, found)
        self._to_search = False
        for change in self._settled:
            self._count_pairs(change)
        self._settled = []

    def _count_pairs(self, change):
        table = change.after
        if any(result.rating is not None for result in self.world.stored.results(table.id).values()):
            for pair in combinations(sorted(self.ledger[table].holders.values()), 2):
                times = self._rated[table.place.guild_id, pair]
                times[:] = [*(at for at in times if at > change.at - DAY), change.at]
                self.require(len(times) <= RATED_A_DAY, "the limit on a pair no longer holds", table, pair)
