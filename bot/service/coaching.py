"""Judging people's moves once a deal is over: for a review, and for their share of best moves."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from bot.model.game import Chooser, Game
from bot.model.kinds import PlayedOn
from bot.model.person import Person
from bot.model.refusal import RefusedError
from bot.model.table import Table
from bot.runtime.background import Background
from bot.store import careers
from bot.store.stores import Stores
from bot.store.tables import StoredDeal
from bot.store.transaction import Transaction
from engine.ai.grading import is_among_best
from engine.ai.review import Choice, Review, review
from engine.record import NewerFormatError
from engine.view import seat_view

log = logging.getLogger(__name__)

# Deals wait for each other, for so many seconds at most, since grading them together costs much less.
DEALS_PER_COMMIT, LONGEST_WAIT = 20, 10
# Other tables are let in between.
CHOICES_AT_A_STRETCH = 16


class _Finished(NamedTuple):
    table: Table
    number: int


class Coaching:
    def __init__(self, stores: Stores, background: Background) -> None:
        self._stores = stores
        self._background = background
        self._waiting: list[_Finished] = []
        self._timer_is_set = False
        self._grading = asyncio.Lock()

    async def review(self, table_id: int, seat: int, numbers: range) -> Review:
        deals = [await self._stores.tables.load_deal(table_id, number) for number in numbers]
        choices = (choice for deal in deals for choice in _choices(deal) if choice.view.seat == seat)
        return await asyncio.to_thread(review, choices)

    def changed(self, before: Game, game: Game) -> None:
        table = game.table
        if game.match is None or not game.match.terms.rules.countdown:
            for deal in range(before.table.credited_deals + 1, table.credited_deals + 1):
                self._grade_soon(table, deal)
        # Countdown is credited at each going-out, but is one deal. Playing on repeats moves that are graded already.
        elif (
            table.credited_deals
            and table.ending != before.table.ending
            and not isinstance(table.kind, PlayedOn)
        ):
            self._grade_soon(table, 1)

    async def take_up_ungraded(self) -> None:
        """Those that an earlier process left. Call it before any table changes."""
        for table_id, deal in await self._stores.search.ungraded_deals():
            try:
                table = await self._stores.tables.load_table(table_id)
            except RefusedError:
                continue
            if table.ending is not None or not table.terms.rules.countdown:
                self._grade_soon(table, deal)

    async def catch_up(self, person: Person) -> None:
        """Grade this person's waiting deals now, so that their stats are not behind."""
        async with self._grading:
            theirs = [each for each in self._waiting if each.table.seat_ever_of(person) is not None]
            self._waiting = [each for each in self._waiting if each.table.seat_ever_of(person) is None]
            await self._grade(theirs)

    def _grade_soon(self, table: Table, deal: int) -> None:
        self._waiting.append(_Finished(table, deal))
        if len(self._waiting) == DEALS_PER_COMMIT:
            self._background.start(partial(self._grade_waiting, fewest=DEALS_PER_COMMIT))
        if not self._timer_is_set:
            self._timer_is_set = True
            self._background.later(LONGEST_WAIT, self._stop_waiting)

    async def _stop_waiting(self) -> None:
        self._timer_is_set = False
        await self._grade_waiting(fewest=1)

    async def _grade_waiting(self, *, fewest: int) -> None:
        while len(self._waiting) >= fewest:
            async with self._grading:
                oldest, self._waiting = self._waiting[:DEALS_PER_COMMIT], self._waiting[DEALS_PER_COMMIT:]
                await self._grade(oldest)

    async def _grade(self, deals: list[_Finished]) -> None:
        if not deals:
            return
        transaction, graded = Transaction(), 0
        for (table, number), choices in zip(
            deals, await asyncio.gather(*map(self._load, deals)), strict=True
        ):
            if choices is None:
                continue
            made, good = Counter[int](), Counter[int]()
            for choice in choices:
                made[choice.view.seat] += 1
                good[choice.view.seat] += is_among_best(choice.view, choice.made)
                if (graded := graded + 1) % CHOICES_AT_A_STRETCH == 0:
                    await asyncio.sleep(0)
            for seat, person in table.people.items():
                if made[seat] and table.player(seat).sat_through(number):
                    careers.add_grades(transaction, table, person, made[seat], good[seat])
            careers.mark_graded(transaction, table.id, number)
        try:
            await self._stores.database.commit(transaction)
        except RefusedError as error:
            log.warning("Some moves will be graded at the next start (%s)", error.reason.name)

    async def _load(self, deal: _Finished) -> list[Choice] | None:
        """The choices to grade, or None if the table has been deleted since, or will be refused when it is loaded."""
        try:
            stored = await self._stores.tables.load_deal(deal.table.id, deal.number)
            # Taking a hint is not choosing well.
            return [choice for choice in _choices(stored) if not choice.hinted and len(choice.view.legal) > 1]
        except (RefusedError, ValueError, NewerFormatError):
            return None


def _choices(deal: StoredDeal) -> Iterator[Choice]:
    """The moves that people made themselves."""
    before, turns = None, Counter[int]()
    for (_, chooser), (made, match) in zip(deal.lines, deal.steps(), strict=True):
        if made and made.by is None and before:
            seat = before.deal.turn
            turns[seat] += before.deal.began is None
            if chooser:
                yield Choice(seat_view(before, seat), made, turns[seat], chooser is Chooser.PERSON_WITH_HINT)
        before = match
