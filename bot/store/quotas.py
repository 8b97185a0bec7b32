"""Counting the uses of what is limited."""

from enum import StrEnum

from msgspec import Struct, json

from bot.model.person import Person
from bot.model.refusal import Refusal, RefusedError
from bot.runtime.locks import Locks
from bot.store.database import Database
from bot.store.transaction import Transaction


class Limited(StrEnum):
    OPENING = "opening"
    THREAD = "thread"
    RATED_PAIR = "rated pair"
    DAILY = "daily"
    SHARING = "sharing"
    PLAYING_ON = "playing on"
    # A table that was parked when its player was forgotten.
    PARKED = "parked"
    # Challenges that have not been accepted: from one person to another, from one, and to one.
    CHALLENGE = "challenge"
    CHALLENGING = "challenging"
    CHALLENGED = "challenged"
    # Lasts until its person turns them on again.
    NO_CHALLENGES = "no challenges"
    ORGANISING = "organising"
    MODERATING = "moderating"


class Quota(Struct, frozen=True, array_like=True):
    kind: Limited
    subject: str


class Limit(Struct, frozen=True):
    """At most so many uses within so many seconds."""

    kind: Limited
    most: int
    window: float
    refusal: Refusal

    def require_room(self, used: int, frees_at: float) -> None:
        if used >= self.most:
            raise RefusedError(self.refusal, limit=self.most, when=frees_at)


class QuotaStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._people = Locks()

    def of(self, kind: Limited, *about: int) -> Quota:
        return Quota(kind, self._database.keyring.sign("/".join(map(str, about))))

    async def uses(self, now: float, *quotas: Quota) -> list[tuple[int, float]]:
        """For each, how many uses still count, and when the first of them stops counting."""
        return await self._database.read(
            "SELECT count(expires_at), coalesce(min(expires_at), ?2) FROM json_each(?1) LEFT JOIN quotas"
            " ON kind = json_extract(value, '$[0]') AND subject = json_extract(value, '$[1]') AND expires_at > ?2"
            " GROUP BY key ORDER BY key",
            json.encode(quotas).decode(),
            now,
        )

    async def use_now(self, quota: Quota, used_for: int, expires_at: float) -> None:
        use(transaction := Transaction(), quota, used_for, expires_at)
        await self._database.commit(transaction)

    async def use_within(self, limit: Limit, person: Person, used_for: int, now: float) -> None:
        """Count a use by a person at once, or refuse it."""
        quota = self.of(limit.kind, person.key)
        # Requests sent together would otherwise all pass.
        async with self._people[person.key]:
            [so_far] = await self.uses(now, quota)
            limit.require_room(*so_far)
            await self.use_now(quota, used_for, now + limit.window)

    async def prune(self, now: float) -> None:
        await self._database.write("DELETE FROM quotas WHERE expires_at <= ?", now)


def use(transaction: Transaction, quota: Quota, used_for: int, expires_at: float) -> None:
    transaction.add(
        "REPLACE INTO quotas VALUES (?, ?, ?, ?)", quota.kind, quota.subject, used_for, expires_at
    )


def give_back(transaction: Transaction, used_for: int, *quotas: Quota) -> None:
    for quota in quotas:
        sql = "DELETE FROM quotas WHERE kind = ? AND subject = ? AND used_for = ?"
        transaction.add(sql, quota.kind, quota.subject, used_for)


def release_pairs(transaction: Transaction, table_id: int, at: float) -> None:
    transaction.add(
        "UPDATE quotas SET expires_at = ? WHERE kind = 'rated pair' AND used_for = ?", at, table_id
    )
