"""Who may open or join one more table."""

from bot.model.options import Options, Speed
from bot.model.pace import MINUTE
from bot.model.person import Location, Person
from bot.model.refusal import Refusal, RefusedError
from bot.runtime.clock import Clock
from bot.store.quotas import Limit, Limited, Quota
from bot.store.stores import Stores

MOST_LIVE_PER_PERSON = 25
MOST_PARKED_PER_PERSON = 200
MOST_LIVE_PER_SERVER = 5_000
# Each has a thread, and Discord lets a server have about a thousand.
MOST_SLOW_PER_PERSON, MOST_SLOW_PER_SERVER = 20, 500
MOST_PARKED_PER_SERVER = 20_000
# By one person: tables in one channel, and threads anywhere.
MOST_OPENED = 12
OPENINGS = Limit(Limited.OPENING, MOST_OPENED, 10 * MINUTE, Refusal.TOO_MANY_OPENED)
THREADS = Limit(Limited.THREAD, 3, 10 * MINUTE, Refusal.TOO_MANY_THREADS)


class TableLimits:
    def __init__(self, stores: Stores, clock: Clock) -> None:
        self._search = stores.search
        self._quotas = stores.quotas
        self._moderation = stores.moderation
        self._clock = clock

    async def admit(
        self,
        person: Person,
        location: Location,
        options: Options,
        opening: Quota | None = None,
        *,
        joining: bool = False,
    ) -> bool:
        """Refuse a barred person, and a person or a server with too many tables. Tell whether they are a beginner."""
        await self._moderation.require_not_barred(location.scope, person)
        counts = await self._search.counts(person, None if joining else location.guild_id)
        parked, slow = self._quotas.of(Limited.PARKED, person.key), options.pace is Speed.SLOW
        (parked_when_forgotten, _), *opened = await self._quotas.uses(
            self._clock.now(), parked, *filter(None, [opening])
        )
        if counts.server_live >= MOST_LIVE_PER_SERVER or counts.server_parked >= MOST_PARKED_PER_SERVER:
            raise RefusedError(Refusal.SERVER_FULL, live=MOST_LIVE_PER_SERVER, parked=MOST_PARKED_PER_SERVER)
        if slow and counts.server_slow >= MOST_SLOW_PER_SERVER:
            raise RefusedError(Refusal.SERVER_FULL_OF_SLOW, limit=MOST_SLOW_PER_SERVER)
        if slow and counts.own_slow >= MOST_SLOW_PER_PERSON:
            raise RefusedError(Refusal.TOO_MANY_SLOW, limit=MOST_SLOW_PER_PERSON)
        if not slow and counts.own_live >= MOST_LIVE_PER_PERSON:
            raise RefusedError(Refusal.TOO_MANY_LIVE, limit=MOST_LIVE_PER_PERSON)
        if counts.own_parked + parked_when_forgotten >= MOST_PARKED_PER_PERSON:
            raise RefusedError(Refusal.TOO_MANY_PARKED, limit=MOST_PARKED_PER_PERSON)
        if opened:
            OPENINGS.require_room(*opened[0])
        return not counts.has_played
