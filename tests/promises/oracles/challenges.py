"""Part of 2. A challenge mentions its person once, if they take challenges, and those not accepted are limited."""

from typing import NamedTuple

from tests.promises.cast import Person
from tests.promises.ledger import DAY, HOUR
from tests.promises.step import CHALLENGING


class Challenge(NamedTuple):
    at: float
    by: Person
    to: Person
    guild_id: int


# How many, within how long, among those that have these in common.
LIMITS = ((1, DAY, ("by", "to")), (5, HOUR, ("by",)), (5, DAY, ("to", "guild_id")))


class Challenges:
    def __init__(self, require, ledger):
        self._require, self._ledger = require, ledger
        # Both by table. Being forgotten clears neither.
        self._not_accepted, self._to_mention = {}, {}

    def on_change(self, change):
        before, table, request = change.before, change.after, change.request
        if before is None and table.challenged:
            asked_for = change.by(*CHALLENGING) and request.about == [table.challenged]
            self._require(asked_for, "a challenge that nobody made", table, request)
            self._count(table, Challenge(change.at, request.person, table.challenged, table.place.guild_id))
        elif before is not None and before.challenged and table.match and not before.match:
            accepted = change.by("accept") and request.person == before.challenged
            self._require(accepted, "a challenge is dealt without being accepted", table, request)
            del self._not_accepted[table.id]

    def _count(self, table, new):
        self._not_accepted[table.id], self._to_mention[table.id] = new, new.to
        off = new.to in self._ledger.takes_no_challenges and not self._ledger.in_flux
        self._require(not off, "challenged with challenges off", table, new.to)
        for most, window, shared in LIMITS:
            count = sum(
                old.at > new.at - window + 2
                and all(getattr(old, name) == getattr(new, name) for name in shared)
                for old in self._not_accepted.values()
            )
            self._require(count <= most, f"more than {most} challenges in {window} s", new, *shared)

    def check_mention(self, table, person):
        self._require(
            self._to_mention.pop(table.id, None) == person, "a challenge's mention too many", table, person
        )
