"""Who has played each daily deal. Its rows are written with the deal's moves: see save.sql."""

from bot.store.database import Database

_OF_THE_DAY = "dailies WHERE day = ?1 AND guild_id = ?2 AND score IS NOT NULL"
DAILIES_PER_DELETE = 500


class DailyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def table_id(self, user_id: int, day: int) -> int | None:
        rows = await self._database.read(
            "SELECT table_id FROM dailies WHERE user_id = ? AND day = ?", user_id, day
        )
        return rows[0][0] if rows else None

    async def days_finished(self, user_id: int) -> set[int]:
        sql = "SELECT day FROM dailies WHERE user_id = ? AND score IS NOT NULL"
        return {day for (day,) in await self._database.read(sql, user_id)}

    async def leaders(self, day: int, guild_id: int | None, most: int) -> list[tuple[str, int]]:
        return await self._database.survey(
            "SELECT json_extract(body, '$.seats[0].name'), score FROM"
            f" (SELECT table_id, score FROM {_OF_THE_DAY} ORDER BY score DESC LIMIT ?3)"
            " CROSS JOIN tables ON id = table_id WHERE status = 'finished' ORDER BY score DESC, since",
            day,
            guild_id,
            most,
        )

    async def standing(self, day: int, guild_id: int | None, score: int) -> tuple[int, int]:
        """How many in the server have finished the day's deal, and how many of them did better than a score."""
        sql = f"SELECT count(*), total(score > ?3) FROM {_OF_THE_DAY}"
        [(players, better)] = await self._database.survey(sql, day, guild_id, score)
        return players, int(better)

    async def has_ticket(self, day: int, ticket: str) -> bool:
        sql = "SELECT 1 FROM daily_tickets WHERE day = ? AND ticket = ?"
        return bool(await self._database.read(sql, day, ticket))

    async def add_ticket(self, day: int, ticket: str) -> None:
        await self._database.write("REPLACE INTO daily_tickets VALUES (?, ?)", day, ticket)

    async def forget(self, user_id: int) -> None:
        await self._database.write("DELETE FROM dailies WHERE user_id = ?", user_id)

    async def prune(self, today: int, kept_days: int) -> None:
        await self._database.write("DELETE FROM daily_tickets WHERE day < ?", today)
        await self._database.write_until_done(
            "DELETE FROM dailies WHERE (user_id, day) IN"
            " (SELECT user_id, day FROM dailies WHERE day < ? LIMIT ?) RETURNING 1",
            today - kept_days,
            DAILIES_PER_DELETE,
        )
