"""A server's people in the order of a score, without those who are barred. Equal scores share a rank."""

from bot.model.person import Person
from bot.store.database import Database

NOT_BARRED = "person NOT IN (SELECT person FROM bars WHERE bars.scope = ?1)"
_BELOW_ALL = -(2**63)


class Ranking:
    def __init__(
        self, database: Database, scope: int, *, table: str, index: str, score: str, only: str
    ) -> None:
        """`index` lists the server's rows of `table` that meet the condition `only`, by `score` and then person."""
        self._database = database
        self._scope = scope
        self._table = table
        self._score = score
        self._only = only
        self._listed = f"{table} INDEXED BY {index} WHERE scope = ?1 AND {only}"

    async def count(self) -> int:
        return await self._count_above(_BELOW_ALL)

    async def ranks(self, skip: int, most: int) -> dict[int, int]:
        """By person's key, the best first."""
        rows = await self._database.read_slowly(
            f"SELECT person, {self._score} FROM {self._listed} AND {NOT_BARRED}"
            f" ORDER BY {self._score} DESC, person LIMIT ?2 OFFSET ?3",
            *(self._scope, most, skip),
        )
        # The first may share its rank with some that were skipped.
        by_score = {rows[0][1]: 1 + await self._count_above(rows[0][1])} if rows and skip else {}
        return {key: by_score.setdefault(score, place) for place, (key, score) in enumerate(rows, skip + 1)}

    async def rank_of(self, person: Person) -> int | None:
        found = await self._database.read_column(
            f"SELECT {self._score} FROM {self._table}"
            f" WHERE scope = ?1 AND person = ?2 AND {self._only} AND {NOT_BARRED}",
            *(self._scope, person.key),
        )
        return 1 + await self._count_above(found[0]) if found else None

    async def _count_above(self, score: int) -> int:
        # Taking the few who are barred off afterwards is three times as quick as looking each row up among them.
        [(count,)] = await self._database.read_slowly(
            f"SELECT (SELECT count(*) FROM {self._listed} AND {self._score} > ?2) - count(*)"
            f" FROM bars CROSS JOIN {self._table} USING (scope, person)"
            f" WHERE scope = ?1 AND {self._only} AND {self._score} > ?2",
            *(self._scope, score),
        )
        return int(count)
