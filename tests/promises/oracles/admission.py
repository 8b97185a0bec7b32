"""Part of 6. A list of guests and a server's choice of channels stay set, and every act is confirmed first."""

from tests.promises.acts import acts_in

# What the question must say.
_COSTS = {
    "bar": "cannot open or join",
    "lift": "again?",
    "void": "for good",
    "erase": "cannot be undone",
    "add": "only in <#",
    "drop": "only in <#",
    "everywhere": "in every channel?",
}


class Admission:
    def __init__(self, require, ledger):
        self._require, self._ledger = require, ledger
        # By table that is invitation-only, who may join.
        self._guests = {}

    def on_change(self, change):
        before, after, request = change.before, change.after, change.request
        if before is None:
            self._check_opening(change)
        elif change.by("invite", "guests") and request.person == before.host and before.phase == "Lobby":
            self._guests[after.id] = set(request.control.picked_people)
            if request.pressed("Let anyone"):
                del self._guests[after.id]
        elif after.id in self._guests:
            uninvited = after.seats.keys() - before.seats.keys() - self._guests[after.id]
            self._require(not uninvited, "someone joins uninvited", after, uninvited)

    def _check_opening(self, change):
        table = change.after
        if table.challenged:
            self._guests[table.id] = set()
        elif table.rematch_of in self._guests:
            old = self._ledger.histories[table.rematch_of].table
            self._guests[table.id] = self._guests[old.id] | old.seats.keys()
        # A tournament's tables are part of something already open.
        if not (table.private or table.tournament):
            self.check_place(table)

    def check_place(self, opened):
        allowed = self._ledger.servers[opened.place.guild_id].takes_tables_in(opened.place)
        self._require(allowed or self._ledger.in_flux, "opened outside the chosen channels", opened)

    def on_tournament(self, change):
        request = change.request
        if change.by("expel", "canceltournament"):
            confirmed = request.pressed("Yes") and "for good" in request.on.text
            self._require(confirmed, "not confirmed with its cost", change.after, request)
        if change.by("expel", "bar") and request.person not in request.about:
            too = request.person in change.before.playing - change.after.playing
            self._require(not too or "also removes you" in request.on.text, "a cost was not named", request)

    def after_step(self, step):
        for deed, request in acts_in(step):
            self._require(request.person.moderator, "an act by someone who does not moderate", request)
            confirmed = request.pressed("Yes") and _COSTS[deed] in request.on.text
            self._require(confirmed, "an act was not confirmed with its cost", request)
