"""Each month's sums of rating changes, and titles."""

from collections.abc import Sequence

from bot.model.person import Person
from bot.model.seasons import Contest, SeasonRecord, Title, month_of
from bot.model.tournament.state import Closed, Tournament
from bot.store.database import Database
from bot.store.ranking import Ranking
from bot.store.transaction import Transaction, to_json

_AWARDED_UP_TO = "seasons awarded up to"
_LAST_AWARDED = f"coalesce((SELECT CAST(value AS INTEGER) FROM metadata WHERE name = '{_AWARDED_UP_TO}'), 0)"
# Whoever is barred or forgotten gets no title, and nor does anyone behind them, or a moderator could take it.
_AWARD = """
    INSERT OR IGNORE INTO titles SELECT person, scope, month, 0
    FROM (SELECT month, scope, max(gain) AS gain FROM seasons WHERE {} GROUP BY month, scope) AS best
    CROSS JOIN seasons USING (month, scope, gain)
    LEFT JOIN forgotten_gains AS gone USING (scope, month)
    WHERE best.gain > 0 AND best.gain >= coalesce(gone.gain, 0)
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
    # In this form a season that is still running matches nothing at once, without a look at each of its rows.
    if_over = f"scope = ?1 AND month = iif(?2 <= {_LAST_AWARDED}, ?2, NULL)"
    transaction.add(_AWARD.format(if_over), scope, month)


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

    def ranking(self, scope: int, month: int) -> Ranking:
        return Ranking(
            self._database,
            scope,
            table="seasons",
            index="season_leaders",
            score="gain",
            only=f"month = {month:d}",
        )

    async def of_people(self, scope: int, month: int, keys: Sequence[int]) -> dict[int, SeasonRecord]:
        """By key, of those who have played in it."""
        rows = await self._database.read(
            "SELECT person, gain, matches FROM seasons"
            " WHERE scope = ? AND month = ? AND person IN (SELECT value FROM json_each(?))",
            *(scope, month, to_json(keys).decode()),
        )
        return {key: SeasonRecord(gain, matches) for key, gain, matches in rows}

    async def titles(self, scope: int, person: Person) -> tuple[Title, ...]:
        sql = "SELECT month, tournament_id FROM titles WHERE scope = ? AND person = ? ORDER BY month DESC"
        rows = await self._database.read(sql, scope, person.key)
        return tuple(Title(Contest.TOURNAMENT if won else Contest.SEASON, month) for month, won in rows)
