"""10. No screen shows a name that was learnt in another server or DM, or a record or rule set that was made in one.

Within a server, a table shows in another channel only in private, to one of its own people.
"""

import re
from collections import defaultdict

from tests.promises.acts import servers_erased_in
from tests.promises.cast import NAME_ENDINGS, PEOPLE, SET_NAME
from tests.promises.ledger import erased_in
from tests.promises.oracles.oracle import Oracle
from tests.promises.step import SHOWING_STATS

_ANYONE = "|".join([SET_NAME, *(person.name for person in PEOPLE)])
_FOREIGN = {guild_id: re.compile(f"(?:{_ANYONE})(?!{own})") for guild_id, own in NAME_ENDINGS.items()}
_DAILY_LEADER = re.compile(r"^-# `[+-]\d+` (.+)$", re.MULTILINE)


class PlacesStayApart(Oracle):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self._played = set()
        self._seated = defaultdict(set)
        self._finished_dailies = set()

    def on_change(self, change):
        table, guild_id = change.after, change.after.place.guild_id
        self._seated[table.id].update(table.seats)
        if table.options.saved is not None:
            here = table.options.rules in self.ledger.servers[guild_id].names
            self.require(here, "a rule set from elsewhere", table, table.options.saved.name)
        if table.scored or table.ending:
            self._played.update((person, guild_id) for person in table.seats)
        if table.day is not None and table.ending and not change.before.ending:
            self._finished_dailies.update((table.day, person.name_in(guild_id)) for person in table.seats)

    def on_tournament(self, change):
        tournament = change.after
        if tournament.winner is not None:
            self._played.add((tournament.people[tournament.winner], tournament.place.guild_id))

    def on_write(self, write):
        place, seen, viewer = write.message.place, write.seen, write.message.viewer
        named = [self.world.tables[c.table_id] for c in seen.controls if c.table_id] if seen.is_agenda else []
        for table in named:
            here = table.place.guild_id == place.guild_id
            self.require(here and viewer in table.seats, "a list has a table from elsewhere", place, table)
        if tournament := self.ledger.tournaments.get(seen.tournament_id):
            self.require(tournament.place.guild_id == place.guild_id, "a tournament from elsewhere", place)
        for control in seen.offering("void"):
            table = self.world.tables[int(control.value or control.arguments[1])]
            self.require(table.place.guild_id == place.guild_id, "a match from elsewhere", place, table)
        self.require(
            not _FOREIGN[place.guild_id].search(seen.words), "a name from elsewhere", place, seen.words
        )
        if (table := seen.table) is not None and table.day is None:
            own = (
                viewer in self._seated[table.id] and place.guild_id and table.place.guild_id == place.guild_id
            )
            self.require(table.place == place or own, "a table from elsewhere", place, table)
        elif table is not None:
            for name in _DAILY_LEADER.findall(seen.text):
                here = (table.day, name) in self._finished_dailies and place.guild_id is not None
                self.require(here, "a daily score from elsewhere", place, name)

    def after_step(self, step):
        for request in step.requests:
            place, shown = request.place, []
            for name in request.interaction.suggestions or ():
                self.require(
                    not _FOREIGN[place.guild_id].search(name), "a suggestion from elsewhere", request, name
                )
            if request.action in SHOWING_STATS and "Deals won" in request.told:
                shown = [request.options.get("player", request.person)]
            elif "### Leaderboard" in request.told:
                shown = [person for person in PEOPLE if f"**{person.name}" in request.told]
            for person in shown:
                own = (person, place.guild_id) in self._played and place.owner in (None, person)
                self.require(own, "a record from elsewhere", request, person)
        for guild_id in servers_erased_in(step):
            self._played = {key for key in self._played if key[1] != guild_id}
        for person in erased_in(step):
            self._played = {key for key in self._played if key[0] != person}
