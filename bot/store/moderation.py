"""Bars, voided ratings, erasing a server's records, and the log of who did each."""

from msgspec import Struct

from bot.model.career import MatchRecord
from bot.model.moderation import Act, Deed, RatedMatch
from bot.model.person import Person
from bot.model.refusal import Refusal, RefusedError
from bot.store import identities, seasons
from bot.store.careers import CAREERS_PER_DELETE, ranking_of
from bot.store.database import Database
from bot.store.transaction import Transaction, to_json

# Each takes its whole record with it.
TABLES_PER_ERASE = 5
_PACKED = "(SELECT packed FROM identities WHERE identities.person = {} AND identities.scope = ?1)"


class RatedResult(Struct, frozen=True):
    person: Person
    finished_at: float
    uncertainty_change: float
    gain: int
    in_full: bool


def log_act(transaction: Transaction, act: Act) -> None:
    for person in filter(None, (act.by, act.about)):
        identities.remember(transaction, person, act.scope)
    transaction.add(
        "INSERT OR IGNORE INTO acts VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(
            act.id,
            act.scope,
            act.at,
            act.deed.value,
            act.by and act.by.key,
            act.about and act.about.key,
            act.channel_id,
        ),
    )


def set_barred(transaction: Transaction, act: Act, person: Person) -> None:
    seasons.award_past(transaction, act.at)
    bar, lift = "REPLACE INTO bars VALUES (?, ?)", "DELETE FROM bars WHERE scope = ? AND person = ?"
    transaction.add(bar if act.deed is Deed.BAR else lift, act.scope, person.key)


def void(
    transaction: Transaction, scope: int, table_id: int, result: RatedResult, after: MatchRecord
) -> None:
    who, theirs = (result.person.key, scope), "person = ?1 AND scope = ?2"
    transaction.add(
        "UPDATE results SET rating = NULL, rating_change = NULL, uncertainty_change = NULL, gain = NULL"
        f" WHERE {theirs} AND table_id = ?3",
        *(*who, table_id),
    )
    # So that the chart still ends at the rating.
    transaction.add(
        f"UPDATE results SET rating = rating - ?3 WHERE {theirs} AND finished_at > ?4",
        *(*who, result.gain, result.finished_at),
    )
    transaction.add(
        "UPDATE careers SET matches = ?3, ranking = iif(ranking IS NULL, NULL, ?4), rated_at = coalesce("
        f"(SELECT max(finished_at) FROM results WHERE {theirs} AND rating IS NOT NULL), rated_at) WHERE {theirs}",
        *(*who, to_json(after).decode(), ranking_of(after) if after.rated_matches else None),
    )
    seasons.take_gain_back(transaction, *who, result.finished_at, result.gain)


def forget(transaction: Transaction, person: Person) -> None:
    for column in ("moderator", "person"):
        transaction.add(f"UPDATE acts SET {column} = NULL WHERE {column} = ?", person.key)


class ModerationStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def is_barred(self, scope: int, person: Person) -> bool:
        return bool(
            await self._database.read("SELECT 1 FROM bars WHERE scope = ? AND person = ?", scope, person.key)
        )

    async def require_not_barred(self, scope: int, person: Person) -> None:
        if await self.is_barred(scope, person):
            raise RefusedError(Refusal.BARRED)

    async def named(self, scope: int, person: Person) -> Person:
        """With the name that the server knows them by, if it has one."""
        [(packed,)] = await self._database.read(f"SELECT {_PACKED.format('?2')}", scope, person.key)
        return person if person.name or packed is None else identities.unpack(person.key, packed)

    async def latest_acts(self, scope: int, most: int) -> list[Act]:
        rows = await self._database.read(
            f"SELECT id, at, deed, channel_id, moderator, {_PACKED.format('moderator')},"
            f" person, {_PACKED.format('acts.person')} FROM acts WHERE scope = ?1 ORDER BY id DESC LIMIT ?2",
            *(scope, most),
        )
        return [
            Act(
                id=act_id,
                scope=scope,
                at=at,
                deed=Deed(deed),
                by=by and identities.unpack(by, by_packed),
                about=about and identities.unpack(about, about_packed),
                channel_id=channel_id,
            )
            for act_id, at, deed, channel_id, by, by_packed, about, about_packed in rows
        ]

    async def results_of(self, scope: int, table_id: int) -> list[RatedResult]:
        rows = await self._database.read(
            f"SELECT person, {_PACKED.format('results.person')}, finished_at,"
            " coalesce(uncertainty_change, 0), gain, in_full FROM results INDEXED BY rated_results_by_table"
            " WHERE scope = ?1 AND table_id = ?2 AND rating IS NOT NULL ORDER BY place",
            *(scope, table_id),
        )
        return [RatedResult(identities.unpack(key, packed), *rest) for key, packed, *rest in rows]

    async def rated_match(self, scope: int, table_id: int) -> RatedMatch | None:
        results = await self.results_of(scope, table_id)
        changes = tuple((result.person, result.gain) for result in results)
        return RatedMatch(table_id, results[0].finished_at, changes) if results else None

    async def latest_rated(self, scope: int, person: Person, most: int) -> tuple[RatedMatch, ...]:
        rows = await self._database.read_slowly(
            "SELECT table_id FROM results WHERE scope = ? AND person = ? AND rating IS NOT NULL"
            " ORDER BY finished_at DESC LIMIT ?",
            *(scope, person.key, most),
        )
        return tuple(filter(None, [await self.rated_match(scope, table_id) for (table_id,) in rows]))

    async def erase_records(self, scope: int) -> None:
        """The tables of a tournament that is under way stay, since its round is scored from them."""
        database = self._database
        await database.write_until_done(
            "DELETE FROM careers WHERE scope = ?1 AND person IN"
            " (SELECT person FROM careers WHERE scope = ?1 LIMIT ?2)",
            *(scope, CAREERS_PER_DELETE),
        )
        await database.write_until_done(
            "DELETE FROM tables WHERE id IN (SELECT id FROM tables WHERE guild_id = ?1 AND NOT daily"
            " AND status IN ('finished', 'ended', 'damaged')"
            " AND coalesce(iif(json_valid(body), json_extract(body, '$.kind.tournament'), NULL), 0)"
            " NOT IN (SELECT id FROM tournaments WHERE scope = ?1 AND has_work) LIMIT ?2)",
            *(scope, TABLES_PER_ERASE),
        )
        await database.write("DELETE FROM tournaments WHERE scope = ? AND NOT has_work", scope)
        await database.write("DELETE FROM forgotten_gains WHERE scope = ?", scope)
        # No index leads with the server, so the search must not hold the writer.
        dailies = await database.read_slowly("SELECT person, day FROM dailies WHERE guild_id = ?", scope)
        await database.write_each("UPDATE dailies SET guild_id = NULL WHERE person = ? AND day = ?", dailies)

    async def prune(self, before: float) -> None:
        await self._database.write("DELETE FROM acts WHERE at < ?", before)
