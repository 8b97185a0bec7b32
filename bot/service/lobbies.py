"""Opening a table, joining one and dealing."""

from collections.abc import Callable

from bot.model.game import Game
from bot.model.kinds import Daily, Solo
from bot.model.options import Options
from bot.model.person import Location, Person
from bot.model.phases import Ending, Lobby
from bot.model.player import Player
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from bot.model.transitions import challenging, ending, lobby, seating
from bot.model.typed_replace import replace
from bot.runtime.clock import Clock
from bot.runtime.locks import Locks
from bot.service.crediting import Crediting
from bot.service.table_limits import OPENINGS, THREADS, TableLimits
from bot.service.tables import Also, Tables, Transition
from bot.store import quotas, table_writes
from bot.store.quotas import Limited
from bot.store.stores import Stores
from bot.store.transaction import Transaction


class Lobbies:
    def __init__(self, tables: Tables, stores: Stores, crediting: Crediting, clock: Clock) -> None:
        self._tables = tables
        self._search = stores.search
        self._quotas = stores.quotas
        self._limits = TableLimits(stores, clock)
        self._crediting = crediting
        self._clock = clock
        # A limit is checked and used under one lock, or requests sent together would all pass it.
        self.people = Locks()
        self._servers = Locks()

    async def live_in(self, channel_id: int, owner: Person | None = None) -> Game | None:
        return await self._tables.readable(await self._search.live_in(channel_id, owner))

    async def open(
        self, table_id: int, location: Location, person: Person, options: Options, *, private: bool = False
    ) -> Game:
        """A new table, or the one that got to the channel first."""

        def set_up(game: Game, now: float) -> Game:
            return lobby.deal_in_private(game, Solo(), now, self._tables.chance) if private else game

        return await self._open(table_id, location, person, options, set_up, private=private, counted=True)

    async def challenge(
        self,
        table_id: int,
        location: Location,
        person: Person,
        options: Options,
        rival: Person | None,
        also: Also | None = None,
    ) -> Game:
        """With no rival it is the AI that is challenged, which needs no asking."""

        def set_up(game: Game, now: float) -> Game:
            if rival is None:
                return lobby.deal(game, person, 0, now, self._tables.chance)
            return lobby.with_rating_cap(challenging.challenge(game, rival), reached=capped)

        capped, now = False, self._clock.now()
        if rival is not None:
            draft = lobby.new_lobby(table_id, location, options, Player(person=person), now)
            capped = await self._crediting.rating_capped(challenging.challenge(draft, rival).table, now)
        return await self._open(
            table_id, location, person, options, set_up, private=False, counted=True, also=also
        )

    async def rematch(
        self, table_id: int, location: Location, person: Person, old: Table, options: Options
    ) -> Game:
        """Open the same table again, or join the rematch that another of its players has opened."""
        if person.key in old.barred:
            raise RefusedError(old.why_barred(person))
        if old.seat_ever_of(person) is None:
            raise RefusedError(Refusal.NOT_YOUR_REMATCH)
        if old.ending is None or isinstance(old.kind, Daily) or old.in_tournament or old.challenged:
            raise RefusedError(Refusal.UNKNOWN_BUTTON)

        def set_up(game: Game, now: float) -> Game:
            guests = seating.guests_of_rematch(old)
            game = game.with_table(replace(game.table, rematch_of=old.id, barred=old.barred, guests=guests))
            if old.private:
                return lobby.deal_in_private(game, Solo(), now, self._tables.chance)
            return (
                lobby.deal(game, person, 0, now, self._tables.chance) if len(list(old.players)) == 1 else game
            )

        newest = [found for found, _, _ in await self._search.newest_in(location.channel_id, person)]
        # Playing match after match to its end is no flood, however quickly it goes.
        counted = old.ending is not Ending.PLAYED_OUT or old.id not in newest
        live = await self.live_in(location.channel_id, person if old.private else None)
        game = live or await self._open(
            table_id, location, person, options, set_up, private=old.private, counted=counted
        )
        if game.table.rematch_of != old.id:
            raise RefusedError(Refusal.CHANNEL_BUSY)
        return game if game.table.id == table_id else await self.join(game.table, location, person)

    async def _open(
        self,
        table_id: int,
        location: Location,
        person: Person,
        options: Options,
        set_up: Callable[[Game, float], Game],
        *,
        private: bool,
        counted: bool,
        also: Also | None = None,
    ) -> Game:
        async with self.people[person.key]:
            opening = self._quotas.of(OPENINGS.kind, person.key, location.channel_id) if counted else None
            beginner, now = await self._limits.admit(person, location, options, opening), self._clock.now()
            host = Player(person=person, seen_at=now, beginner=beginner)
            game = set_up(lobby.new_lobby(table_id, location, options, host, now), now)

            def count(transaction: Transaction) -> None:
                if opening is not None:
                    quotas.use(transaction, opening, table_id, now + OPENINGS.window)
                if also is not None:
                    also(transaction)

            try:
                return await self._tables.add(game, count)
            except RefusedError as error:
                busy = error.reason is Refusal.CHANNEL_BUSY
                live = await self.live_in(location.channel_id, person if private else None) if busy else None
                if live is None:
                    raise
                return live

    async def play_on(self, table_id: int, location: Location, person: Person, settled: Game) -> Game:
        once = self._quotas.of(Limited.PLAYING_ON, settled.table.id)
        async with self.people[person.key]:
            game = ending.play_on(settled, person, table_id, location, now := self._clock.now())
            [(times, _)] = await self._quotas.uses(now, once)
            if times:
                raise RefusedError(Refusal.PLAYED_ON)
            await self._limits.admit(person, location, settled.table.options)

            def with_its_past(transaction: Transaction) -> None:
                table_writes.copy_record(transaction, settled.table.id, table_id)
                quotas.use(transaction, once, table_id, now + settled.table.pace.kept)

            return await self._tables.add(game, with_its_past)

    async def join(self, table: Table, location: Location, person: Person) -> Game:
        async with self.people[person.key]:
            beginner = await self._admit_to(table, person)
            return await self._tables.act(
                table.id,
                person,
                location,
                lambda game, now: seating.join(game, person, now, beginner=beginner),
            )

    async def deal(self, table: Table, location: Location, person: Person, seen_version: int) -> Game:
        def deal(game: Game, now: float) -> Game:
            return lobby.deal(game, person, seen_version, now, self._tables.chance)

        return await self._agree(table, location, person, deal)

    async def accept(
        self, table: Table, location: Location, person: Person, seen_version: int, also: Also | None
    ) -> Game:
        def accept(game: Game, now: float) -> Game:
            return challenging.accept(game, person, seen_version, now, self._tables.chance, beginner=beginner)

        async with self.people[person.key]:
            beginner = await self._admit_to(table, person)
            return await self._agree(table, location, person, accept, also)

    async def _agree(
        self, table: Table, location: Location, person: Person, deal: Transition, also: Also | None = None
    ) -> Game:
        tables = self._tables
        if not isinstance(table.phase, Lobby):
            return await tables.act(table.id, person, location, deal)
        async with self._servers[table.location.scope]:
            # Other matches of these people may have started or been settled since the lobby was drawn.
            table = await tables.without_cards(table.id)
            reached = await self._crediting.rating_capped(table, self._clock.now())
            await tables.change(
                table.id,
                lambda game, _: (
                    lobby.with_rating_cap(game, reached=reached)
                    if game.table.people == table.people
                    else game
                ),
            )
            return await tables.act(table.id, person, location, deal, also)

    async def admit_to_thread(
        self, person: Person, location: Location, options: Options, request_id: int
    ) -> None:
        """Count a thread before it is made, since a request to make one may succeed unseen."""
        async with self.people[person.key]:
            await self._limits.admit(person, location, options)
            await self._quotas.use_within(THREADS, person, request_id, self._clock.now())

    async def _admit_to(self, table: Table, person: Person) -> bool:
        """Tells whether they are a beginner, unless they already have a seat."""
        if table.seat_of(person) is not None:
            return False
        return await self._limits.admit(person, table.location, table.options, joining=True)
