"""Which table a command means, and which tables a person has."""

from collections import OrderedDict
from contextlib import suppress

from msgspec import Struct

from bot.model.agenda import Agenda, Item, Need, item_for
from bot.model.pace import MINUTE
from bot.model.person import Person
from bot.model.phases import Ending
from bot.model.refusal import Refusal, RefusedError
from bot.model.table import Table
from bot.runtime.clock import Clock
from bot.service.paging import paged
from bot.service.tables import Tables
from bot.store.table_search import TableSearch

TABLES_A_PAGE = 5
# As long as a hand can be kept up to date after its last click.
VISIT_LASTS = 15 * MINUTE


class _Visit(Struct, frozen=True):
    """A press, in one channel, on a table that is in another."""

    table_id: int
    at: float


class Finder:
    def __init__(self, tables: Tables, search: TableSearch, clock: Clock) -> None:
        self._tables = tables
        self._search = search
        self._clock = clock
        # The latest for each person's key and channel, the oldest first.
        self._visits: OrderedDict[tuple[int, int], _Visit] = OrderedDict()

    def note_visit(self, person: Person, channel_id: int, table_id: int) -> None:
        self._visits[person.key, channel_id] = _Visit(table_id, self._clock.now())
        self._visits.move_to_end((person.key, channel_id))
        self._drop_old_visits()

    def _drop_old_visits(self) -> None:
        oldest = self._clock.now() - VISIT_LASTS
        while self._visits and next(iter(self._visits.values())).at < oldest:
            self._visits.popitem(last=False)

    async def visited_from(self, person: Person, channel_id: int) -> int | None:
        """The table elsewhere that the person is playing from here, unless one here has a better claim."""
        self._drop_old_visits()
        if (visit := self._visits.get((person.key, channel_id))) is None:
            return None
        with suppress(RefusedError):
            here = await self.in_front_of(person, channel_id)
            if _seen_at(here, person) > visit.at or await self._clock_runs_for(person, here):
                return None
        return visit.table_id

    async def _clock_runs_for(self, person: Person, table: Table) -> bool:
        if not table.timed or table.slow:
            return False
        return (await self._tables.get(table.id)).dealt.deal.turn == table.seat_of(person)

    async def in_front_of(self, person: Person, channel_id: int, *, public_only: bool = False) -> Table:
        """The channel's newest table, whatever its phase, unless the person has since turned to a private one."""
        public, public_since, private = None, 0.0, []
        for table_id, is_public, since in await self._search.newest_in(channel_id, person):
            if is_public:
                public, public_since = table_id, since
            elif not public_only:
                with suppress(RefusedError):
                    private.append(await self._tables.without_cards(table_id))
        own = max(private, key=lambda table: _seen_at(table, person), default=None)
        if public is None:
            if own is None:
                raise RefusedError(Refusal.NO_TABLE)
            return own
        table = await self._tables.without_cards(public)
        if own is None or (seen_at := _seen_at(own, person)) < _seen_at(table, person):
            return table
        if table.live and own.ending is Ending.ABANDONED:
            return table
        just_now = self._clock.now() - seen_at < own.pace.idle
        return own if just_now or (not table.live and seen_at > public_since) else table

    async def parked_in(self, person: Person, channel_id: int, most: int) -> list[Table]:
        found = []
        for table_id in await self._search.parked_in(person, channel_id, most):
            with suppress(RefusedError):
                found.append(await self._tables.without_cards(table_id))
        return found

    async def agenda(self, person: Person, scope: int, page: int) -> Agenda:
        found, items = await self._search.unfinished_in_scope(person, scope), list[Item]()
        for table_id in [table_id for table_id, _, parked in found if not parked]:
            with suppress(RefusedError):
                game = await self._tables.get(table_id)
                items += filter(
                    None, [item_for(game.table, game.match.deal.turn if game.match else None, person)]
                )
        items.sort(key=lambda item: item.urgency)
        parked_ids = [table_id for table_id, seated, parked in found if parked and seated]
        listed: list[Item | int] = [*items, *parked_ids]
        page, pages, skipped = paged(page, len(listed), TABLES_A_PAGE)
        shown = []
        for each in listed[skipped : skipped + TABLES_A_PAGE]:
            with suppress(RefusedError):
                shown.append(
                    each
                    if isinstance(each, Item)
                    else Item(await self._tables.without_cards(each), Need.PARKED)
                )
        return Agenda(page, pages, shown)

    async def is_idle(self, channel_id: int, person: Person, since: float) -> bool:
        """Whether no table there is unfinished, and none that the person can see has been active since a time."""
        if await self._search.unfinished_in_channel(channel_id):
            return False
        return all(active_at < since for _, _, active_at in await self._search.newest_in(channel_id, person))

    async def channels_with_parked(self, person: Person, guild_id: int | None) -> list[int]:
        return await self._search.channels_with_parked(person, guild_id)


def _seen_at(table: Table, person: Person) -> float:
    seat = table.seat_ever_of(person)
    return 0 if seat is None else table.player(seat).seen_at
