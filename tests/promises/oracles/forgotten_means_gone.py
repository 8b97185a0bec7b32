"""9. No byte of the files and no later screen names a forgotten person, and what barred or limited them still does."""

from collections import defaultdict
from itertools import combinations

from tests.promises.acts import ACTING, acts_in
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
        # By tournament, who has been removed from it, or forgotten after its start.
        self._shut_out = defaultdict(set)

    def _known_again(self, request):
        """By their own doing, or because someone has named them afresh."""
        if request is not None and request.action != "forget":
            self._gone -= {request.person, *request.about}

    def _check_bars(self, change, newcomers):
        barred = newcomers & self.ledger.servers[change.after.place.guild_id].barred
        self.require(not barred or self.ledger.in_flux, "a bar no longer holds", change.after, barred)

    def on_tournament(self, change):
        before, after = change.before, change.after
        self._known_again(change.request)
        self._to_search = True
        if before is None:
            return
        self._check_bars(change, after.playing - before.playing)
        shut_out = self._shut_out[after.id]
        if change.by("expel") or (change.by("forget") and before.phase != "SignUp"):
            shut_out |= before.playing - after.playing
        self.require(not shut_out & after.playing, "an exclusion no longer holds", after, shut_out)

    def on_change(self, change):
        before, after, history = change.before, change.after, self.ledger[change.after]
        self._known_again(change.request)
        # A tournament's round was seated before the bar, and its matches go on.
        if not after.private and not after.tournament:
            self._check_bars(change, after.seats.keys() - (before.seats.keys() if before else ()))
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
        seen = write.seen
        if (
            seen.table
            or seen.is_agenda
            or seen.text.startswith("### Moderation")
            or (seen.tournament_id and not write.message.viewer)
        ):
            for person in self._gone:
                self.require(
                    person.name not in write.seen.words, "a table names the forgotten", write.seen.words
                )

    def on_downtime(self, downtime):
        self._to_search = True

    def after_step(self, step):
        for request in step.requests:
            if request.action in ACTING and request.pressed("Yes"):
                self._known_again(request)
            elif ERASED in request.told and len(step.requests) == 1:
                self._gone.add(request.person)
                self._to_search = True
        for act in acts_in(step):
            if act.deed == "bar" and not self.ledger.in_flux:
                self._check_unseated(act.guild_id, *act.request.about)
        if self._to_search and self._gone:
            found = self.world.stored.files_naming(*self._gone)
            self.require(not found, "the files name the forgotten", self._gone, found)
        self._to_search = False
        for change in self._settled:
            self._count_pairs(change)
        self._settled = []

    def _check_unseated(self, guild_id, person):
        lobbies = [
            table for table in self.world.tables.values() if table.phase == "Lobby" and person in table.seats
        ]
        entered = [
            each for each in self.world.tournaments.values() if not each.ending and person in each.playing
        ]
        stays = [each for each in (*lobbies, *entered) if each.place.guild_id == guild_id]
        self.require(not stays, "a barred person stays", person, stays)

    def _count_pairs(self, change):
        table = change.after
        if any(result.rating is not None for result in self.world.stored.results(table.id).values()):
            for pair in combinations(sorted(self.ledger[table].holders.values()), 2):
                times = self._rated[table.place.guild_id, pair]
                times[:] = [*(at for at in times if at > change.at - DAY), change.at]
                self.require(len(times) <= RATED_A_DAY, "the limit on a pair no longer holds", table, pair)
