"""Ratings and records. They are written in the same transaction as the change that earns them."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import astuple

from bot.model.career import Career, DealRecord, MatchRecord, Result, RulePoints, points_kind
from bot.model.options import rules_of
from bot.model.person import Person
from bot.model.table import Table
from bot.store import identities, seasons
from bot.store.database import Database
from bot.store.ranking import Ranking
from bot.store.transaction import Transaction, to_json

_MATCHES = msgspec.json.Decoder(MatchRecord)
# Each takes all of its results with it.
CAREERS_PER_DELETE = 2
CAREERS_PER_LAPSE = 500
# Taken from a provisional rating's place in the order, so that one index lists it after all the others.
_PROVISIONAL_HANDICAP = 1_000_000


def ranking_of(record: MatchRecord) -> int:
    return round(record.skill.rating) - _PROVISIONAL_HANDICAP * record.provisional


def _career(key: int, packed: bytes | None, matches: str, *counts: int) -> Career:
    name = identities.unpack(key, packed).name
    return Career(name, _MATCHES.decode(matches), DealRecord(*counts[:4]), *counts[4:])


def add_deals(transaction: Transaction, table: Table, person: Person, deals: DealRecord) -> None:
    who, kind = (person.key, table.location.scope), points_kind(rules_of(table.options))
    transaction.add(
        "INSERT INTO careers (person, scope, played_at, deals, deals_won, points, best_deal)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET played_at = excluded.played_at,"
        " deals = deals + excluded.deals, deals_won = deals_won + excluded.deals_won,"
        " points = points + excluded.points, best_deal = max(best_deal, excluded.best_deal)",
        *(
            *who,
            table.changed_at,
            *astuple(deals if kind is None else DealRecord(deals.deals, deals.deals_won)),
        ),
    )
    if kind is not None:
        transaction.add(
            "INSERT INTO rule_points VALUES (?, ?, ?, ?, ?, ?)"
            " ON CONFLICT DO UPDATE SET deals = deals + excluded.deals,"
            " points = points + excluded.points, best_deal = max(best_deal, excluded.best_deal)",
            *(*who, str(kind), deals.deals, deals.points, deals.best_deal),
        )


def add_result(transaction: Transaction, table: Table, result: Result) -> None:
    who, now = (table.people[result.seat].key, table.location.scope), table.changed_at
    before, after = result.before.skill, result.after.skill
    transaction.add(
        "INSERT INTO careers (person, scope, played_at, matches, rated_at, ranking) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET played_at = excluded.played_at, matches = excluded.matches,"
        " rated_at = coalesce(excluded.rated_at, rated_at), ranking = coalesce(excluded.ranking, ranking)",
        *(*who, now, to_json(result.after).decode()),
        *((now, ranking_of(result.after)) if result.rated else (None, None)),
    )
    gain = round(after.rating) - round(before.rating)
    changes = after.rating, after.rating - before.rating, after.uncertainty - before.uncertainty, gain
    transaction.add(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(*who, table.id, now, result.place),
        *(changes if result.rated else (None,) * len(changes)),
        result.after.full_matches - result.before.full_matches,
    )
    if result.rated:
        seasons.add_gain(transaction, *who, now, gain)


def add_grades(transaction: Transaction, table: Table, person: Person, choices: int, good: int) -> None:
    transaction.add(
        "UPDATE careers SET choices = choices + ?, good_choices = good_choices + ? WHERE person = ? AND scope = ?",
        *(choices, good, person.key, table.location.scope),
    )


def mark_graded(transaction: Transaction, table_id: int, deal: int) -> None:
    transaction.add("UPDATE deals SET ungraded = 0 WHERE table_id = ? AND number = ?", table_id, deal)


class CareerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_people(self, scope: int, keys: Sequence[int]) -> dict[int, Career]:
        """By key, of those who have one."""
        rows = await self._database.read(
            "SELECT person, packed, matches, deals, deals_won, points, best_deal, choices, good_choices"
            " FROM careers LEFT JOIN identities USING (person, scope)"
            " WHERE scope = ? AND person IN (SELECT value FROM json_each(?))",
            *(scope, to_json(keys).decode()),
        )
        return {row[0]: _career(*row) for row in rows}

    async def career(self, scope: int, person: Person) -> Career | None:
        return (await self.of_people(scope, [person.key])).get(person.key)

    async def match_record(self, scope: int, person: Person) -> MatchRecord:
        career = await self.career(scope, person)
        return MatchRecord() if career is None else career.matches

    async def rule_points(self, scope: int, person: Person) -> tuple[RulePoints, ...]:
        sql = "SELECT kind, deals, points, best_deal FROM rule_points WHERE scope = ? AND person = ?"
        return tuple(RulePoints(*row) for row in await self._database.read(sql, scope, person.key))

    def ranking(self, scope: int) -> Ranking:
        return Ranking(
            self._database,
            scope,
            table="careers",
            index="leaderboard",
            score="ranking",
            only="ranking IS NOT NULL",
        )

    async def unrank(self, before: float) -> None:
        """Take out those whose last rated match was before a time. It writes only if there are any."""
        lapsed = "SELECT person, scope FROM careers WHERE ranking IS NOT NULL AND rated_at <= ? LIMIT ?"
        while await self._database.read(lapsed, before, 1):
            sql = f"UPDATE careers SET ranking = NULL WHERE (person, scope) IN ({lapsed})"
            await self._database.write(sql, before, CAREERS_PER_LAPSE)

    async def history(self, scope: int, person: Person, most: int) -> tuple[tuple[float, float], ...]:
        rows = await self._database.read_slowly(
            "SELECT finished_at, rating FROM results WHERE scope = ? AND person = ? AND rating IS NOT NULL"
            " ORDER BY finished_at DESC LIMIT ?",
            scope,
            person.key,
            most,
        )
        return tuple(sorted(rows))

    async def head_to_head(self, scope: int, person: Person, other: Person) -> tuple[int, int, int]:
        """Games in which the first person finished ahead of, level with and behind the second."""
        [(ahead, level, behind)] = await self._database.read_slowly(
            "SELECT total(a.place < b.place), total(a.place = b.place), total(a.place > b.place)"
            " FROM results AS a CROSS JOIN results AS b USING (scope, table_id)"
            " WHERE scope = ? AND a.person = ? AND b.person = ?",
            scope,
            person.key,
            other.key,
        )
        return int(ahead), int(level), int(behind)

    async def prune(self, before: float) -> None:
        """Delete the careers, with their results, of people who have not played since a time."""
        await self._database.write_until_done(
            "DELETE FROM careers WHERE (person, scope) IN"
            " (SELECT person, scope FROM careers WHERE played_at < ? LIMIT ?)",
            before,
            CAREERS_PER_DELETE,
        )
