"""One lesson a turn: in a practice deal the rule that has just come up, and for a beginner what to tap."""

from collections import Counter

from bot.model.table import Table
from bot.ui import rules
from bot.ui.formatter import Formatter
from bot.ui.recap import after_last_turn
from engine.ai.simple import playable_cards
from engine.cards import EIGHT
from engine.events import Drew, Played, Restocked
from engine.moves import DRAW
from engine.rules import PRACTICE_DEAL
from engine.view import SeatView


def lesson(table: Table, view: SeatView, fmt: Formatter) -> str | None:
    told = None
    if view.public.deal_number == PRACTICE_DEAL:
        told = _rule_at_hand(view, fmt)
    elif table.player(view.seat).beginner and view.public.outcome is None:
        told = fmt.say("On your turn, tap a lit card to play it, or Draw. Empty your hand to win.")
    return told and f"💡 {told}"


def _rule_at_hand(view: SeatView, fmt: Formatter) -> str | None:
    """A rule that gives way to another is told when it next comes up."""
    public, say = view.public, fmt.say
    table_rules, history = public.terms.rules, public.history
    if public.outcome is not None:
        return rules.blocking(table_rules, say) if public.outcome.blocked else rules.scoring(say)
    start = after_last_turn(history, view.seat)
    if not start and not view.drawn:
        return f"{rules.fitting(say)} {say('Tap a lit card, or Draw.')}"
    has_drawn = any(isinstance(event, Drew) and event.seat == view.seat for event in history)
    if not has_drawn and view.legal == (DRAW,) and not public.owed:
        return rules.drawing(table_rules, say)
    earlier = Counter(event.card.rank for event in history[:start] if isinstance(event, Played))
    seen = [event.card.rank for event in reversed(history[start:]) if isinstance(event, Played)]
    playable = [card.rank for card in playable_cards(view)]
    # A card that its holder is saving is not explained again at every turn.
    pressing = view.drawn or len(set(playable)) == 1 or public.turn_count < 2 * len(public.hand_sizes)
    special = {EIGHT: rules.eights(say)} | (rules.powers(table_rules, say) if table_rules.power_cards else {})
    for rank in seen + (playable if pressing else []):
        if rank in special and earlier[rank] < 2:
            return special[rank]
    if view.drawn and not has_drawn:
        return rules.drawing(table_rules, say)
    if not public.stock_size or Restocked() in history[start:]:
        return rules.empty_stock(table_rules, say)
    return None
