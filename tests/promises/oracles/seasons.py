"""Part of 3. A season is the sum of the rating changes that stand, and its title goes to the greatest gain."""

import re
from collections import Counter
from datetime import UTC, datetime
from typing import NamedTuple

from tests.promises.cast import Person

_CHAMPION = re.compile(r"🏆 Season champion · (.+)")


def month_at(moment):
    return f"{datetime.fromtimestamp(moment, UTC):%B %Y}"


class Gain(NamedTuple):
    table_id: int
    person: Person
    guild_id: int
    month: str
    points: int
    # A title that went to someone who has since been forgotten does not pass to the next.
    forgotten: bool = False


class Seasons:
    def __init__(self, require, ledger):
        self._require, self._ledger = require, ledger
        self._gains = []

    def add(self, table, person, points, now):
        self._gains.append(Gain(table.id, person, table.place.guild_id, month_at(now), points))

    def void(self, table_id):
        self._gains = [gain for gain in self._gains if gain.table_id != table_id]

    def erase(self, guild_id):
        self._gains = [gain for gain in self._gains if gain.guild_id != guild_id]

    def forget(self, person):
        self._gains = [
            gain._replace(forgotten=gain.forgotten or gain.person == person) for gain in self._gains
        ]

    def _of(self, guild_id, month):
        return [gain for gain in self._gains if (gain.guild_id, gain.month) == (guild_id, month)]

    def _sums(self, guild_id, month):
        sums = Counter()
        for gain in self._of(guild_id, month):
            if not gain.forgotten:
                sums[gain.person] += gain.points
        return sums

    def ranking(self, guild_id, now):
        """By name: the place, the gain and the matches."""
        month, barred = month_at(now), self._ledger.servers[guild_id].barred
        sums = {
            person: total for person, total in self._sums(guild_id, month).items() if person not in barred
        }
        matches = Counter(gain.person for gain in self._of(guild_id, month) if not gain.forgotten)
        return {
            person.name_in(guild_id): (
                1 + sum(other > total for other in sums.values()),
                total,
                matches[person],
            )
            for person, total in sums.items()
        }

    def check_titles(self, person, guild_id, text, now):
        """A bar counts if it stood when the title was given, which may be any time after the month's end."""
        shown, unsure = _CHAMPION.findall(text), self._ledger.servers[guild_id].ever_barred
        for month in {*shown, *(gain.month for gain in self._gains)}:
            sums = self._sums(guild_id, month)
            ahead = {other for other, total in sums.items() if total > sums[person]}
            may = month != month_at(now) and sums[person] > 0 and ahead <= unsure
            must = may and not ahead and person not in unsure
            must = must and not any(gain.forgotten for gain in self._of(guild_id, month))
            self._require(
                must <= shown.count(month) <= may, "a season's title is another's", person, month, sums
            )
