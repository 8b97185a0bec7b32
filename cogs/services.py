"""Everything that can serve a request, made and wired together."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random

import discord

from bot.model.refusal import RefusedError
from bot.publish.announcer import Announcer
from bot.publish.lateness import Lateness
from bot.publish.publisher import Publisher
from bot.publish.threads import Threads
from bot.publish.venue import Venue
from bot.runtime.admission import Admission
from bot.runtime.background import Background
from bot.runtime.clock import Clock
from bot.runtime.meters import Meters
from bot.runtime.settings import Settings
from bot.service.challenges import Challenges
from bot.service.coaching import Coaching
from bot.service.crediting import Crediting
from bot.service.dailies import Dailies
from bot.service.director import Director
from bot.service.downtime import Downtime
from bot.service.finder import Finder
from bot.service.forgetting import Forgetting
from bot.service.housekeeping import Housekeeping
from bot.service.lobbies import Lobbies
from bot.service.moderating import Moderating
from bot.service.records import Records
from bot.service.scheduler import Scheduler
from bot.service.tables import Tables
from bot.service.tournaments import Tournaments
from bot.service.uptime import Uptime
from bot.store.database import Database
from bot.store.stores import Stores


class Services:
    def __init__(
        self,
        client: discord.Client,
        settings: Settings,
        database: Database,
        clock: Clock,
        chance: Random,
        art: Mapping[str, discord.PartialEmoji],
        spacing: float,
    ) -> None:
        self._client = client
        self.settings = settings
        self.clock = clock
        self.background = background = Background()
        self.meters = Meters()
        self.admission = admission = Admission()
        self.lateness = Lateness(clock)
        self.uptime = uptime = Uptime(clock)
        self.downtime = downtime = Downtime(database, uptime, clock)
        self.stores = stores = Stores(database)

        crediting = Crediting(stores.careers, stores.quotas)
        self.tables = tables = Tables(stores.tables, crediting, uptime, downtime, admission, clock, chance)
        self.tournaments = tournaments = Tournaments(stores, clock)
        self.lobbies = lobbies = Lobbies(tables, stores, crediting, clock)
        self.finder = Finder(tables, stores.search, clock)
        self.coaching = Coaching(stores, background)
        self.records = Records(stores, clock)
        self.challenges = Challenges(stores, clock)
        self.dailies = Dailies(tables, stores, clock, lobbies.people)
        self.moderating = Moderating(stores, tables, tournaments, crediting, lobbies.people)
        self.forgetting = Forgetting(tables, tournaments, stores, clock, lobbies.people)
        self.housekeeping = Housekeeping(tables, tournaments, stores, clock)

        self.publisher = publisher = Publisher(
            client, tables.take_report, background, admission, art, spacing
        )
        self.announcer = Announcer(client, tournaments.take_report, publisher.formatter, background, spacing)
        self.threads = Threads()
        director = Director(
            tournaments, tables, lobbies, Venue(client, tournaments.take_report), clock, background
        )
        self.scheduler = scheduler = Scheduler(
            tables, stores.search, director, uptime, downtime, admission, clock, background, self._do_chores
        )

        # Each of these points back at something that could only be made later.
        tables.listeners += [
            publisher.changed,
            self.coaching.changed,
            scheduler.changed,
            director.table_changed,
        ]
        tournaments.listeners += [self.announcer.changed, director.changed]
        tables.hand_is_live = publisher.hand_is_live
        tables.hand_is_current = publisher.hand_is_current
        clock.on_jump = scheduler.wake

    async def _do_chores(self) -> None:
        # The list holds unavailable servers too, but only those of shards that are connected.
        guild_ids = [guild.id for guild in self._client.guilds] if self.uptime.all_up else None
        with suppress(RefusedError):
            await self.records.update_ranking()
            await self.housekeeping.prune(guild_ids)
