"""One lesson a turn: in a practice deal the rule that has just come up, and for a beginner what to tap."""

from collections import Counter

from bot.model.table import Table
from bot.ui import rules
from bot.ui.formatter import Formatter
from bot.ui.recap import after_last_turn
from engine.effects import Effect
from engine.events import Drew, Played, Restocked
from engine.moves import DRAW
from engine.rules import PRACTICE_DEAL
from engine.view import SeatView, playable_cards


def lesson(table: Table, view: SeatView, fmt: Formatter) -> str | None:
    told = None
    if view.public.deal_number == PRACTICE_DEAL:
        told = _rule_at_hand(view, fmt)
    elif table.player(view.seat).beginner and view.public.outcome is None:
        told = fmt.say("On your turn, tap a lit card to play it, or Draw. Empty your hand to win.")
        told = rules.counting_down(fmt.say) if view.public.numbers else told
    return told and f"💡 {told}"


def _rule_at_hand(view: SeatView, fmt: Formatter) -> str | None:
    """A rule that gives way to another is told when it next comes up."""
    public, say = view.public, fmt.say
    table_rules, history = public.terms.rules, public.history
    if public.outcome is not None:
        return (rules.blocking if public.outcome.blocked else rules.scoring)(table_rules, say)
    if view.run:
        return rules.runs(say)
    if view.shouts:
        return rules.last_card(table_rules, say)
    start = after_last_turn(history, view.seat)
    if not start and not view.drawn and not public.owed:
        return f"{rules.fitting(table_rules, say)} {say('Tap a lit card, or Draw.')}"
    has_drawn = any(isinstance(event, Drew) and event.seat == view.seat for event in history)
    if not has_drawn and view.legal == (DRAW,) and not public.owed:
        return rules.drawing(table_rules, say)
    if public.owed and table_rules.stacking:
        return rules.stacking(say)
    if (effect := _effect_at_hand(view, start)) is not None:
        return rules.card_rule(effect, view.roles, say)
    if view.drawn and not has_drawn:
        return rules.drawing(table_rules, say)
    if not public.stock_size or Restocked() in history[start:]:
        return rules.empty_stock(table_rules, say)
    return rules.counting_down(say) if table_rules.countdown else None


def _effect_at_hand(view: SeatView, start: int) -> Effect | None:
    """One that has just been played or now can be, until it has been played twice."""
    public, effect = view.public, view.roles.effect
    earlier = Counter(effect[event.card] for event in public.history[:start] if isinstance(event, Played))
    seen = [effect[event.card] for event in reversed(public.history[start:]) if isinstance(event, Played)]
    playable = playable_cards(view)
    # A card that its holder is saving is not explained again at every turn.
    pressing = (
        view.drawn
        or len({card.rank for card in playable}) == 1
        or public.turn_count < 2 * len(public.hand_sizes)
    )
    at_hand = seen + [effect[card] for card in playable if pressing]
    return next((each for each in at_hand if each is not Effect.NOTHING and earlier[each] < 2), None)
