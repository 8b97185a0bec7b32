"""The coach's advice in words."""

from collections.abc import Callable
from functools import partial

from bot.model.kinds import RATED_HINTS
from bot.model.table import Table
from bot.ui.components import lines, small
from bot.ui.formatter import Formatter
from bot.ui.reasons import reason_words
from bot.ui.spelling import card_text, spelt
from bot.ui.wrapping import lines_taken
from engine.ai.coach import Advice
from engine.ai.reasons import AvoidsTheirSuit, DrewOn, MovedAwayFrom, Reason
from engine.ai.visible_costs import Cost
from engine.moves import DONE, DRAW, PASS, Move, last_card
from engine.view import SeatView


def move_words(move: Move, fmt: Formatter, *, plain: bool = False) -> str:
    say = fmt.say
    if move.card is None:
        return say("draw") if move is DRAW else say("done") if move is DONE else say("pass")
    card = spelt(move.card) if plain else card_text(move.card)
    if move.call is None:
        return say("play {card}", card=card)
    suit = fmt.suit(move.call) if plain else fmt.suit_name(move.call)
    return say("play {card} and call {suit}", card=card, suit=suit)


def hint_text(advice: Advice, table: Table, view: SeatView, room: float, fmt: Formatter) -> str:
    say, equal, left = fmt.say, advice.about_equal, RATED_HINTS - table.player(view.seat).hints_used
    must_call = (
        not table.slow
        and last_card(view.seat) in view.shouts
        and len(view.hand) - bool(advice.move.card) == 1
    )
    heading = f"**{say('Hint: {move}', move=move_words(advice.move, fmt, plain=True))}**"
    first = say("Press Last card first.") if must_call else None
    last = say("Hints left: {count}.", count=left) if table.contested else None
    reason = advice_words(advice, view, partial(fmt.name, table), fmt)
    # From the fullest to the shortest. A close call can do without its reason, unless that explains a cost.
    forms = [(reason, "")]
    if equal:
        other, close = say("About as good: {move}.", move=move_words(equal, fmt)), say("A close call.")
        shorter = [(reason, close)] if advice.cost else [("", other), ("", close)]
        argued_against = bool(advice.reasons) and equal in advice.instead_of[:1]
        still = say("Still, about as good: {move}.", move=move_words(equal, fmt))
        forms = [(reason, still if argued_against else other), *shorter]

    def told(*sentences: str | None) -> str:
        return lines(heading, small(" ".join(filter(None, (first, *sentences)))))

    for form in forms:
        # The limit of height has one line to spare, which only the shortest form may use.
        if lines_taken(text := told(*form, last)) <= room + (form is forms[-1]):
            return text
    return told(*forms[-1])


def advice_words(advice: Advice, view: SeatView, name: Callable[[int], str], fmt: Formatter) -> str:
    """The rest of a run, the reasons, and the cost."""
    later = " ".join(card_text(move.card, call=move.call) for move in advice.line[1:] if move.card)
    stops_early = advice.move.card is not None and advice.line[-1] is DONE
    sentences = (
        fmt.say("Then add {cards}.", cards=later) if later else None,
        fmt.say("Then press Done.") if stops_early else None,
        *(
            reason_words(reason, advice.instead_of, _namer(reason, view, name, fmt), fmt)
            for reason in advice.reasons
        ),
        _cost_words(advice, view, fmt),
    )
    return " ".join(filter(None, sentences))


def _namer(
    reason: Reason, view: SeatView, name: Callable[[int], str], fmt: Formatter
) -> Callable[[int], str]:
    """What a further seat has shown matters only because it is nearly out, so its name comes with its count."""
    public = view.public
    if isinstance(reason, DrewOn | MovedAwayFrom | AvoidsTheirSuit) and reason.seat != public.next_seat:
        return lambda seat: f"{name(seat)} ({fmt.cards_count(public.hand_sizes[seat])})"
    return name


def _cost_words(advice: Advice, view: SeatView, fmt: Formatter) -> str | None:
    say = fmt.say
    if advice.cost is Cost.CALLS_A_SUIT_NOT_HELD:
        return say("The cost: you lack that suit.")
    if advice.cost is Cost.SPENDS_A_WILD:
        return say("The cost: a wild card.")
    if advice.cost is None or (held_back := advice.instead_of[0].card) is None:
        return None
    if advice.move is PASS:
        return say("The cost: a turn without playing {card}.", card=card_text(held_back))
    if advice.move is DONE:
        return say("The cost: {card} stays in hand.", card=card_text(held_back))
    cards = fmt.cards_count(view.public.owed or 1)
    return say("The cost: drawing {cards} though {card} fits.", cards=cards, card=card_text(held_back))
