"""Judging people's moves once a deal is over: for a review, and for their share of best moves."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Iterator

from bot.model.game import Chooser, Game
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

DEALS_PER_COMMIT = 20
# Countdown is one long deal, so other tables are let in between.
CHOICES_AT_A_STRETCH = 16


class Coaching:
    def __init__(self, stores: Stores, background: Background) -> None:
        self._stores = stores
        self._background = background
        self._waiting: deque[tuple[Table, int]] = deque()
        self._grading = False

    async def review(self, table_id: int, seat: int, numbers: range) -> Review:
        deals = [await self._stores.tables.load_deal(table_id, number) for number in numbers]
        choices = (choice for deal in deals for choice in _choices(deal) if choice.view.seat == seat)
        return await asyncio.to_thread(review, choices)

    def changed(self, before: Game, game: Game) -> None:
        for deal in range(before.table.credited_deals + 1, game.table.credited_deals + 1):
            self._grade_soon(game.table, deal)

    async def left_ungraded(self) -> None:
        """Take up what an earlier process left. Call it before any table changes."""
        for table_id, deal in await self._stores.search.ungraded_deals():
            try:
                self._grade_soon(await self._stores.tables.load_table(table_id), deal)
            except RefusedError:
                continue

    def _grade_soon(self, table: Table, deal: int) -> None:
        self._waiting.append((table, deal))
        if not self._grading:
            self._grading = True
            self._background.start(self._grade_waiting)

    async def _grade_waiting(self) -> None:
        try:
            while self._waiting:
                transaction = Transaction()
                for _ in range(min(len(self._waiting), DEALS_PER_COMMIT)):
                    await self._grade(transaction, *self._waiting.popleft())
                await self._stores.database.commit(transaction)
        except RefusedError as error:
            log.warning("Some moves will be graded at the next start (%s)", error.reason.name)
        finally:
            self._grading = False

    async def _grade(self, transaction: Transaction, table: Table, deal_number: int) -> None:
        choices, good = Counter[int](), Counter[int]()
        try:
            for choice in _choices(await self._stores.tables.load_deal(table.id, deal_number)):
                # Taking a hint is not choosing well.
                if choice.hinted or len(choice.view.legal) == 1:
                    continue
                choices[choice.view.seat] += 1
                good[choice.view.seat] += is_among_best(choice.view, choice.made)
                if choices.total() % CHOICES_AT_A_STRETCH == 0:
                    await asyncio.sleep(0)
        except (RefusedError, ValueError, NewerFormatError):
            # The table has been deleted since, or will be refused when it is next loaded.
            return
        for seat, person in table.people.items():
            if choices[seat] and table.player(seat).sat_through(deal_number):
                careers.add_grades(transaction, table, person, choices[seat], good[seat])
        careers.mark_graded(transaction, table.id, deal_number)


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
