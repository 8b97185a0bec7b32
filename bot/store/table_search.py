"""Finding tables: by channel, person, server and deadline."""

from msgspec import Struct

from bot.model.person import Person
from bot.store.database import Database

_LIVE = "status IN ('lobby', 'playing')"
_LIVE_OR_SLOW = "status IN ('lobby', 'playing', 'slow')"
_UNFINISHED = "status IN ('lobby', 'playing', 'slow', 'parked')"
_OF_PERSON = "players CROSS JOIN tables ON id = table_id WHERE person = ?1"
_STATUSES = "(SELECT column1 AS wanted FROM (VALUES {}))"
_EACH_STOPPED = _STATUSES.format("('parked'), ('finished'), ('ended')")
_EACH_STATUS = _STATUSES.format("('lobby'), ('playing'), ('parked'), ('finished'), ('ended'), ('damaged')")
TABLES_PER_DELETE = 50


class Counts(Struct, frozen=True):
    own_live: int
    own_slow: int
    own_parked: int
    has_played: bool
    server_live: int
    server_slow: int
    server_parked: int


class TableSearch:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def live_in(self, channel_id: int, owner: Person | None = None) -> int | None:
        """The channel's public live table or, with an owner, their solo one."""
        found = await self._ids(
            f"tables WHERE channel_id = ? AND owner = ? AND {_LIVE_OR_SLOW} AND NOT daily",
            channel_id,
            owner.key if owner else 0,
        )
        return next(iter(found), None)

    async def newest_in(self, channel_id: int, person: Person) -> list[tuple[int, bool, float]]:
        """The channel's live or else newest public table, and the person's newest private ones there.

        Each as its id, whether it is public, and when it was last active.
        """
        columns = "SELECT id, owner = 0, active_at FROM tables WHERE channel_id = ?1 AND"
        newest = "ORDER BY active_at DESC LIMIT"
        return await self._database.read(
            f"SELECT * FROM ({columns} owner = 0 AND {_LIVE_OR_SLOW} AND NOT daily"
            f" UNION ALL SELECT * FROM ({columns} owner = 0 {newest} 1) LIMIT 1)"
            f" UNION ALL SELECT * FROM ({columns} owner = ?2 {newest} 2)",
            channel_id,
            person.key,
        )

    async def parked_in(self, person: Person, channel_id: int, most: int) -> list[int]:
        return await self._ids(
            f"{_OF_PERSON} AND seated AND status = 'parked' AND channel_id = ?2 ORDER BY active_at DESC LIMIT ?3",
            person.key,
            channel_id,
            most,
        )

    async def channels_with_parked(self, person: Person, guild_id: int | None) -> list[int]:
        return await self._database.read_column(
            f"SELECT DISTINCT channel_id FROM {_OF_PERSON} AND seated AND status = 'parked' AND guild_id = ?2",
            person.key,
            guild_id,
        )

    async def naming(self, person: Person) -> list[int]:
        return await self._ids(_OF_PERSON, person.key)

    async def unfinished_of(self, person: Person) -> list[int]:
        return await self._ids(f"{_OF_PERSON} AND seated AND {_UNFINISHED}", person.key)

    async def unfinished_in_scope(self, person: Person, scope: int) -> list[tuple[int, bool, bool]]:
        """Those that name a person, the latest first, each with whether they have a seat and whether it is parked."""
        return await self._database.read(
            f"SELECT id, seated, status = 'parked' FROM {_OF_PERSON} AND {_UNFINISHED} AND scope = ?2 AND NOT daily"
            " ORDER BY active_at DESC",
            person.key,
            scope,
        )

    async def unfinished_in_channel(self, channel_id: int) -> list[int]:
        return await self._ids(f"tables WHERE channel_id = ? AND +{_UNFINISHED} AND NOT daily", channel_id)

    async def unfinished_in_server(self, guild_id: int) -> list[int]:
        return await self._ids(f"tables WHERE guild_id = ? AND {_UNFINISHED} AND NOT daily", guild_id)

    async def counts(self, person: Person, guild_id: int | None) -> Counts:
        in_server = "SELECT count(*) FROM tables WHERE guild_id = ?2 AND NOT daily AND"
        [(live, slow, parked, has_played, *server)] = await self._database.read(
            f"SELECT total(seated AND {_LIVE}), total(seated AND status = 'slow'),"
            f" total(seated AND status = 'parked'), max(has_played), ({in_server} {_LIVE}),"
            f" ({in_server} status = 'slow'), ({in_server} status = 'parked') FROM {_OF_PERSON}",
            person.key,
            guild_id,
        )
        return Counts(int(live), int(slow), int(parked), bool(has_played), *server)

    async def live(self) -> list[int]:
        return await self._ids(f"tables WHERE {_LIVE}")

    async def stopped_lately(self, seconds: float) -> list[int]:
        """Those that stopped within some seconds of the newest to stop. All are kept equally long."""
        return await self._ids(
            f"{_EACH_STOPPED} CROSS JOIN tables"
            " WHERE status = wanted AND due_at > (SELECT max(due_at) FROM tables WHERE status = wanted) - ?",
            seconds,
        )

    async def due(self, now: float, most_parked: int) -> list[tuple[int, int | None]]:
        """The id and server of each unfinished table whose deadline has come."""
        select = "SELECT id, guild_id FROM tables WHERE due_at <= ?1 AND"
        return await self._database.read(
            f"{select} {_LIVE} UNION ALL SELECT * FROM ({select} status = 'parked' ORDER BY due_at LIMIT ?2)",
            now,
            most_parked,
        )

    async def slow_due(self, most: int) -> list[tuple[int, float]]:
        """The slow games whose deadlines come first, with those deadlines less all downtime."""
        sql = "SELECT id, due_at FROM tables WHERE status = 'slow' ORDER BY due_at LIMIT ?"
        return await self._database.read(sql, most)

    async def next_due_after(self, now: float) -> tuple[float | None, bool]:
        """The next deadline to come, and whether a table is already due to be deleted."""
        [(at, to_delete)] = await self._database.read(
            "SELECT min((SELECT min(due_at) FROM tables WHERE status = wanted AND due_at > ?1)),"
            " EXISTS (SELECT 1 FROM tables WHERE status IN ('finished', 'ended', 'damaged') AND due_at <= ?1)"
            f" FROM {_EACH_STATUS}",
            now,
        )
        return at, bool(to_delete)

    async def delete_due(self, now: float) -> None:
        await self._database.write(
            "DELETE FROM tables WHERE id IN"
            " (SELECT id FROM tables WHERE status IN ('finished', 'ended', 'damaged') AND due_at <= ? LIMIT ?)",
            now,
            TABLES_PER_DELETE,
        )

    async def ungraded_deals(self) -> list[tuple[int, int]]:
        return await self._database.read("SELECT table_id, number FROM deals WHERE ungraded")

    async def _ids(self, source: str, *values: object) -> list[int]:
        return await self._database.read_column(f"SELECT id FROM {source}", *values)
