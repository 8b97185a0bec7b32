"""What has happened to the reader since they last moved. A hand never leaves any of it out."""

from collections import defaultdict

from bot.model.table import Table
from bot.ui.formatter import Formatter
from bot.ui.recap import after_last_turn
from bot.ui.spelling import card_text
from engine.cards import Cards
from engine.events import (
    Caught,
    CountedDown,
    Drew,
    Events,
    FellShort,
    Passed,
    Penalised,
    Played,
    Skipped,
    Took,
)
from engine.view import SeatView

MOST_CARDS_NAMED = 4


def new_cards(view: SeatView) -> dict[int, Cards]:
    """What the seat took in its last turn and since, by the place of each taking in the history."""
    if view.run:
        return {}
    history, end, passes, taken = view.public.history, len(view.hand) - view.drawn, 0, {}
    for place in range(len(history) - 1, -1, -1):
        event = history[place]
        if not isinstance(event, (Played, Passed, Took)) or event.seat != view.seat:
            continue
        passes += isinstance(event, Passed)
        if isinstance(event, Played) or passes > 1:
            break
        if not isinstance(event, Passed):
            taken[place] = view.hand[end - event.count : end]
            end -= event.count
    return taken


def own_recap(table: Table, view: SeatView, fmt: Formatter, *, with_own_draw: bool) -> list[str]:
    say, history, timed_out = fmt.say, view.public.history, table.player(view.seat).timed_out_after
    taken, told = new_cards(view), []
    if timed_out is not None:
        told.append("⏰ " + say("Your time ran out, so the AI played your turn"))
    for place, cards in taken.items():
        shown = named(cards, len(cards), fmt)
        match history[place]:
            case Drew() if with_own_draw:
                told.append(say("Last turn you drew {cards}", cards=shown))
            case FellShort():
                told.append(say("That card cannot go out: you drew {cards}", cards=shown))
            case CountedDown():
                told.append(f"⬇️ **{say('You went out, and drew {cards}', cards=shown)}**")
            case Caught(by=by):
                told.append(
                    f"💥 **{say('{name} caught you: {cards}', name=fmt.name(table, by), cards=shown)}**"
                )

    for (kind, seat), places in _attacks(
        history, after_last_turn(history[:timed_out], view.seat), view.seat
    ).items():
        name = fmt.name(table, seat)
        if kind is Skipped:
            times = f" ×{len(places)}" if len(places) > 1 else ""
            told.append(f"⛔ **{say('{name} skipped you', name=name)}**{times}")
        else:
            known = tuple(card for place in places for card in taken.get(place, ()))
            drawn = named(known, sum(places.values()), fmt)
            told.append(f"💥 **{say('{name} made you draw {cards}', name=name, cards=drawn)}**")
    return told


def _attacks(history: Events, start: int, victim: int) -> dict[tuple[type, int], dict[int, int]]:
    """By kind and attacker, the place of each in the history and the cards that it cost."""
    found: dict[tuple[type, int], dict[int, int]] = defaultdict(dict)
    attacker = victim
    for place, event in enumerate(history[start:], start):
        if isinstance(event, Played):
            attacker = event.seat
        elif isinstance(event, Penalised | Skipped) and event.seat == victim:
            found[type(event), attacker][place] = event.count if isinstance(event, Penalised) else 0
    return found


def named(known: Cards, count: int, fmt: Formatter) -> str:
    return card_text(*known) if 0 < len(known) == count <= MOST_CARDS_NAMED else fmt.cards_count(count)
