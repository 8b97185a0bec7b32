"""Reading ratings and records. They are written with the move that ends a game: see save.sql."""

import msgspec

from bot.model.career import Career, Ranked
from bot.store.database import Database

_CAREER = msgspec.json.Decoder(Career)
_RATED = "careers INDEXED BY ranking WHERE guild_id = ?1 AND rating IS NOT NULL"
CAREERS_PER_DELETE = 20


class CareerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def career(self, guild_id: int, user_id: int) -> Career | None:
        sql = "SELECT body FROM careers WHERE guild_id = ? AND user_id = ?"
        rows = await self._database.read(sql, guild_id, user_id)
        return _CAREER.decode(rows[0][0]) if rows else None

    async def count_rated(self, guild_id: int) -> int:
        [(count,)] = await self._database.survey(f"SELECT count(*) FROM {_RATED}", guild_id)
        return int(count)

    async def ranking(self, guild_id: int, skip: int, most: int) -> list[Ranked]:
        # The inner query walks the index alone, so the rows that it skips cost almost nothing.
        rows = await self._database.survey(
            "SELECT user_id, body FROM"
            f" (SELECT user_id FROM {_RATED} ORDER BY rating DESC, user_id LIMIT ?2 OFFSET ?3)"
            " CROSS JOIN careers USING (user_id) WHERE guild_id = ?1 ORDER BY rating DESC, user_id",
            guild_id,
            most,
            skip,
        )
        return [
            Ranked(rank, user_id, _CAREER.decode(body)) for rank, (user_id, body) in enumerate(rows, skip + 1)
        ]

    async def rank(self, guild_id: int, user_id: int) -> int | None:
        others = "SELECT count(*) FROM careers INDEXED BY ranking WHERE guild_id = ?1 AND"
        rows = await self._database.survey(
            f"SELECT ({others} rating > own.rating) + ({others} rating = own.rating AND user_id <= ?2)"
            " FROM careers AS own WHERE guild_id = ?1 AND user_id = ?2 AND rating IS NOT NULL",
            guild_id,
            user_id,
        )
        return rows[0][0] if rows else None

    async def history(self, guild_id: int, user_id: int, most: int) -> tuple[tuple[float, float], ...]:
        rows = await self._database.survey(
            "SELECT finished_at, rating FROM results WHERE guild_id = ? AND user_id = ? AND rating IS NOT NULL"
            " ORDER BY table_id DESC LIMIT ?",
            guild_id,
            user_id,
            most,
        )
        return tuple(sorted(rows))

    async def head_to_head(self, guild_id: int, user_id: int, other_id: int) -> tuple[int, int, int]:
        """Games in which the first person finished ahead of, level with and behind the second."""
        [(ahead, level, behind)] = await self._database.survey(
            "SELECT total(a.place < b.place), total(a.place = b.place), total(a.place > b.place)"
            " FROM results AS a CROSS JOIN results AS b USING (guild_id, table_id)"
            " WHERE guild_id = ? AND a.user_id = ? AND b.user_id = ?",
            guild_id,
            user_id,
            other_id,
        )
        return int(ahead), int(level), int(behind)

    async def forget(self, user_id: int) -> None:
        await self._database.write("DELETE FROM careers WHERE user_id = ?", user_id)

    async def prune(self, before: float) -> None:
        """Delete the careers, with their results, of people who have not played since a time."""
        await self._database.write_until_done(
            "DELETE FROM careers WHERE (user_id, guild_id) IN"
            " (SELECT user_id, guild_id FROM careers WHERE played_at < ? LIMIT ?) RETURNING 1",
            before,
            CAREERS_PER_DELETE,
        )
