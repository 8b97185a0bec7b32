"""Who has played each daily deal. Its rows are written with the deal's table."""

from bot.model.person import Person
from bot.store import identities
from bot.store.database import Database
from bot.store.ranking import NOT_BARRED

_OF_THE_DAY = f"dailies WHERE guild_id = ?1 AND day = ?2 AND score IS NOT NULL AND {NOT_BARRED}"
DAILIES_PER_DELETE = 500


class DailyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def table_id(self, person: Person, day: int) -> int | None:
        sql = "SELECT table_id FROM dailies WHERE person = ? AND day = ?"
        rows = await self._database.read(sql, person.key, day)
        return rows[0][0] if rows else None

    async def days_finished(self, person: Person) -> set[int]:
        sql = "SELECT day FROM dailies WHERE person = ? AND score IS NOT NULL"
        return set(await self._database.read_column(sql, person.key))

    async def leaders(self, day: int, guild_id: int | None, most: int) -> list[tuple[str, int]]:
        rows = await self._database.read_slowly(
            "SELECT person, packed, score FROM"
            f" (SELECT person, table_id, score FROM {_OF_THE_DAY} ORDER BY score DESC LIMIT ?3)"
            " CROSS JOIN identities USING (person) WHERE scope = ?1 ORDER BY score DESC, table_id",
            guild_id,
            day,
            most,
        )
        return [(identities.unpack(key, packed).name, score) for key, packed, score in rows]

    async def standing(self, day: int, guild_id: int | None, score: int) -> tuple[int, int]:
        """How many in the server have finished the day's deal, and how many of them did better than a score."""
        sql = f"SELECT count(*), total(score > ?3) FROM {_OF_THE_DAY}"
        [(players, better)] = await self._database.read_slowly(sql, guild_id, day, score)
        return players, int(better)

    async def counts_in(self, person: Person, day: int, guild_id: int | None) -> bool:
        """Whether their result is one of the server's."""
        sql = f"SELECT 1 FROM {_OF_THE_DAY} AND person = ?3"
        return bool(await self._database.read(sql, guild_id, day, person.key))

    async def prune(self, before_day: int) -> None:
        await self._database.write_until_done(
            "DELETE FROM dailies WHERE (person, day) IN"
            " (SELECT person, day FROM dailies WHERE day < ? LIMIT ?)",
            before_day,
            DAILIES_PER_DELETE,
        )
