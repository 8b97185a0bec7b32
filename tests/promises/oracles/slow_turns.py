"""Part of 4. In a slow game it is three turns in a row that put a person out, and never fewer."""

from collections import Counter

MISSES = 3


class SlowTurns:
    def __init__(self, require):
        self._require = require
        # By table and person, bounds on the turns that the AI has played since their last move.
        self._at_least, self._at_most = Counter(), Counter()

    def on_change(self, change):
        before, after = change.before, change.after
        if change.by("move", "call") and before.match != after.match:
            self._clear(after, change.request.person)
        for person in before.exits.keys() - after.exits.keys():
            self._clear(after, person)
        if change.request is None and before.on_turn and before.turn != after.turn:
            key = after.id, before.on_turn
            self._at_least[key] += 1
            self._at_most[key] += 1
            stays = after.live and before.on_turn not in after.exits
            self._require(self._at_least[key] < MISSES or not stays, "three turns missed, but not out", *key)
        leaving = [change.request.person] if change.by("leave", "/crazy8 leave") else []
        for person in {*before.who("Away"), *leaving} & after.seats.keys():
            # The end of a deal cannot be read once the same commit has dealt the next.
            unseen = MISSES * (before.match.deal_number != after.match.deal_number)
            theirs = sum(getattr(event, "seat", None) == after.seats[person] for event in change.new_events)
            self._at_most[after.id, person] += unseen + theirs

    def _clear(self, table, person):
        self._at_least[table.id, person] = self._at_most[table.id, person] = 0

    def may_be_out(self, table, person):
        return self._at_most[table.id, person] >= MISSES
