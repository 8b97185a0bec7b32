"""Requests that look across tables: opening one, admitting a person, and finding one."""

from contextlib import suppress
from typing import Any

from bot.model.game import Game
from bot.model.options import Options, changed
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import KEPT_FOR, Person, Place, Status, Table
from bot.service import play, seating
from bot.service.tables import Tables
from bot.store.servers import ServerStore
from bot.store.tables import TableStore

MOST_LIVE_PER_PERSON = 25
MOST_PARKED_PER_PERSON = 200
MOST_LIVE_PER_SERVER = 5_000
MOST_PARKED_PER_SERVER = 20_000


class Hall:
    def __init__(self, tables: Tables, store: TableStore, servers: ServerStore) -> None:
        self._tables = tables
        self._store = store
        self._servers = servers

    async def defaults(self, guild_id: int | None) -> Options:
        return Options() if guild_id is None else await self._servers.defaults(guild_id)

    async def set_defaults(self, guild_id: int, choices: dict[str, Any]) -> Options:
        return await self._servers.change_defaults(guild_id, lambda options: changed(options, **choices))

    async def open(
        self,
        table_id: int,
        place: Place,
        person: Person,
        options: Options,
        *,
        deal: bool = False,
        private: bool = False,
    ) -> Game:
        """A new table, or the one that got to the channel first."""
        await self.check_room(place)
        newcomer = await self.admit(person)
        now = self._tables.now()
        game = seating.new_table(table_id, place, options, now).with_table(
            owner=person.id if private else None
        )
        game = seating.join(game, person, newcomer=newcomer, now=now)
        if deal or private:
            game = play.deal(game, person.id, game.table.options_version, now, self._tables.chance)
        try:
            return await self._tables.add(game)
        except RefusedError as error:
            busy = error.reason is Refusal.CHANNEL_BUSY
            live = await self.live_in(place.channel_id, person.id if private else None) if busy else None
            if live is None:
                raise
            return live

    async def rematch(self, table_id: int, place: Place, person: Person, old: Table) -> Game:
        """Open the same table again, or join the one that another player has just opened."""
        seating.require_seat(old, person.id)
        if old.status is not Status.FINISHED or old.day is not None:
            raise RefusedError(Refusal.UNKNOWN_BUTTON)
        alone = sum(seat.user_id is not None for seat in old.seats) == 1
        game = await self.open(
            table_id, place, person, old.options, deal=alone, private=old.owner is not None
        )
        if game.table.id == table_id:
            return game
        if game.table.options != old.options and game.table.seat_of(person.id) is None:
            raise RefusedError(Refusal.CHANNEL_BUSY)
        return await self.join(game, person)

    async def join(self, game: Game, person: Person) -> Game:
        newcomer = game.table.seat_of(person.id) is None and await self.admit(person)
        return await self._tables.act(
            game.table.id,
            person,
            lambda game: seating.join(game, person, newcomer=newcomer, now=self._tables.now()),
        )

    async def admit(self, person: Person) -> bool:
        """Refuse a person who has too many tables, and tell whether they have yet to make their first move."""
        counts, has_played = await self._store.count_for_person(person.id)
        if counts[Status.LOBBY] + counts[Status.PLAYING] >= MOST_LIVE_PER_PERSON:
            raise RefusedError(Refusal.TOO_MANY_LIVE, limit=MOST_LIVE_PER_PERSON)
        if counts[Status.PARKED] >= MOST_PARKED_PER_PERSON:
            raise RefusedError(Refusal.TOO_MANY_PARKED, limit=MOST_PARKED_PER_PERSON)
        return not has_played

    async def is_newcomer(self, person: Person) -> bool:
        _, has_played = await self._store.count_for_person(person.id)
        return not has_played

    async def record_of(self, game: Game) -> list[tuple[str, bool]]:
        return await self._store.lines(game.table.id)

    async def check_room(self, place: Place) -> None:
        if place.guild_id is None:
            return
        live, parked = await self._store.count_for_server(place.guild_id)
        if live >= MOST_LIVE_PER_SERVER or parked >= MOST_PARKED_PER_SERVER:
            raise RefusedError(Refusal.SERVER_FULL, live=MOST_LIVE_PER_SERVER, parked=MOST_PARKED_PER_SERVER)

    async def live_in(self, channel_id: int, user_id: int | None = None) -> Game | None:
        """The channel's live table, unless the person has a private one there."""
        return await self._tables.readable(await self._store.live_in(channel_id, user_id))

    async def table_for(self, channel_id: int, user_id: int) -> Game:
        """The table that a command means: the channel's live one, or else the caller's newest parked here."""
        game = await self.live_in(channel_id, user_id)
        if game is None:
            game = await self._tables.readable(
                next(iter(await self._store.parked(user_id, channel_id, 1)), None)
            )
        if game is None:
            raise RefusedError(Refusal.NO_TABLE)
        return game

    async def last_dealt_in(self, channel_id: int, user_id: int | None = None) -> Game:
        table_id = await self._store.last_dealt_in(channel_id, user_id)
        if table_id is None:
            raise RefusedError(Refusal.NO_SCORE)
        return await self._tables.get(table_id)

    async def parked_here(self, user_id: int, channel_id: int, most: int) -> list[Game]:
        games = [
            await self._tables.readable(found)
            for found in await self._store.parked(user_id, channel_id, most)
        ]
        return [game for game in games if game and self._tables.now() - game.table.pressed_at <= KEPT_FOR]

    async def channels_with_parked(self, user_id: int, guild_id: int | None) -> list[int]:
        return await self._store.channels_with_parked(user_id, guild_id)

    async def close_channel(self, channel_id: int) -> None:
        await self._end(await self._store.unfinished_in_channel(channel_id))

    async def close_server(self, guild_id: int) -> None:
        await self._end(await self._store.unfinished_in_server(guild_id))
        await self._servers.drop(guild_id)

    async def _end(self, table_ids: list[int]) -> None:
        for table_id in table_ids:
            with suppress(RefusedError):
                # With its message forgotten, nothing tries to write to the place that has gone.
                await self._tables.change(
                    table_id, lambda game: seating.end(game).with_table(message_id=None, nudge_id=None)
                )
