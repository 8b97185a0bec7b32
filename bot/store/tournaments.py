"""Storing a tournament, whole, in one row."""

import logging

from bot.model.person import Person
from bot.model.refusal import Refusal, RefusedError
from bot.model.tournament.state import Closed, Tournament
from bot.store import identities, seasons
from bot.store.database import Database
from bot.store.transaction import Transaction, to_json

log = logging.getLogger(__name__)


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, tournament_id: int) -> Tournament:
        rows = await self._database.read(
            f"SELECT CAST(body AS BLOB), (SELECT {identities.AS_JSON} FROM entrants CROSS JOIN identities"
            " USING (person) WHERE tournament_id = ?1 AND identities.scope = tournaments.scope)"
            " FROM tournaments WHERE id = ?1",
            tournament_id,
        )
        try:
            for body, people in rows:
                return identities.decode(body, Tournament, people)
        except ValueError as error:
            log.error("Tournament %d is damaged and has been set aside: %s", tournament_id, error)
            sql = "UPDATE tournaments SET closed_at = 0, has_work = 0 WHERE id = ?"
            await self._database.write(sql, tournament_id)
        raise RefusedError(Refusal.TOURNAMENT_GONE)

    async def save(self, before: Tournament | None, tournament: Tournament) -> None:
        transaction, phase, location = Transaction(), tournament.phase, tournament.location
        transaction.add(
            "INSERT INTO tournaments VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE"
            " SET closed_at = excluded.closed_at, has_work = excluded.has_work, body = excluded.body",
            *(tournament.id, location.scope, location.channel_id),
            *(
                phase.at if isinstance(phase, Closed) else None,
                tournament.has_work,
                to_json(tournament).decode(),
            ),
        )
        _name_people(transaction, set(before.people if before else ()), tournament)
        if isinstance(phase, Closed) and phase.winner is not None and not (before and before.closed):
            seasons.add_title(transaction, tournament, phase)
        await self._database.commit(transaction)

    async def with_work(self) -> list[int]:
        return await self._database.read_column("SELECT id FROM tournaments WHERE has_work")

    async def unfinished_in(self, scope: int) -> list[int]:
        sql = "SELECT id FROM tournaments WHERE scope = ? AND closed_at IS NULL"
        return await self._database.read_column(sql, scope)

    async def in_channel(self, channel_id: int) -> int | None:
        sql = "SELECT id FROM tournaments WHERE channel_id = ? AND closed_at IS NULL"
        return next(iter(await self._database.read_column(sql, channel_id)), None)

    async def naming(self, person: Person) -> list[int]:
        sql = "SELECT tournament_id FROM entrants WHERE person = ?"
        return await self._database.read_column(sql, person.key)

    async def prune(self, before: float) -> None:
        await self._database.write("DELETE FROM tournaments WHERE closed_at < ?", before)


def _name_people(transaction: Transaction, known: set[Person], tournament: Tournament) -> None:
    named = set(tournament.people)
    for key in {person.key for person in known} - {person.key for person in named}:
        transaction.add("DELETE FROM entrants WHERE tournament_id = ? AND person = ?", tournament.id, key)
    for person in named - known:
        transaction.add("INSERT OR IGNORE INTO entrants VALUES (?, ?)", tournament.id, person.key)
        identities.remember(transaction, person, tournament.location.scope)
