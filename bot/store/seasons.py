"""Each month's sums of rating changes, and titles."""

from bot.model.person import Person
from bot.model.seasons import Contest, SeasonRecord, Title, month_of
from bot.model.tournament.state import Closed, Tournament
from bot.store.database import Database
from bot.store.transaction import Transaction

NOT_BARRED = "person NOT IN (SELECT person FROM bars WHERE bars.scope = ?1)"
_RANKED = f"seasons INDEXED BY season_leaders WHERE scope = ?1 AND month = ?2 AND {NOT_BARRED}"
_AWARDED_UP_TO = "seasons awarded up to"
_LAST_AWARDED = f"coalesce((SELECT CAST(value AS INTEGER) FROM metadata WHERE name = '{_AWARDED_UP_TO}'), 0)"
# Whoever is barred or forgotten gets no title, and nor does anyone behind them, or a moderator could take it.
_AWARD = """
    INSERT OR IGNORE INTO titles SELECT person, scope, month, 0 FROM (
        SELECT *, rank() OVER (PARTITION BY month, scope ORDER BY gain DESC) AS place FROM seasons
        WHERE {} AND gain > 0) AS best
    LEFT JOIN forgotten_gains AS gone USING (scope, month)
    WHERE place = 1 AND best.gain >= coalesce(gone.gain, 0)
    AND (person, scope, month) NOT IN (SELECT * FROM barred_from_seasons)"""


def add_gain(transaction: Transaction, key: int, scope: int, at: float, gain: int) -> None:
    transaction.add(
        "INSERT INTO seasons VALUES (?, ?, ?, ?, 1)"
        " ON CONFLICT DO UPDATE SET gain = gain + excluded.gain, matches = matches + 1",
        *(key, scope, month_of(at), gain),
    )


def take_gain_back(transaction: Transaction, key: int, scope: int, at: float, gain: int) -> None:
    row, where = (key, scope, month_of(at)), "person = ?1 AND scope = ?2 AND month = ?3"
    transaction.add(f"UPDATE seasons SET gain = gain - ?4, matches = matches - 1 WHERE {where}", *row, gain)
    transaction.add(f"DELETE FROM seasons WHERE {where} AND matches <= 0", *row)


def award_past(transaction: Transaction, now: float) -> None:
    """Close the seasons that are over. It must come before any change to who is barred or forgotten."""
    ended, due = month_of(now) - 1, f"month > {_LAST_AWARDED} AND month <= ?"
    transaction.add(
        "INSERT OR IGNORE INTO barred_from_seasons SELECT person, scope, month FROM seasons"
        f" WHERE {due} AND (scope, person) IN (SELECT scope, person FROM bars)",
        ended,
    )
    transaction.add(_AWARD.format(due), ended)
    transaction.add(f"REPLACE INTO metadata VALUES (?, max(?, {_LAST_AWARDED}))", _AWARDED_UP_TO, ended)


def award_again(transaction: Transaction, scope: int, month: int) -> None:
    """After a change to a season that may be over."""
    transaction.add("DELETE FROM titles WHERE scope = ? AND month = ? AND NOT tournament_id", scope, month)
    transaction.add(_AWARD.format(f"scope = ? AND month = ? AND month <= {_LAST_AWARDED}"), scope, month)


def forget(transaction: Transaction, person: Person) -> None:
    """Their rows go with their careers, which must lift nobody in a season that is over."""
    transaction.add(
        "INSERT INTO forgotten_gains SELECT scope, month, gain FROM seasons"
        f" WHERE person = ? AND month <= {_LAST_AWARDED} AND gain > 0"
        " ON CONFLICT DO UPDATE SET gain = max(gain, excluded.gain)",
        person.key,
    )


def add_title(transaction: Transaction, tournament: Tournament, end: Closed) -> None:
    winner = None if end.winner is None else tournament.entrants[end.winner].person
    if winner is not None:
        who = winner.key, tournament.location.scope
        transaction.add(
            "INSERT OR IGNORE INTO careers (person, scope, played_at) VALUES (?, ?, ?)", *who, end.at
        )
        transaction.add("INSERT INTO titles VALUES (?, ?, ?, ?)", *who, month_of(end.at), tournament.id)


class SeasonStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def award_past(self, now: float) -> None:
        award_past(transaction := Transaction(), now)
        await self._database.commit(transaction)

    async def count(self, scope: int, month: int) -> int:
        [(count,)] = await self._database.read_slowly(f"SELECT count(*) FROM {_RANKED}", scope, month)
        return int(count)

    async def ranked(self, scope: int, month: int, skip: int, most: int) -> list[tuple[int, SeasonRecord]]:
        """Each with its person's key."""
        rows = await self._database.read_slowly(
            f"SELECT person, gain, matches FROM (SELECT person FROM {_RANKED} ORDER BY gain DESC, person"
            " LIMIT ?3 OFFSET ?4) CROSS JOIN seasons USING (person) WHERE scope = ?1 AND month = ?2"
            " ORDER BY gain DESC, person",
            *(scope, month, most, skip),
        )
        return [(key, SeasonRecord(gain, matches)) for key, gain, matches in rows]

    async def record(self, scope: int, month: int, person: Person) -> SeasonRecord | None:
        sql = f"SELECT gain, matches FROM seasons WHERE scope = ?1 AND month = ?2 AND person = ?3 AND {NOT_BARRED}"
        rows = await self._database.read(sql, scope, month, person.key)
        return SeasonRecord(*rows[0]) if rows else None

    async def rank(self, scope: int, month: int, gain: int) -> int:
        sql = f"SELECT 1 + count(*) FROM {_RANKED} AND gain > ?3"
        [(rank,)] = await self._database.read_slowly(sql, scope, month, gain)
        return int(rank)

    async def titles(self, scope: int, person: Person) -> tuple[Title, ...]:
        sql = "SELECT month, tournament_id FROM titles WHERE scope = ? AND person = ? ORDER BY month DESC"
        rows = await self._database.read(sql, scope, person.key)
        return tuple(Title(Contest.TOURNAMENT if won else Contest.SEASON, month) for month, won in rows)
