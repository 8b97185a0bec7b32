"""Judging people's moves once a deal is over: for a review, and for their share of best moves."""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Iterator

from bot.model.game import Chooser, Game
from bot.model.options import rules_of
from bot.model.refusal import RefusedError
from bot.model.table import Table
from bot.runtime.background import Background
from bot.store import careers
from bot.store.stores import Stores
from bot.store.tables import StoredDeal
from bot.store.transaction import Transaction
from engine.ai.expert import expert_knows
from engine.ai.review import Review, is_among_best, review
from engine.moves import Move
from engine.record import NewerFormatError
from engine.view import SeatView, seat_view

log = logging.getLogger(__name__)

DEALS_PER_COMMIT = 20


class Coaching:
    def __init__(self, stores: Stores, background: Background) -> None:
        self._stores = stores
        self._background = background
        self._waiting: deque[tuple[Table, int]] = deque()
        self._grading = False

    async def review(self, table_id: int, seat: int, deal_number: int) -> Review:
        deal = await self._stores.tables.load_deal(table_id, deal_number)
        return await asyncio.to_thread(
            review, ((view, made) for view, made, _ in _choices(deal) if view.seat == seat)
        )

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
        if not expert_knows(rules_of(table.options)):
            careers.mark_graded(transaction, table.id, deal_number)
            return
        choices, good = Counter[int](), Counter[int]()
        try:
            for view, made, chooser in _choices(await self._stores.tables.load_deal(table.id, deal_number)):
                # Taking a hint is not choosing well.
                if chooser is Chooser.PERSON and len(view.legal) > 1:
                    choices[view.seat] += 1
                    good[view.seat] += is_among_best(view, made)
        except (RefusedError, ValueError, NewerFormatError):
            # The table has been deleted since, or will be refused when it is next loaded.
            return
        for seat, person in table.people.items():
            if choices[seat] and table.player(seat).sat_through(deal_number):
                careers.add_grades(transaction, table, person, choices[seat], good[seat])
        careers.mark_graded(transaction, table.id, deal_number)


def _choices(deal: StoredDeal) -> Iterator[tuple[SeatView, Move, Chooser]]:
    before = None
    for (_, chooser), (made, match) in zip(deal.lines, deal.steps(), strict=True):
        if chooser and made and before:
            yield seat_view(before, before.deal.turn), made, chooser
        before = match
