"""Part of 3. A season is the sum of the rating changes that stand, and its title goes to the greatest gain.

No bar passes a title to anyone else, and nor does being forgotten once the season is over.
"""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tests.promises.cast import Person

_CHAMPION = re.compile(r"🏆 Season champion\W+(\w+ \d{4})")


def month_at(moment):
    return datetime.fromtimestamp(moment, UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)


def end_of(month):
    return (month + timedelta(days=31)).replace(day=1).timestamp()


class Gain(NamedTuple):
    table_id: int
    person: Person
    guild_id: int
    month: datetime
    points: int


class Seasons:
    def __init__(self, require, ledger):
        self._require, self._ledger = require, ledger
        self._gains = []
        # By server and month, the greatest gain of those who have been forgotten since its end.
        self._forgotten = Counter()

    def add(self, table, person, points, now):
        self._gains.append(Gain(table.id, person, table.place.guild_id, month_at(now), points))

    def void(self, table_id):
        self._gains = [gain for gain in self._gains if gain.table_id != table_id]

    def erase(self, guild_id):
        self._gains = [gain for gain in self._gains if gain.guild_id != guild_id]
        self._forgotten = Counter({key: most for key, most in self._forgotten.items() if key[0] != guild_id})

    def forget(self, person, now):
        for season in {(gain.guild_id, gain.month) for gain in self._gains if end_of(gain.month) <= now}:
            self._forgotten[season] = max(self._forgotten[season], self._sums(*season)[person])
        self._gains = [gain for gain in self._gains if gain.person != person]

    def _of(self, guild_id, month):
        return [gain for gain in self._gains if (gain.guild_id, gain.month) == (guild_id, month)]

    def _sums(self, guild_id, month):
        sums = Counter()
        for gain in self._of(guild_id, month):
            sums[gain.person] += gain.points
        return sums

    def ranking(self, guild_id, now):
        """By name: the place, the gain and the matches."""
        month, barred = month_at(now), self._ledger.servers[guild_id].barred
        sums = {
            person: total for person, total in self._sums(guild_id, month).items() if person not in barred
        }
        matches = Counter(gain.person for gain in self._of(guild_id, month))
        return {
            person.name_in(guild_id): (
                1 + sum(other > total for other in sums.values()),
                total,
                matches[person],
            )
            for person, total in sums.items()
        }

    def check_titles(self, person, guild_id, text, now):
        due = []
        for month in sorted({gain.month for gain in self._gains if end_of(gain.month) <= now}, reverse=True):
            sums, barred = (
                self._sums(guild_id, month),
                self._ledger.servers[guild_id].barred_at(end_of(month)),
            )
            if person not in barred and sums[person] >= max(
                1, self._forgotten[guild_id, month], *sums.values()
            ):
                due.append(f"{month:%B %Y}")
        shown = _CHAMPION.findall(text)
        self._require(shown == due, "a season's title is another's", person, shown, due)
