"""The practice deal's lessons: each rule, told when it first comes up."""

from collections.abc import Callable

from bot.ui import rules
from bot.ui.formatter import Formatter
from bot.ui.recap import since_last_turn
from engine.cards import ACE, EIGHT, QUEEN, TWO
from engine.events import Drew, Event, Passed, Played, Restocked
from engine.moves import DRAW
from engine.rules import PRACTICE_DEAL
from engine.view import SeatView


def lessons(view: SeatView, fmt: Formatter) -> list[str]:
    public, say = view.public, fmt.say
    if public.deal_number != PRACTICE_DEAL:
        return []
    table_rules, history = public.terms.rules, public.history
    if public.outcome is not None:
        return [f"💡 {rules.blocking(table_rules, say) if public.outcome.blocked else rules.scoring(say)}"]
    recent = since_last_turn(view)
    earlier = history[: len(history) - len(recent)]

    def first_time(happened: Callable[[Event], bool], *, about_to: bool = False) -> bool:
        return (about_to or any(map(happened, recent))) and not any(map(happened, earlier))

    def first_of(*ranks: int) -> bool:
        return any(
            first_time(
                lambda event, rank=rank: isinstance(event, Played) and event.card.rank == rank,  # type: ignore[misc]
                about_to=any(move.card is not None and move.card.rank == rank for move in view.legal),
            )
            for rank in ranks
        )

    has_drawn = any(isinstance(event, Drew) and event.seat == view.seat for event in history)
    due = (
        (not earlier, rules.fitting(say)),
        (first_of(EIGHT), rules.eights(say)),
        (not has_drawn and (view.drawn > 0 or view.legal == (DRAW,)), rules.drawing(table_rules, say)),
        (table_rules.power_cards and first_of(TWO, QUEEN, ACE), rules.power_cards(table_rules, say)),
        (
            first_time(lambda event: isinstance(event, Restocked))
            or (not public.stock_size and first_time(lambda event: isinstance(event, Passed))),
            rules.empty_stock(table_rules, say),
        ),
    )
    return [f"💡 {lesson}" for now, lesson in due if now]
