"""Barring someone, voiding a match's ratings, and erasing a server's records."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.model.career import voided
from bot.model.game import Game
from bot.model.moderation import Act, Deed, Dossier, RatedMatch
from bot.model.pace import MINUTE
from bot.model.person import Person
from bot.model.phases import Over
from bot.model.refusal import Refusal, RefusedError
from bot.model.seasons import month_of
from bot.model.tournament.entry import gives_up_entry
from bot.model.tournament.state import SignUp, Tournament
from bot.model.transitions import entering, seating
from bot.model.typed_replace import replace
from bot.runtime.locks import Locks
from bot.service.crediting import Crediting
from bot.service.tables import Tables
from bot.service.tournaments import Tournaments
from bot.store import identities, moderation, seasons
from bot.store.quotas import Limit, Limited
from bot.store.stores import Stores
from bot.store.transaction import Transaction

MATCHES_OFFERED = 25
# Each is announced in the channel.
MOST_ACTS = 30
_ACTS = Limit(Limited.MODERATING, MOST_ACTS, 10 * MINUTE, Refusal.TOO_MANY_ACTS)


class Moderating:
    def __init__(
        self, stores: Stores, tables: Tables, tournaments: Tournaments, crediting: Crediting, people: Locks
    ) -> None:
        self._stores = stores
        self._store = stores.moderation
        self._tables = tables
        self._tournaments = tournaments
        self._crediting = crediting
        self._people = people

    async def count(self, act: Act, by: Person) -> None:
        await self._stores.quotas.use_within(_ACTS, by, act.id, act.at)

    @asynccontextmanager
    async def unbarred(self, scope: int, person: Person) -> AsyncIterator[None]:
        """Refuses a barred person. A bar that comes meanwhile waits, and so finds whatever they have entered."""
        async with self._people[person.key]:
            await self._store.require_not_barred(scope, person)
            yield

    async def dossier(self, scope: int, person: Person) -> Dossier:
        store = self._store
        return Dossier(
            await store.named(scope, person),
            await store.is_barred(scope, person),
            await store.latest_rated(scope, person, MATCHES_OFFERED),
        )

    async def are_rivals(self, scope: int, by: Person, person: Person) -> bool:
        return any(
            entering.is_rival(each, by, person) for each in await self._tournaments.unfinished_in(scope)
        )

    async def costs_an_entry(self, scope: int, by: Person, person: Person) -> bool:
        return any(
            each.number_of(person) is not None and person.key not in each.removed and gives_up_entry(each, by)
            for each in await self._tournaments.unfinished_in(scope)
        )

    async def set_barred(self, act: Act, by: Person, person: Person) -> bool:
        """Tells whether that is news."""
        barred = act.deed is Deed.BAR
        async with self._people[person.key]:
            if news := await self._store.is_barred(act.scope, person) != barred:
                moderation.set_barred(transaction := Transaction(), act, person)
                moderation.log_act(transaction, act)
                await self._stores.database.commit(transaction)
        if barred:
            await self._turn_out(act.scope, by, person)
        return news

    async def _turn_out(self, scope: int, by: Person, person: Person) -> None:
        """A match that they are playing goes on, or a moderator could win one by barring its leader."""

        def leave(tournament: Tournament, now: float) -> Tournament:
            # A removal is for good, and would outlast the bar.
            if isinstance(tournament.phase, SignUp):
                return entering.withdraw(tournament, person)
            return entering.remove(tournament, by, person)

        for table_id, _, _ in await self._stores.search.unfinished_in_scope(person, scope):
            with suppress(RefusedError):
                await self._tables.change(
                    table_id, lambda game, now: seating.unseat_if_waiting(game, person, now)
                )
        for tournament in await self._tournaments.unfinished_in(scope):
            with suppress(RefusedError):
                await self._tournaments.change(tournament.id, leave)

    async def voidable(self, scope: int, table_id: int, by: Person) -> RatedMatch:
        match = await self._store.rated_match(scope, table_id)
        if match is None:
            raise RefusedError(Refusal.NOTHING_TO_VOID)
        played = any(person.key == by.key for person, _ in match.changes)
        with suppress(RefusedError):
            played = played or (await self._tables.without_cards(table_id)).seat_ever_of(by) is not None
        if played:
            raise RefusedError(Refusal.OWN_MATCH)
        return match

    async def may_have_played(self, match: RatedMatch, opened_at: float, by: Person) -> bool:
        """Being forgotten takes a moderator out of a match's record, and must be no way to void it."""
        with suppress(RefusedError):
            table = await self._tables.without_cards(match.table_id)
            if all(seat in table.people for seat in table.entrants):
                return False
        since = await asyncio.to_thread(self._stores.database.forgotten.since, int(1000 * opened_at))
        return any(entry.key == by.key for entry in since)

    async def void(self, act: Act, match: RatedMatch) -> None:
        async with self._crediting.holding(person for person, _ in match.changes):
            results = await self._store.results_of(act.scope, match.table_id)
            if not results:
                raise RefusedError(Refusal.NOTHING_TO_VOID)
            records = [await self._stores.careers.match_record(act.scope, each.person) for each in results]

            def take_back(transaction: Transaction) -> None:
                for result, record in zip(results, records, strict=True):
                    after = voided(record, result.gain, result.uncertainty_change, full=result.in_full)
                    moderation.void(transaction, act.scope, match.table_id, result, after)
                seasons.award_again(transaction, act.scope, month_of(match.finished_at))
                moderation.log_act(transaction, act)

            if await self._tables.readable(match.table_id) is not None:
                await self._tables.change(match.table_id, _without_ratings, take_back)
            else:
                take_back(transaction := Transaction())
                await self._stores.database.commit(transaction)

    async def erase(self, act: Act) -> None:
        """Every step can be repeated, so after a refusal the manager only has to ask again."""
        database = self._stores.database
        try:
            moderation.log_act(transaction := Transaction(), act)
            await database.commit(transaction)
            await self._store.erase_records(act.scope)
            await identities.prune(database)
            erased = await database.empty_journal()
        except RefusedError:
            erased = False
        if not erased:
            raise RefusedError(Refusal.ERASURE_UNFINISHED)


def _without_ratings(game: Game, now: float) -> Game:
    over = game.table.phase
    assert isinstance(over, Over)
    return game.with_table(replace(game.table, phase=replace(over, ratings=(), voided=True)))
